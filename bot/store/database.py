"""What the store needs of a database. Queries use `?` and SQL that SQLite and PostgreSQL share."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

Row = dict[str, Any]


class Session(Protocol):
    async def run(self, sql: str, *values: object) -> list[Row]: ...

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...


class Database(Protocol):
    serial_key: str  # the column type of a primary key that counts up

    def transaction(self) -> AbstractAsyncContextManager[Session]:
        """The book's write lock, across processes: what is checked inside stays true to the end.

        It commits durably, or rolls back on an error. Never wait on the network inside one.
        """

    def reading(self) -> AbstractAsyncContextManager[Session]:
        """A session that sees what is committed and waits for no writer."""

    def claim(self, name: str) -> AbstractAsyncContextManager[bool]:
        """True if no other process holds this name. A process that dies lets go of its claims."""

    async def write(self, sql: str, *values: object) -> list[Row]:
        """One statement, durable on its own."""

    async def close(self) -> None: ...
