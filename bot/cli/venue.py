"""Finding the venue that a command is about: its config and its database."""

import logging
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bot import config, errors
from bot.config import Config
from bot.errors import SetupError
from bot.store.database import Database
from bot.store.schema import is_current, migrate
from bot.store.sqlite import Sqlite

if TYPE_CHECKING:
    from bot.store.postgres import Postgres

log = logging.getLogger(__name__)

CONFIG = Path("config.toml")
BOOK = "maitred.db"
SERVING = "run"  # the claim of the one process that serves from a SQLite file


def find_venue(path: Path | None, db: str | None, *, example: bool = False) -> tuple[Config, str]:
    """With `example`, the example venue stands in for a missing config, in a book of its own."""
    if "DYNO" in os.environ and not (path or CONFIG).exists():
        raise SetupError(f"Heroku has only what is in git. Commit {path or CONFIG} and push again.")
    if example and path is None and not CONFIG.exists():
        log.warning("There is no config.toml, so this is the example venue. See `maitred init`.")
        return config.load(config.EXAMPLE), db or "example.db"
    return config.load(path or CONFIG), db or BOOK


def is_postgres(db: str) -> bool:
    """What is neither a PostgreSQL URL nor a path is refused unquoted: it may hold a password."""
    if db.startswith(("postgres://", "postgresql://")):
        return True
    if re.search(r"(?<!^[A-Za-z]):/.*@|://|\bpassword=", db):  # C:/ is a drive
        raise SetupError(
            "The database (--db or DATABASE_URL) must be the path of a SQLite file,"
            " or a URL that starts with postgresql://."
        )
    return False


@asynccontextmanager
async def open_database(db: str, *, upgrade: bool = True) -> AsyncIterator[Database]:
    database = _postgres(db) if is_postgres(db) else Sqlite(Path(db).expanduser())  # noqa: ASYNC240
    try:
        try:
            await database.open()
            await (migrate if upgrade else is_current)(database)
        except SetupError:
            raise
        except Exception as error:
            where = "PostgreSQL" if database.shared else db
            raise SetupError(f"{where} can't be opened as a database: {error}") from None
        yield database
    except Exception as error:
        if database.is_outage(error):
            raise SetupError(
                f"The database is down, locked or full: {errors.kind(error)}"
            ) from None
        raise
    finally:
        await database.close()


def _postgres(url: str) -> "Postgres":
    try:
        from bot.store.postgres import Postgres
    except ImportError:
        raise SetupError(
            "PostgreSQL needs the postgres extra: install maitred[postgres],"
            " or in a checkout run `uv sync --extra postgres`."
        ) from None
    return Postgres(url)
