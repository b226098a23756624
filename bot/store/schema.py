"""Versioned migrations: the numbered SQL files, applied in order inside one transaction."""

from pathlib import Path

from bot.chat import SetupError
from bot.store.database import Database

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


async def migrate(database: Database) -> None:
    async with database.transaction() as session:
        await session.run("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
        applied = len(await session.run("SELECT version FROM migrations"))
        if applied > len(MIGRATIONS):
            raise SetupError("This database was written by a newer Maitred. Upgrade to open it.")
        for version, path in enumerate(MIGRATIONS[applied:], start=applied + 1):
            for statement in _statements(path, database.serial_key):
                await session.run(statement)
            await session.run("INSERT INTO migrations VALUES (?)", version)


def _statements(path: Path, serial_key: str) -> list[str]:
    script = path.read_text(encoding="utf-8").replace("SERIAL_KEY", serial_key)
    return [statement for statement in script.split(";\n") if statement.strip()]
