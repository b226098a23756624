"""Edits to the config that would change what stored rows mean. They are followed at each start,
before any message is handled."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime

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
from bot.wording import closing as say

TABLES = "tables"


async def reconcile(office: Office) -> None:
    zone, tables = office.house.venue.timezone, json.dumps(_seats(office.house))
    async with office.reading() as desk:
        known = await zones.recorded(desk.session), await settings.get(desk.session, TABLES)
    if known == (zone, tables):
        return
    async with office.desk() as desk:
        await _follow_tables(desk)
        await _follow_zone(desk)
        await settings.put(desk.session, TABLES, tables)
        await zones.record(desk.session, zone)
        desk.freed.clear()  # the waitlist has its turn when the config is checked


async def _follow_zone(desk: Desk) -> None:
    old, new = await zones.recorded(desk.session), desk.house.venue.timezone
    if old and old.key != new.key:
        await zones.keep_clock_times(desk.session, old, new)
        clashing = await _overlapping(desk)
        notice = await stranding.move_aside(desk, clashing, say.rezoned(old.key, new.key))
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
