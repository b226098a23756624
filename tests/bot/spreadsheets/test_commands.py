import os
import re
import shlex
import subprocess
import sys
from codecs import BOM_UTF8
from pathlib import Path

import openpyxl
import pytest

from tests.bot.spreadsheets.conftest import rows_of
from tests.support.drivers import PLATFORMS
from tests.support.restaurant import ROOT, VENUES, venue

CONTRACT = "code,date,time,party,name,status,tables,user,phone,notes,"
ODD = "Soir,time,Bums on Seats,name,status\n2027-03-12,19:00,4,Ana,Pencilled in\n"


@pytest.fixture
def sheet(tmp_path):
    file = tmp_path / "march.csv"
    text = "date,time,party,name\n2027-03-12,19:00,4,José 陈\n2027-03-12,19:00,many,Tom\n"
    file.write_text(text, encoding="utf-8")
    return file


@pytest.fixture
def maitred(db):
    def run(*words, typed=None, config=VENUES / "bistro.toml"):
        command = [Path(sys.executable).with_name("maitred"), *words]
        ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        return subprocess.run(
            [*command, "--config", config, "--db", db],
            input=typed,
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
    for row in ["Date", "Time", "Booked Covers", "Name"], ["12 March 2100", "7pm", 4, "Li"]:
        book.active.append(row)
    book.save(tmp_path / "bookings.xlsx")
    manual = (ROOT / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    lines = re.findall(r"^maitred ([^>\n]+)", manual, re.M)
    for line in lines:
        done = maitred(*(tmp_path / word if "." in word else word for word in shlex.split(line)))
        assert done.returncode == 0, done.stdout + done.stderr
    assert len(lines) == 4 and "0 refused" in done.stdout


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


def test_the_command_line_shows_how_to_map_headings_and_maps_them(maitred, sheet):
    sheet.write_text(ODD)
    done = maitred("import", sheet)
    assert done.returncode == 1
    assert re.search("Soir.+time.+Bums on Seats.+name.+status", done.stderr)
    assert '--column date="HEADING" --column party="HEADING"' in done.stderr
    columns = "--column", "date=Soir", "--column", "party=Bums on Seats"
    assert '--status confirmed="Pencilled in"' in maitred("import", sheet, *columns).stdout
    assert maitred("import", sheet, *columns, "--status", "confirmed=Pencilled in").returncode == 0
    assert [(r["date"], r["party"]) for r in rows_of(maitred("export").stdout)] == [
        ("2027-03-12", "4")
    ]


@pytest.mark.parametrize(
    "typed",
    [
        'column:date="Soir" column:party="Bums on Seats" status:confirmed="Pencilled in"',
        "status: confirmed=pencilled in column: date=soir, party=“bums on seats”",
        '--column date=Soir --status confirmed="Pencilled in" --column party="Bums on Seats"',
    ],
)
async def test_chat_shows_how_to_map_headings_and_maps_them(bistro, sheet, typed):
    sheet.write_text(ODD)
    said = await bistro.host("import", file=sheet)
    assert 'column:party="HEADING"' in said.text and "--" not in said.text
    assert "written: 1 imported" in (await bistro.host(f"import {typed} dry-run", file=sheet)).text
    await bistro.host(f"import {typed}", file=sheet)
    assert await bistro.sheet() == [("", "2027-03-12 19:00", 4)]


async def test_slacks_form_maps_headings(tmp_path):
    mapped = {"column": "date=Soir party=Bums on Seats", "status": "confirmed=Pencilled in"}
    async with PLATFORMS["slack"](venue(), tmp_path) as place:
        await place.command("boss", "/host import")
        await place.fill("boss", file=("odd.csv", ODD.encode()), **mapped)
        assert await place.sheet() == [("", "2027-03-12 19:00", 4)]


def test_the_terminal_takes_options_after_the_path(maitred, tmp_path):
    (file := tmp_path / "my book.csv").write_text(ODD)
    typed = f"/host import {file} column:date=Soir party=3 status:confirmed=Pencilled in dry-run\n"
    assert (
        "written: 1 imported" in maitred("chat", "--staff", "--model", "none", typed=typed).stdout
    )


async def test_a_long_report_is_attached(bistro, sheet):
    sheet.write_text("date,time,party,name\n" + "soon,19:00,2,Ana\n" * 30)
    said = await bistro.host("import", file=sheet)
    assert "21 more lines" in said.text
    assert "Refused line 31" in Path(said.files[0]).read_text(encoding="utf-8")


async def test_a_mistyped_dry_run_imports_nothing(bistro, sheet):
    assert "/host import" in (await bistro.host("import dryrun", file=sheet)).text
    assert await bistro.bookings() == []


def test_clock_times_survive_a_new_time_zone_before_the_bot_has_started(maitred, sheet, tmp_path):
    maitred("import", sheet)
    paris = tmp_path / "paris.toml"
    paris.write_text((VENUES / "bistro.toml").read_text().replace("London", "Paris"))
    sheet.write_text("date,time,party,name\n2027-03-13,20:00,2,Li\n")
    maitred("import", sheet, config=paris)
    for _ in range(2):
        assert [row["time"] for row in rows_of(maitred("export", config=paris).stdout)] == [
            "19:00",
            "20:00",
        ]
        maitred("chat", "--model", "none", typed="", config=paris)
