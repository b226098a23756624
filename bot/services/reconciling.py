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
from bot.services import seating
from bot.services.staff import stranding
from bot.services.unit_of_work import UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.store import bookings, room, settings, zones
from bot.wording import closing_text

TABLES = "tables"


async def reconcile(runtime: VenueRuntime) -> None:
    zone, tables = runtime.house.venue.timezone, json.dumps(_seats(runtime.house))
    async with runtime.reading() as uow:
        known = await zones.recorded(uow.session), await settings.get(uow.session, TABLES)
    if known == (zone, tables):
        return
    async with runtime.transaction() as uow:
        await _follow_tables(uow)
        await _follow_zone(uow)
        await settings.put(uow.session, TABLES, tables)
        await zones.record(uow.session, zone)
        uow.freed.clear()  # the waitlist has its turn when the config is checked


async def _follow_zone(uow: UnitOfWork) -> None:
    old, new = await zones.recorded(uow.session), uow.house.venue.timezone
    if old and old.key != new.key:
        await zones.keep_clock_times(uow.session, old, new)
        clashing = await _overlapping(uow)
        notice = await stranding.move_aside(uow, clashing, closing_text.rezoned(old.key, new.key))
        await uow.tell_staff(notice, naming=clashing)


async def _overlapping(uow: UnitOfWork) -> list[Booking]:
    """Zones change their clocks at different hours, which can bring two meals together."""
    found, taken_until = [], dict[str, datetime]()
    for booking in sorted(await _live(uow), key=lambda booking: booking.starts):
        if any(booking.starts < taken_until.get(t, booking.starts) for t in booking.tables):
            found.append(booking)
        taken_until |= dict.fromkeys(booking.tables, booking.ends)
    return found


async def _follow_tables(uow: UnitOfWork) -> None:
    """A party doesn't get up because its table has a new name, nor is a broken leg mended."""
    session, now = uow.session, _seats(uow.house)
    before = json.loads(await settings.get(session, TABLES) or "{}")
    names = renamings(before, now)
    if not (names or await stranding.seated_nowhere(uow)):
        return
    followed = [
        await seating.move_to(uow, booking, tables)
        for booking in await _live(uow)
        if (tables := tuple(names.get(t, t) for t in booking.tables)) != booking.tables
    ]
    if not before:  # a book of the first format doesn't record its tables
        used = await bookings.tables_ever_used(session)
        unused = tuple(name for name in now if name not in used)
        for booking in await stranding.seated_nowhere(uow) if unused else ():
            followed.append(await seating.move_to(uow, booking, unused))
    closures = await room.closures(session, uow.fmt.today - DAY, date.max)
    shut = [c for c in closures if c.table in names and before[c.table] == now[names[c.table]]]
    for closure in shut:
        await room.reopen(session, closure)
    for closure in shut:
        await room.close(session, replace(closure, table=names[closure.table]))
    if followed or shut:
        await uow.tell_staff(closing_text.renamed(uow.fmt, names, followed), naming=followed)


async def _live(uow: UnitOfWork) -> list[Booking]:
    booked = await bookings.between(uow.session, uow.fmt.today - DAY, date.max)
    live = [booking for booking in booked if booking.status in LIVE]
    return list(dict.fromkeys([*await bookings.seated(uow.session), *live]))


def _seats(house: Config) -> Mapping[str, int]:
    return {table.name: table.seats for table in house.tables}
