"""LangGraph's checkpoints, kept in the same database as the book."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from bot.store.database import Database
from bot.store.sqlite import Sqlite

if TYPE_CHECKING:
    from bot.store.postgres import Postgres

Memory = BaseCheckpointSaver[str]

SERDE = JsonPlusSerializer(allowed_msgpack_modules=None)  # a checkpoint can't name a type to load


class Pruning(Memory):
    """LangGraph keeps every checkpoint in SQLite, and every subgraph's last in PostgreSQL."""

    database: Database

    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        for thread in thread_ids:
            await self.database.prune_memory(thread)


class SqliteMemory(Pruning, AsyncSqliteSaver):
    pass


async def open_memory(database: Database) -> Memory:
    """It closes with the database."""
    if isinstance(database, Sqlite):
        return await _in_sqlite(database)
    return await _in_postgres(cast("Postgres", database))


async def copy_memory(old: Memory, new: Memory, threads: Iterable[str]) -> None:
    for thread in threads:
        if saved := await old.aget_tuple({"configurable": {"thread_id": thread}}):
            await new.aput(
                {"configurable": {"thread_id": thread, "checkpoint_ns": ""}},
                saved.checkpoint,
                saved.metadata,
                saved.checkpoint["channel_versions"],
            )


async def _in_sqlite(database: Sqlite) -> Memory:
    # No booking depends on a checkpoint, so it need not wait for the disk.
    memory = SqliteMemory((await database.connect("NORMAL")).connection, serde=SERDE)
    memory.database, memory.lock = database, database.queue
    await memory.setup()
    return memory


async def _in_postgres(database: "Postgres") -> Memory:
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

    class PostgresMemory(Pruning, AsyncPostgresSaver):
        pass

    memory = PostgresMemory(database.pool, serde=SERDE)
    memory.database = database
    # Setting up builds indexes concurrently, which would deadlock with a process waiting on a lock.
    while True:
        async with database.claim("memory") as ours:
            if ours:
                await memory.setup()
                return memory
        await asyncio.sleep(0.1)
