"""Many guests at once through the Slack fake. Each asks for a table and says yes."""

import asyncio
import time
from datetime import date, timedelta
from random import Random

from benchmarks.speed import big_room
from bot.cli.venue import open_database
from bot.store import bookings
from tests.support.fakes.loopback import Member
from tests.support.fakes.slack import FakeSlack
from tests.support.postgres import Server, own_schema
from tests.support.processes import Fleet


async def rush(folder, db, processes, options):
    random, guests = Random(options.seed), [f"U{n}" for n in range(options.guests)]

    async def book(guest):
        day = date.today() + timedelta(days=random.randint(1, 30))
        wish = f"table for {random.randint(1, 6)} on {day.day} {day:%B} at {random.randint(5, 9)}pm"
        for text in wish, "yes":
            await slack.dm(guest, text)
            reply = await slack.reply(guest, timeout=300)
        return reply.text

    async with FakeSlack() as slack:
        slack.members |= {guest: Member(f"Guest {guest}") for guest in guests}
        with Fleet(folder, db, [slack], venue=big_room.venue_text()) as fleet:
            for _ in range(processes):
                fleet.start()
            await slack.ready(processes)
            await asyncio.sleep(2)  # start-up is timed elsewhere
            began = time.monotonic()
            replies = await asyncio.gather(*map(book, guests))
            seconds = time.monotonic() - began
    async with open_database(db) as database, database.reading() as session:
        book = await bookings.between(session, date.min, date.max)
    codes = {booking.guest.removeprefix("slack:"): booking.code for booking in book}
    kept = sum(codes.get(g, "none") in text for g, text in zip(guests, replies, strict=True))
    return [
        f"{max(slack.acks.values()):.2f} s",
        str(slack.calls["redelivered"]),
        f"{kept} told and stored, {len(book)} in the book",
        f"{2 * len(guests) / seconds:.0f}",
    ]


async def five_hundred_at_once(folder, options):
    heading = ["Slowest acknowledgement", "Redelivered", "Bookings", "Turns a second"]
    rows = [
        [f"{options.guests} guests at once", *heading],
        ["SQLite", *await rush(folder, str(folder / "book.db"), 1, options)],
    ]
    with Server() as server:
        for processes, name in (1, "PostgreSQL, 1 process"), (2, "PostgreSQL, 2 processes"):
            with own_schema(server.url) as url:
                rows.append([name, *await rush(folder, url, processes, options)])
    return rows
