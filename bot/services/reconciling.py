"""Edits to the config that would change what stored rows mean. They are followed at each start,
before any message is handled."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.config import Config
from bot.domain.booking import LIVE, Booking
from bot.domain.floor import Fit
from bot.domain.hours import DAY
from bot.domain.room import renamings
from bot.services import book
from bot.services.desk import Desk
from bot.services.office import Office
from bot.services.staff import stranding
from bot.store import bookings, room, settings, zones
from bot.store.database import Session
from bot.wording import closing as say

ZONE, TABLES = "timezone", "tables"


async def reconcile(office: Office) -> None:
    house = office.house
    now = {ZONE: house.venue.timezone.key, TABLES: json.dumps(_seats(house))}
    async with office.reading() as desk:
        if all([await settings.get(desk.session, name) == now[name] for name in now]):
            return
    async with office.desk() as desk:
        await _follow_tables(desk)
        await _follow_zone(desk)
        for name, value in now.items():
            await settings.put(desk.session, name, value)
        desk.freed.clear()  # the waitlist has its turn when the config is checked


async def in_the_books_zone(session: Session, house: Config) -> Config:
    """For reading and writing clock times when the bot has yet to start on an edited config."""
    zone = await settings.get(session, ZONE) or house.venue.timezone.key
    venue = house.venue.model_copy(update={"timezone": ZoneInfo(zone)})
    return house.model_copy(update={"venue": venue})


async def _follow_zone(desk: Desk) -> None:
    old, new = await settings.get(desk.session, ZONE), desk.house.venue.timezone
    if old and old != new.key:
        await zones.keep_clock_times(desk.session, ZoneInfo(old), new)
        clashing = await _overlapping(desk)
        notice = await stranding.move_aside(desk, clashing, say.rezoned(old, new.key))
        await desk.tell_staff(notice, naming=clashing)


async def _overlapping(desk: Desk) -> list[Booking]:
    """Zones change their clocks at different hours, which can bring two meals together."""
    found, taken_until = [], dict[str, datetime]()
    for booking in await bookings.between(desk.session, desk.voice.today - DAY, date.max):
        if booking.status in LIVE:
            if any(booking.starts < taken_until.get(t, booking.starts) for t in booking.tables):
                found.append(booking)
            taken_until |= dict.fromkeys(booking.tables, booking.ends)
    return found


async def _follow_tables(desk: Desk) -> None:
    """A party doesn't get up because its table has a new name, nor is a broken leg mended."""
    session, seated = desk.session, await bookings.seated(desk.session)
    # A book of the first format doesn't record its tables, but the seated know their own.
    before = json.loads(await settings.get(session, TABLES) or "{}")
    before = before or {table: booking.party for booking in seated for table in booking.tables}
    names, followed = renamings(before, _seats(desk.house)), False
    for booking in seated:
        tables = tuple(names.get(table, table) for table in booking.tables)
        followed |= await book.retable(desk, booking, Fit(tables, booking.ends)) != booking
    for closure in await room.closures(session, date.min, date.max):
        if closure.table in names:
            await room.reopen(session, closure)
            await room.close(session, replace(closure, table=names[closure.table]))
            followed = True
    if followed:
        await desk.tell_staff(say.renamed(names))


def _seats(house: Config) -> Mapping[str, int]:
    return {table.name: table.seats for table in house.tables}
