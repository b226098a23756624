"""Finding the venue that a command is about: its config and its database."""

import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot import config
from bot.chat import SetupError
from bot.config import Config
from bot.store.database import Database
from bot.store.schema import migrate
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

CONFIG = Path("config.toml")


def find_venue(path: Path | None, db: str | None, *, example: bool = False) -> tuple[Config, str]:
    """With `example`, the example venue stands in for a missing config, in a book of its own."""
    if example and path is None and not CONFIG.exists():
        log.warning("There is no config.toml, so this is the example venue. See `maitred init`.")
        return config.load(config.EXAMPLE), db or "example.db"
    return config.load(path or CONFIG), db or "maitred.db"


@asynccontextmanager
async def open_database(db: str) -> AsyncIterator[Database]:
    try:
        database = await Sqlite.open(Path(db))
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"{db} can't be opened as a database: {error}") from None
    try:
        await migrate(database)
        yield database
    finally:
        await database.close()
