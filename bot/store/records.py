"""Dataclasses as rows: a field is a column of the same name."""

import dataclasses
import json
from collections.abc import Iterable
from datetime import UTC, date, datetime
from enum import Enum
from typing import TYPE_CHECKING, Generic, TypeVar, get_origin

from pydantic import TypeAdapter

from bot.store.database import Session, marks

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


def stored(value: object) -> object:
    """A value as both databases keep it."""
    match value:
        case Enum():
            return value.value
        case str():
            return value.replace("\0", "\ufffd")  # PostgreSQL's text has no NUL
        case datetime():
            return value.astimezone(UTC).isoformat(timespec="seconds")
        case date():
            return value.isoformat()
        case bool():
            return int(value)
        case tuple():
            return json.dumps(value, ensure_ascii=False)
    return value


class Records(Generic[T]):
    def __init__(self, table: str, kind: type[T], key: str = "") -> None:
        fields = dataclasses.fields(kind)
        self.table = table
        self.names = [field.name for field in fields]
        self.lists = [field.name for field in fields if get_origin(field.type) is tuple]
        self.adapter = TypeAdapter(kind)
        quoted = [f'"{name}"' for name in self.names]
        self.columns = ", ".join(quoted)
        self.insert = f"INSERT INTO {table} ({self.columns}) VALUES ({marks(quoted)})"
        updates = ", ".join(f"{column} = excluded.{column}" for column in quoted)
        self.upsert = f"{self.insert} ON CONFLICT ({key}) DO UPDATE SET {updates}"

    async def where(self, session: Session, clause: str, *values: object) -> list[T]:
        return await self._fetch(
            session, f"SELECT {self.columns} FROM {self.table} WHERE {clause}", *values
        )

    async def one(self, session: Session, clause: str, *values: object) -> T | None:
        return next(iter(await self.where(session, clause, *values)), None)

    async def take(self, session: Session, clause: str, *values: object) -> list[T]:
        """Delete records, and return them."""
        return await self._fetch(
            session, f"DELETE FROM {self.table} WHERE {clause} RETURNING {self.columns}", *values
        )

    async def add(self, session: Session, records: Iterable[T]) -> None:
        await session.run_many(self.insert, map(self._values, records))

    async def put(self, session: Session, record: T) -> None:
        await session.run(self.upsert, *self._values(record))

    def _values(self, record: T) -> list[object]:
        return [getattr(record, name) for name in self.names]

    async def _fetch(self, session: Session, sql: str, *values: object) -> list[T]:
        rows = await session.run(sql, *values)
        for name in self.lists:
            for row in rows:
                row[name] = json.loads(row[name])
        return [self.adapter.validate_python(row) for row in rows]
