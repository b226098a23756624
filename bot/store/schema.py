"""Versioned migrations: the numbered SQL files, applied in order inside one transaction."""

from collections.abc import Collection
from pathlib import Path

from bot.errors import SetupError
from bot.store.database import Database, Session

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
LEDGER = "maitred_formats"
VERSION = f"SELECT max(version) AS version FROM {LEDGER}"


def is_begun(tables: Collection[str]) -> bool:
    """False for an empty database. Someone else's is refused."""
    if tables and LEDGER not in tables:
        raise SetupError(
            "That database holds another program's tables, and was left as it is."
            " Give Maitred a new file, or a PostgreSQL database or schema of its own."
        )
    return bool(tables)


def known(version: int) -> int:
    if version > len(MIGRATIONS):
        raise SetupError(
            "That database was written by a newer Maitred, and was left as it is."
            " Upgrade Maitred to open it."
        )
    return version


async def tables(database: Database, session: Session) -> list[str]:
    return [row["name"] for row in await session.run(database.list_tables)]


async def is_current(database: Database) -> bool:
    async with database.reading() as session:
        return await _version(database, session) == len(MIGRATIONS)


async def migrate(database: Database) -> None:
    if await is_current(database):
        return
    async with database.transaction() as session:
        applied = await _version(database, session)
        await session.run(f"CREATE TABLE IF NOT EXISTS {LEDGER} (version INTEGER PRIMARY KEY)")
        for version, path in enumerate(MIGRATIONS[applied:], start=applied + 1):
            for statement in _statements(path, database.serial_key):
                await session.run(statement)
            await session.run(f"INSERT INTO {LEDGER} VALUES (?)", version)


async def _version(database: Database, session: Session) -> int:
    if not is_begun(await tables(database, session)):
        return 0
    [row] = await session.run(VERSION)
    return known(row["version"])


def _statements(path: Path, serial_key: str) -> list[str]:
    script = path.read_text(encoding="utf-8").replace("SERIAL_KEY", serial_key)
    return [statement for statement in script.split(";\n") if statement.strip()]
