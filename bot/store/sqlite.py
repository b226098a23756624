"""The book in one SQLite file."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.store import backups, schema
from bot.store.database import BUSY_SECONDS, Session, SqlRow
from bot.store.records import stored

OLDEST = (3, 35)  # the first with RETURNING
PRIVATE = 0o600
LIST_TABLES = (
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid"
)
PRAGMAS = f"""
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 300;
    PRAGMA journal_size_limit = {1500 * 1024};
"""
QUICK_VACUUM_BYTES = 32 * 2**20  # rebuilding a larger file would hold up the guests
OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class SqliteSession:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    async def run(self, sql: str, *values: object) -> list[SqlRow]:
        rows = await self.connection.execute_fetchall(sql, [stored(value) for value in values])
        return [dict(row) for row in rows]

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self.connection.executemany(sql, ([stored(value) for value in row] for row in rows))


class Sqlite:
    shared = False
    serial_key = "INTEGER PRIMARY KEY AUTOINCREMENT"
    list_tables = LIST_TABLES
    memory_tables: tuple[str, ...] = ("checkpoints", "writes")

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        # Writers wait here, in order, rather than poll SQLite's own lock. `write` skips the queue.
        self.queue, self.write_lock = asyncio.Lock(), asyncio.Lock()
        self.claims: set[str] = set()
        self.opened = AsyncExitStack()

    async def open(self) -> None:
        require_recent()
        await asyncio.to_thread(_prepare, self.path)
        self.writer = await self.connect("FULL")
        self.unsynced_writer = await self.connect("NORMAL")
        self.reader = await self.connect("NORMAL")

    async def connect(self, synchronous: str) -> SqliteSession:
        """Another connection, which closes with the database."""
        connection = await self.opened.enter_async_context(
            aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        )
        connection.row_factory = sqlite3.Row
        await connection.executescript(f"{PRAGMAS} PRAGMA synchronous = {synchronous};")
        return SqliteSession(connection)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.queue, self.write_lock:
            try:
                await self.writer.run("BEGIN IMMEDIATE")
                yield self.writer
                await self.writer.run("COMMIT")
            except BaseException:
                await self.writer.connection.rollback()
                raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        yield self.reader

    async def write(self, sql: str, *values: object) -> list[SqlRow]:
        async with self.write_lock:
            return await self.writer.run(sql, *values)

    async def write_unsynced(self, sql: str, *values: object) -> list[SqlRow]:
        async with self.queue:
            return await self.unsynced_writer.run(sql, *values)

    @asynccontextmanager
    async def claim(self, name: str) -> AsyncIterator[bool]:
        lock = _file_lock(self.path, name)
        with suppress(Timeout):
            lock.acquire(blocking=False)
        if not lock.is_locked:
            yield False
            return
        self.claims.add(name)
        try:
            yield True
        finally:
            self.claims.discard(name)
            lock.release()

    def holds(self, name: str) -> bool:
        return name in self.claims

    def is_outage(self, error: BaseException) -> bool:
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in OUTAGES

    async def prune_memory(self, thread: str) -> None:
        for table in self.memory_tables:
            await self.write_unsynced(
                f"DELETE FROM {table} WHERE thread_id = ?1 AND checkpoint_id <"
                " (SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = ?1)",
                thread,
            )

    async def scrub(self, *, whatever_the_size: bool = False) -> bool:
        """Deleted rows are zeroed, but copies stay in the WAL and in pages that were reshuffled."""
        async with self.queue, self.write_lock:
            return await asyncio.to_thread(_scrub, self.path, whatever_the_size)

    async def close(self) -> None:
        await self.opened.aclose()


def require_recent() -> None:
    if sqlite3.sqlite_version_info < OLDEST:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Maitred needs"
            f" {OLDEST[0]}.{OLDEST[1]} or later. Use a newer Python, such as uv's own:"
            " `uv run --managed-python maitred`."
        )


def format_of(path: Path) -> int:
    """A file's format, or 0 if it is empty. One that we can't use is refused, and not touched."""
    if 0 < path.stat().st_size < 512:  # SQLite would take a one-byte file for an empty database
        raise sqlite3.DatabaseError("file is not a database")
    # Read-only leaves a WAL as it was found; read-write leaves none behind where there was none.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS)) as connection:
        if not schema.is_begun([name for (name,) in connection.execute(LIST_TABLES)]):
            return 0
        return schema.known(connection.execute(schema.VERSION).fetchone()[0])


def _prepare(path: Path) -> None:
    if not path.exists():
        path.touch(mode=PRIVATE)
    version = format_of(path)
    for file in path, Path(f"{path}-wal"), Path(f"{path}-shm"):
        with suppress(FileNotFoundError, PermissionError):  # gone, or its owner's to decide
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & PRIVATE)
    if 0 < version < len(schema.MIGRATIONS):
        backups.before_upgrade(path, version)
    # Two processes that turn on the WAL at once don't wait for each other: one would fail.
    with _file_lock(path, "open"), closing(sqlite3.connect(path, BUSY_SECONDS)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _scrub(path: Path, whatever_the_size: bool) -> bool:
    with closing(sqlite3.connect(path, timeout=1)) as connection:

        def empty_the_wal() -> bool:
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not busy

        if not empty_the_wal():
            return False
        if whatever_the_size or path.stat().st_size <= QUICK_VACUUM_BYTES:
            connection.execute("VACUUM")
        return empty_the_wal()


def _file_lock(path: Path, name: str) -> FileLock:
    return FileLock(f"{path}.{name}.lock", mode=PRIVATE, thread_local=False)
