"""Copies of a SQLite book, made while it is in use. They live in `backups/`, beside it."""

import glob
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import date
from pathlib import Path

from bot.store.database import BUSY_SECONDS

NIGHTS = 7
IN_SERVICE = "in_service_since"  # the setting before which no missed message is caught up


def place_for(book: Path, label: str) -> Path:
    (folder := book.parent / "backups").mkdir(mode=0o700, exist_ok=True)
    return folder / f"{book.name}-{label}.db"


def copy(book: Path, target: Path) -> None:
    """The copy is of one moment, holds no deleted rows, and appears only when it is whole."""
    handle, draft = tempfile.mkstemp(".part", f"{target.name}.", target.parent)  # owner only
    try:
        with os.fdopen(handle, "wb") as file:  # Windows renames no file that is open
            with closing(sqlite3.connect(book, timeout=BUSY_SECONDS)) as connection:
                connection.execute("VACUUM INTO ?", [draft])
            _mark_as_a_copy(draft)
            os.fsync(file)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def before_upgrade(book: Path, version: int) -> None:
    copy(book, place_for(book, f"format-{version}"))


def nightly(book: Path, night: date) -> bool:
    """Make a night's copy and drop the old ones. False if it had been made already."""
    target = place_for(book, f"nightly-{night}")
    if target.exists():
        return False
    copy(book, target)
    for old in sorted(_copies(book, "nightly-*.db"))[:-NIGHTS]:
        old.unlink()
    # These too may hold a guest who has since been erased.
    for other in *_copies(book, "format-*.db"), *_copies(book, "*.part"):
        if time.time() - other.stat().st_mtime > (NIGHTS - 1) * 86400:
            other.unlink()
    return True


def _mark_as_a_copy(draft: str) -> None:
    """Once restored, it can't tell a message that was missed from one that the original took."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        if connection.execute("PRAGMA table_info(settings)").fetchall():
            connection.execute("DELETE FROM settings WHERE name = ?", [IN_SERVICE])


def _copies(book: Path, pattern: str) -> list[Path]:
    return list(book.parent.glob(f"backups/{glob.escape(book.name)}-{pattern}"))
