"""Writes first_format.sql: a small venue in mid-service, with a row in every table.

    python -m tests.store.first_format

Once the first format is released, that file must never be written again.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

from bot.chat import Address, Message, Reply
from bot.domain.floor import Closure
from bot.services.imports.importing import import_file
from bot.store import inbox, room, schema, settings
from tests.restaurant import Restaurant, venue

DUMP = Path(__file__).with_suffix(".sql")


async def fill(bistro):
    await bistro.book("/book day:friday time:7pm party:6 name:Ana Sá notes:nut allergy")
    await bistro.say("/book day:friday time:7pm party:6", "ben")
    await bistro.say("put me on the waitlist", "ben")
    await bistro.say("/book day:saturday time:7pm party:20", "cleo")
    await bistro.press("Confirm", "cleo")
    await bistro.say("/person", "dev")
    await bistro.say("a table for 2 on Thursday at 8pm", "eve")
    office = bistro.door.office
    await import_file(office, b"date,time,party,name\n2027-02-05,19:00,2,Old Friend\n")
    async with office.desk() as desk:
        await room.close(desk.session, Closure(day=date(2027, 3, 17), kind="closed"))
        await settings.put(desk.session, "fixture", "first format")
    await bistro.door.close()  # what follows is left waiting
    bistro.door.platforms.clear()
    async with office.desk() as desk:
        await desk.tell("terminal:dev", Reply(text="A parcel that was waiting"))
    waiting = Message(id="1", origin=Address.dm("terminal:ana"), name="Ana", text="/bookings")
    await inbox.store(office.database, [(waiting, "")], office.clock.now())


async def main():
    schema.MIGRATIONS[1:] = []
    with tempfile.TemporaryDirectory() as folder:
        async with Restaurant(venue(), f"{folder}/first.db", Path(folder)) as bistro:
            await fill(bistro)
        with closing(sqlite3.connect(bistro.db)) as connection:
            DUMP.write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
