import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot.cli import maintenance
from bot.cli.venue import open_database
from bot.errors import SetupError
from bot.store import backups, schema
from tests.support.restaurant import Restaurant, venue

FRIDAY = "/book day:friday time:7pm party:2"


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "content",
    [
        b"\n",
        b"code,date,time\n" * 100,
        "CREATE TABLE recipes (name)",
        "PRAGMA journal_mode = WAL; CREATE TABLE bookings (id)",
        f"PRAGMA journal_mode = WAL; CREATE TABLE {schema.LEDGER} AS SELECT 99 AS version",
    ],
    ids=["a byte", "a spreadsheet", "another program's", "another's with a WAL", "newer"],
)
async def test_a_file_that_we_cannot_use_is_refused_untouched(db, tmp_path, content):
    Path(db).write_bytes(content) if isinstance(content, bytes) else execute(db, content)
    before, mode = files_in(tmp_path), Path(db).stat().st_mode
    with pytest.raises(SetupError):
        async with open_database(db):
            pass
    assert (files_in(tmp_path), Path(db).stat().st_mode) == (before, mode)


async def test_every_file_is_its_owners_alone(db, tmp_path):
    Path(db).touch(mode=0o644)
    async with Restaurant(venue(), db, tmp_path) as bistro:
        await bistro.say(FRIDAY)
        backups.nightly(Path(db), date(2027, 3, 9))
        await maintenance.backup(None, db)
        modes = {path.name: path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")}
    assert {"maitred.db-wal", "backups"} <= modes.keys() and not any(modes.values()), modes


async def test_a_backup_made_while_the_bot_runs_restores(bistro, db, tmp_path):
    await bistro.book(FRIDAY)
    await bistro.say(FRIDAY, "ben")
    await maintenance.backup(copy := tmp_path / "copy.db", db)
    await bistro.book(FRIDAY, "cleo")
    shutil.copy(copy, restored := tmp_path / "restored.db")
    async with Restaurant(venue(), str(restored), tmp_path) as again:
        await again.press("Confirm", "ben")
        assert sorted(user for user, *_ in await again.sheet()) == ["ana", "ben"]


async def test_a_backup_overwrites_nothing_and_invents_nothing(bistro, db, tmp_path):
    with pytest.raises(SetupError, match="exists already"):
        await maintenance.backup(Path(db), db)
    with pytest.raises(SetupError, match="no database"):
        await maintenance.backup(None, str(tmp_path / "typo.db"))


async def test_seven_nightly_copies_are_kept_and_no_older_automatic_one(bistro, db, tmp_path):
    backups.before_upgrade(book := Path(db), 1)
    os.utime(backups.place_for(book, "format-1"), (0, 0))
    await maintenance.backup(backups.place_for(book, "mine"), db)
    nights = [date(2027, 3, 1) + timedelta(days=n) for n in range(9)]
    assert all(backups.nightly(book, night) for night in nights)
    assert not backups.nightly(book, nights[-1])
    kept = {f"maitred.db-nightly-{night}.db" for night in nights[2:]}
    assert files_in(tmp_path / "backups").keys() == kept | {"maitred.db-mine.db"}


async def test_a_migration_backs_up_first(bistro, db, tmp_path, monkeypatch):
    await bistro.book(FRIDAY)
    (following := tmp_path / "next.sql").write_text("UPDATE bookings SET party = 9;\n")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, following])
    await bistro.restart()
    [copy] = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT party FROM bookings").fetchall() == [(2,)]
    assert [booking.party for booking in await bistro.bookings()] == [9]
