import csv
import io
from contextlib import AsyncExitStack
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from bot.cli.venue import open_database
from bot.domain.hours import local
from bot.services.clock import Clock
from bot.services.imports.importing import import_file
from bot.services.venue_runtime import VenueRuntime
from bot.spreadsheets import reading, writing
from bot.spreadsheets.import_options import ImportOptions
from bot.store import bookings, import_export
from tests.support.restaurant import venue

NOW = datetime(2027, 3, 9, 12, tzinfo=UTC)
BISTRO = venue()
FILES = Path(__file__).with_name("files")
HEADER = "date,time,party,name,table,status,phone,notes"


class Book:
    """A real database, with the import and export that work on it."""

    def __init__(self, runtime):
        self.runtime = runtime

    async def load(self, *lines, header=HEADER, **options):
        data = "\n".join([header, *lines] if header else lines).encode()
        return await import_file(self.runtime, data, **options)

    async def all(self):
        async with self.runtime.reading() as uow:
            return await bookings.between(uow.session, date.min, date.max)

    async def tables(self):
        return {b.name: "+".join(b.tables) for b in await self.all()}

    async def times(self):
        return [f"{local(self.runtime.house, b.starts):%a %d %H:%M}" for b in await self.all()]

    async def add(self, *new):
        async with self.runtime.transaction() as uow:
            for booking in new:
                await bookings.put(uow.session, booking)

    async def export(self):
        async with self.runtime.reading() as uow:
            pages = import_export.every_booking(uow.session)
            return writing.header() + "".join([writing.lines(uow.house, p) async for p in pages])


def read(file, house=BISTRO, **choices):
    data = file.encode() if isinstance(file, str) else file
    return reading.read(data, house, NOW, ImportOptions(**choices))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def refused(report):
    return {place.line: cause for place, cause in report.refused}


@pytest.fixture
async def open_book(tmp_path, any_db):
    async with AsyncExitStack() as stack:

        async def opener(name="book", house=None):
            db = any_db if name == "book" else str(tmp_path / f"{name}.db")
            database = await stack.enter_async_context(open_database(db))
            return Book(VenueRuntime(database, house or venue(), Clock(NOW)))

        yield opener


@pytest.fixture
async def book(open_book):
    """The bistro's: T1, T2 and T3 seat 2, 4 and 6. It is Tuesday 9 March 2027."""
    return await open_book()
