"""The book in one SQLite file."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.database import Row, Session
from bot.store.records import stored

BUSY_SECONDS = 30


class Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    @classmethod
    async def open(cls, path: Path) -> Self:
        connection = await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        return cls(connection)

    async def run(self, sql: str, *values: object) -> list[Row]:
        rows = await self.connection.execute_fetchall(sql, [stored(value) for value in values])
        return [dict(row) for row in rows]

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self.connection.executemany(sql, ([stored(value) for value in row] for row in rows))


class Sqlite:
    serial_key = "INTEGER PRIMARY KEY AUTOINCREMENT"

    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.path, self.writer, self.reader = path, writer, reader
        self.lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        if not path.exists():  # noqa: ASYNC240
            path.touch(mode=0o600)  # noqa: ASYNC240
        database = cls(path, await Connection.open(path), await Connection.open(path))
        try:
            for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON":
                await database.writer.run(f"PRAGMA {pragma}")
        except BaseException:
            await database.close()
            raise
        return database

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.lock:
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

    @asynccontextmanager
    async def claim(self, name: str) -> AsyncIterator[bool]:
        yield True  # one process serves each platform from a file

    async def write(self, sql: str, *values: object) -> list[Row]:
        async with self.lock:
            return await self.writer.run(sql, *values)

    async def close(self) -> None:
        await self.reader.connection.close()
        await self.writer.connection.close()
