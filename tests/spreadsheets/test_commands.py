import os
import re
import subprocess
import sys
from codecs import BOM_UTF8
from pathlib import Path

import openpyxl
import pytest

from tests.restaurant import ROOT, VENUES
from tests.spreadsheets.conftest import rows_of

CONTRACT = "code,date,time,party,name,status,tables,user,phone,notes,"


@pytest.fixture
def sheet(tmp_path):
    file = tmp_path / "march.csv"
    text = "date,time,party,name\n2027-03-12,19:00,4,José 陈\n2027-03-12,19:00,many,Tom\n"
    file.write_text(text, encoding="utf-8")
    return file


@pytest.fixture
def maitred(db):
    def run(*words):
        command = [Path(sys.executable).with_name("maitred"), *words]
        ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        return subprocess.run(
            [*command, "--config", VENUES / "bistro.toml", "--db", db],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | ascii_only,
        )

    return run


def test_a_refused_row_fails_the_command_and_the_rest_are_exported_in_utf8(maitred, sheet):
    done = maitred("import", sheet)
    assert done.returncode == 1
    assert "Refused line 3: the party “many”" in done.stdout
    assert [row["name"] for row in rows_of(maitred("export").stdout)] == ["José 陈"]


def test_neither_export_nor_a_dry_run_creates_a_database(maitred, sheet, db):
    assert "1 imported" in maitred("import", sheet, "--dry-run").stdout
    done = maitred("export")
    assert (done.returncode, rows_of(done.stdout)) == (0, [])
    assert done.stdout.startswith(CONTRACT)
    assert not Path(db).exists()


def test_the_manuals_commands_run(maitred, tmp_path):
    book = openpyxl.Workbook()
    for row in ["Date", "Time", "Covers", "Name"], ["12 March 2100", "7pm", 4, "Li"]:
        book.active.append(row)
    book.save(tmp_path / "bookings.xlsx")
    manual = (ROOT / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    lines = re.findall(r"^maitred ([^>\n]+)", manual, re.M)
    for line in lines:
        done = maitred(*(tmp_path / word if "." in word else word for word in line.split()))
        assert done.returncode == 0, done.stdout + done.stderr
    assert len(lines) == 3 and done.stdout.startswith("1 imported")


async def test_staff_import_and_export_attachments(bistro, sheet):
    assert "Dry run" in (await bistro.host("import dry-run", file=sheet)).text
    assert await bistro.bookings() == []
    said = await bistro.host("import", file=sheet)
    assert said.text.startswith("1 imported, 0 already in the book, 1 refused.\nRefused line 3")
    assert said.notices == []
    [file] = (await bistro.host("export")).files
    data = Path(file).read_bytes()
    assert data.startswith(BOM_UTF8 + CONTRACT.encode())
    assert rows_of(data.decode("utf-8-sig"))[0]["name"] == "José 陈"


async def test_a_long_report_is_attached(bistro, sheet):
    sheet.write_text("date,time,party,name\n" + "soon,19:00,2,Ana\n" * 30)
    said = await bistro.host("import", file=sheet)
    assert "21 more lines" in said.text
    assert "Refused line 31" in Path(said.files[0]).read_text(encoding="utf-8")


async def test_a_mistyped_dry_run_imports_nothing(bistro, sheet):
    assert "/host import" in (await bistro.host("import dryrun", file=sheet)).text
    assert await bistro.bookings() == []
