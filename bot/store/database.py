"""What the store needs of a database. Queries use `?` and SQL that SQLite and PostgreSQL share."""

from collections.abc import Iterable, Sequence, Sized
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

SqlRow = dict[str, Any]

BUSY_SECONDS = 30  # the longest wait for another process's write lock


class Session(Protocol):
    async def run(self, sql: str, *values: object) -> list[SqlRow]: ...

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...


class Database(Protocol):
    shared: bool  # several `maitred run` processes may serve from it
    serial_key: str  # the column type of a primary key that counts up
    list_tables: str  # a query for the `name` of each table, oldest first
    memory_tables: tuple[str, ...]  # where LangGraph keeps its threads

    def transaction(self) -> AbstractAsyncContextManager[Session]:
        """The book's write lock, across processes: what is checked inside stays true to the end.

        It commits durably, or rolls back on an error. Never wait on the network inside one.
        """

    def reading(self) -> AbstractAsyncContextManager[Session]:
        """A session that sees what is committed and waits for no writer."""

    async def write(self, sql: str, *values: object) -> list[SqlRow]:
        """One statement, durable on its own, ahead of any transactions that are waiting."""

    async def write_unsynced(self, sql: str, *values: object) -> list[SqlRow]:
        """One statement that outlives a killed process, though perhaps not a power cut."""

    def claim(self, name: str) -> AbstractAsyncContextManager[bool]:
        """True if nobody else holds this name. A process that dies lets go of its claims."""

    def holds(self, name: str) -> bool:
        """Whether a claim still stands. It is lost with the connection to a server."""

    def is_outage(self, error: BaseException) -> bool:
        """Whether the database is to blame: it is down, locked or full."""

    async def prune_memory(self, thread: str) -> None:
        """Keep only a thread's newest checkpoint."""

    async def scrub(self) -> bool:
        """Clear deleted rows from the files, where we can. False if it must be tried again."""

    async def close(self) -> None: ...


def marks(values: Sized) -> str:
    return ", ".join("?" * len(values))
