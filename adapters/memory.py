"""LangGraph's checkpoints, kept in the same database as the book."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from bot.store.sqlite import BUSY_SECONDS


class SqliteMemory(AsyncSqliteSaver):
    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        """Keep each thread's newest checkpoint. The stock saver keeps every one for ever."""
        async with self.lock:
            for table in "writes", "checkpoints":
                await self.conn.executemany(
                    f"DELETE FROM {table} WHERE thread_id = ?1 AND checkpoint_id <"  # noqa: S608
                    " (SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = ?1)",
                    [(thread,) for thread in thread_ids],
                )
            await self.conn.commit()


@asynccontextmanager
async def sqlite_memory(path: Path) -> AsyncIterator[SqliteMemory]:
    async with aiosqlite.connect(path, timeout=BUSY_SECONDS) as connection:
        # No booking depends on a checkpoint, so it need not wait for the disk.
        await connection.execute("PRAGMA synchronous=NORMAL")
        memory = SqliteMemory(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
        await memory.setup()
        yield memory
