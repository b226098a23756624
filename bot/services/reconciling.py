"""Edits to the config that would change what stored rows mean. They are followed at each start,
before any message is handled."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime

from bot.config import Config
from bot.domain.booking import LIVE, Booking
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
    for booking in sorted(await _live(desk), key=lambda booking: booking.starts):
        if any(booking.starts < taken_until.get(t, booking.starts) for t in booking.tables):
            found.append(booking)
        taken_until |= dict.fromkeys(booking.tables, booking.ends)
    return found


async def _follow_tables(desk: Desk) -> None:
    """A party doesn't get up because its table has a new name, nor is a broken leg mended."""
    session, now = desk.session, _seats(desk.house)
    before = json.loads(await settings.get(session, TABLES) or "{}")
    names = renamings(before, now)
    if not (names or await stranding.seated_nowhere(desk)):
        return
    followed = [
        await book.move_to(desk, booking, tables)
        for booking in await _live(desk)
        if (tables := tuple(names.get(t, t) for t in booking.tables)) != booking.tables
    ]
    if not before:  # a book of the first format doesn't record its tables
        used = await bookings.tables_ever_used(session)
        unused = tuple(name for name in now if name not in used)
        for booking in await stranding.seated_nowhere(desk) if unused else ():
            followed.append(await book.move_to(desk, booking, unused))
    closures = await room.closures(session, desk.voice.today - DAY, date.max)
    shut = [c for c in closures if c.table in names and before[c.table] == now[names[c.table]]]
    for closure in shut:
        await room.reopen(session, closure)
    for closure in shut:
        await room.close(session, replace(closure, table=names[closure.table]))
    if followed or shut:
        await desk.tell_staff(say.renamed(desk.voice, names, followed), naming=followed)


async def _live(desk: Desk) -> list[Booking]:
    booked = await bookings.between(desk.session, desk.voice.today - DAY, date.max)
    live = [booking for booking in booked if booking.status in LIVE]
    return list(dict.fromkeys([*await bookings.seated(desk.session), *live]))


def _seats(house: Config) -> Mapping[str, int]:
    return {table.name: table.seats for table in house.tables}
