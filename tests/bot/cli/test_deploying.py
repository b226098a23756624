"""What Heroku and Windows need of the project."""

import asyncio
import os
import shutil
import signal
import sqlite3
import subprocess
import tomllib
from pathlib import Path

import psutil
import pytest
from packaging.requirements import Requirement

from bot import cli
from bot.cli import serve
from bot.cli.doctor import doctor
from bot.cli.venue import find_venue, is_postgres, open_database
from bot.errors import SetupError
from bot.store import backups
from tests.support.fakes.loopback import until
from tests.support.fakes.stand_in import StandIn
from tests.support.restaurant import ROOT, VENUES

HEROKU = {"sys_platform": "linux", "platform_machine": "x86_64"}


def test_heroku_gets_postgresql_without_asking_for_an_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    def installed(lines):
        needs = map(Requirement, lines)
        return {
            (need.name, *sorted(need.extras))
            for need in needs
            if not need.marker or need.marker.evaluate(HEROKU)
        }

    extra = project["optional-dependencies"]["postgres"]
    assert installed(extra) <= installed(project["dependencies"])


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_config_can_be_committed_and_the_book_cannot(tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    files = ["config.toml", ".python-version", "maitred.db", ".env"]
    ignored = subprocess.run(["git", "check-ignore", *files], cwd=tmp_path, capture_output=True)
    assert ignored.stdout.split() == [b"maitred.db", b".env"]


def test_a_config_that_never_reached_heroku_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SetupError, match=r"Commit config\.toml"):
        find_venue(None, None, example=True)


async def test_a_run_starts_and_stops_on_a_loop_that_handles_no_signals(db, monkeypatch):
    def lacking(*arguments):
        raise NotImplementedError

    monkeypatch.setattr(asyncio.get_running_loop(), "add_signal_handler", lacking)
    monkeypatch.setattr(serve, "platforms", lambda house: [slack])
    monkeypatch.setattr(serve, "EXIT_SECONDS", 10**6)  # or it would end the test run
    slack, before = StandIn(), signal.getsignal(signal.SIGINT)
    run = asyncio.create_task(serve.serve(VENUES / "bistro.toml", db, "none"))
    await until(lambda: slack.connected or run.done(), timeout=60)
    assert slack.connected, run.exception()
    signal.raise_signal(signal.SIGINT)
    await run
    assert signal.getsignal(signal.SIGINT) == before


def test_commands_run_on_the_loop_that_psycopg_needs(monkeypatch):
    """The default loop on Windows is another kind."""

    async def work():
        return int(type(asyncio.get_running_loop()) is not asyncio.SelectorEventLoop)

    other = type("Proactor", (asyncio.SelectorEventLoop,), {})
    monkeypatch.setattr(asyncio.events, "new_event_loop", other)
    monkeypatch.setattr("bot.cli.logs.begin", lambda **options: None)
    with pytest.raises(SystemExit, match="0"):
        cli._do(work())


async def test_a_backup_is_closed_before_it_is_renamed(bistro, db, tmp_path, monkeypatch):
    def as_on_windows(draft, target):
        if str(draft) in {file.path for file in psutil.Process().open_files()}:
            raise PermissionError
        os.rename(draft, target)  # noqa: PTH104

    monkeypatch.setattr(Path, "replace", as_on_windows)
    backups.copy(Path(db), tmp_path / "copy.db")
    assert (tmp_path / "copy.db").exists()


def test_a_windows_path_is_not_taken_for_a_url():
    assert not is_postgres("C:/Users/ana@bistro/maitred.db")


async def test_too_old_a_sqlite_is_named(db, monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35 or later"):
        async with open_database(db):
            pass
    monkeypatch.setitem(doctor.__globals__, "platforms", lambda house: [])
    await doctor(VENUES / "bistro.toml", db, "none")
    assert "FIX database: This Python has SQLite" in capsys.readouterr().out


def test_the_python_that_heroku_is_told_to_use_is_one_that_we_support():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pinned = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    assert project["requires-python"] == f">={pinned}"
