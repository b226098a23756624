"""Copying a SQLite book into PostgreSQL."""

from bot.errors import SetupError
from bot.store import schema
from bot.store.database import Database, Session, marks

PAGE = 5000


async def require_empty(target: Database, session: Session) -> None:
    for table in await _book_tables(target, session):
        if await session.run(f"SELECT 1 FROM {table} LIMIT 1"):
            raise SetupError("That PostgreSQL database is in use already. Nothing was moved.")


async def copy_book(source: Database, target: Database) -> dict[str, int]:
    """All of it or none. Returns the number of rows in each table."""
    async with source.transaction() as old, target.transaction() as new:
        await require_empty(target, new)
        tables = await _book_tables(target, new)
        counts = {table: await _copy_table(old, new, table) for table in tables}
        # Counters carry on from where they were: a conversation remembers its place in the inbox.
        for counter in await old.run("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            await new.run("SELECT setval(pg_get_serial_sequence(?, 'seq'), ?)", *counter.values())
    return counts


async def _book_tables(database: Database, session: Session) -> list[str]:
    tables = await schema.tables(database, session)
    return [t for t in tables if t != schema.LEDGER and not t.startswith("checkpoint")]


async def _copy_table(old: Session, new: Session, table: str) -> int:
    page = f"SELECT rowid AS place, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {PAGE}"
    place = copied = 0
    while rows := await old.run(page, place):
        names = [f'"{name}"' for name in rows[0]][1:]
        await new.run_many(
            f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks(names)})",
            (list(row.values())[1:] for row in rows),
        )
        place, copied = rows[-1]["place"], copied + len(rows)
    return copied
