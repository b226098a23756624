"""Bookings that a closure or a config change has left without their seating or table."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import HOUSE_RULES, Fit, Floor, Obstacle
from bot.domain.hours import DAY
from bot.domain.sheet import Stranded
from bot.services import book, waits
from bot.services.desk import Desk, sitting_of
from bot.services.staff.staff_fit import elsewhere, in_the_way, staying
from bot.store import bookings, room, wishes
from bot.wording import staff as say

STRANDED, KEPT = "stranded", "kept"  # in a booking's history, with the cause as their detail
WHEN_OPEN = HOUSE_RULES - {Obstacle.CLOSED}


async def causes(desk: Desk, booked: Sequence[Booking]) -> Stranded:
    """Whatever staff have decided about them."""
    expected = [b for b in booked if b.status is Status.CONFIRMED and b.ends > desk.now]
    stranded, tables = [], {table.name.casefold() for table in desk.house.tables}
    for day, run in groupby(expected, lambda booking: booking.day):
        closures = await room.closures(desk.session, day - DAY, day + DAY)
        floor = Floor(desk.house, desk.now, (), closures)
        for booking in run:
            # A table that has gone comes first: keeping a booking's hour must not hide that.
            gone = not tables.issuperset(map(str.casefold, booking.tables))
            if why := Obstacle.SIZE if gone else floor.stranded(day, sitting_of(booking)):
                stranded.append((booking, why))
    return stranded


async def among(desk: Desk, booked: Sequence[Booking], *, unreported: bool = False) -> Stranded:
    """Those that staff have not chosen to keep or, with `unreported`, not even heard of."""
    settled = (KEPT, STRANDED) if unreported else (KEPT,)
    stranded = []
    for booking, why in await causes(desk, booked):
        history = await bookings.history(desk.session, booking.code)
        said = [e.action for e in history if e.action in (STRANDED, KEPT) and e.detail == why]
        if not said or said[-1] not in settled:
            stranded.append((booking, why))
    return stranded


async def reseat(desk: Desk, stranded: Stranded) -> tuple[list[Booking], Stranded]:
    """Find other tables, largest party first. Returns those moved, and those still stranded."""
    # No table helps a booking that would be stranded for the same cause without one.
    tableless = await causes(desk, [replace(booking, tables=()) for booking, _ in stranded])
    hopeless = {(booking.code, why) for booking, why in tableless if why is not Obstacle.SIZE}
    moved, left = [], []
    for old, why in sorted(stranded, key=lambda pair: -pair[0].party):
        if (old.code, why) in hopeless or not (
            booking := await _rehouse(desk, old, waive=WHEN_OPEN)
        ):
            left.append((old, why))
        else:
            moved.append(booking)
    moved.sort(key=lambda booking: booking.starts)
    return moved, left + await among(desk, moved)


async def make_way(desk: Desk, seated: Booking, reply: Reply) -> Reply:
    """Those who are due before a late party leaves get other tables, or are named in the reply."""
    if not (seated.is_at_table and seated.leaves > seated.ends):
        return reply
    whole_meal = staying(desk, replace(seated, ends=seated.leaves))
    return await move_aside(desk, await in_the_way(desk, whole_meal, {seated.code}), reply)


async def move_aside(desk: Desk, clashing: Sequence[Booking], reply: Reply) -> Reply:
    moved, left = [], []
    for due in clashing:
        movable = due.status is Status.CONFIRMED and not due.pinned
        if movable and (booking := await _rehouse(desk, due, waive=HOUSE_RULES)):
            moved.append(booking)
        else:
            left.append(due)
    return say.with_clashes(desk.voice, reply, moved, left)


async def seated_nowhere(desk: Desk) -> list[Booking]:
    """Parties at a table that has left the config."""
    seated = await bookings.seated(desk.session)
    return [booking for booking in seated if not all(map(desk.house.table, booking.tables))]


async def take_back_offers(desk: Desk) -> None:
    """Those whose table or seating has gone. Their guests are offered another if there is one."""
    holds = {hold.id: hold for hold in await room.all_holds(desk.session)}
    for entry in await wishes.waitlist(desk.session):
        if hold := holds.get(entry.id):
            closures = await room.closures(desk.session, hold.day, hold.day)
            if Floor(desk.house, desk.now, (), closures).stranded(hold.day, sitting_of(hold)):
                await waits.take_back_offer(desk, entry)


async def report(desk: Desk, stranded: Stranded) -> None:
    for booking, why in stranded:
        await desk.record(booking.code, STRANDED, why)


async def keep(desk: Desk, stranded: Stranded) -> None:
    for booking, why in stranded:
        await desk.record(booking.code, KEPT, why)


def token(stranded: Stranded) -> str:
    """Ties a button to the list above it, so that it never acts on a booking that wasn't shown."""
    listed = sorted((booking.code, booking.starts.timestamp()) for booking, _ in stranded)
    return hashlib.sha256(repr(listed).encode()).hexdigest()[:12]


async def _rehouse(desk: Desk, old: Booking, *, waive: frozenset[Obstacle]) -> Booking | None:
    booking = await bookings.get(desk.session, old.code)
    if booking != old:
        return booking  # it was moved to make room for another
    fit = await desk.fit(elsewhere(replace(staying(desk, old), waive=waive)), {old.code})
    return await book.retable(desk, old, fit) if isinstance(fit, Fit) else None
