"""Attachments that a terminal has saved to disk, so that erasing a guest can find them."""

from datetime import datetime
from pathlib import Path

from bot.store.database import Database, Session


async def add(database: Database, path: Path, owner: str, now: datetime, *, staff: bool) -> None:
    await database.write_unsynced(
        "INSERT INTO saved_files VALUES (?, ?, ?, ?)", str(path), owner, staff, now
    )


async def take_disowned(session: Session) -> list[Path]:
    rows = await session.run("DELETE FROM saved_files WHERE owner = '' RETURNING path")
    return [Path(row["path"]) for row in rows]
