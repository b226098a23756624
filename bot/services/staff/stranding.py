"""Bookings that a closure or a config change has left without their seating or table."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.domain.booking import Action, Booking, Status
from bot.domain.floor import HOUSE_RULES, Fit, Floor, Obstacle
from bot.domain.hours import DAY
from bot.domain.sheet import Stranded
from bot.messages import Reply
from bot.services import pending_requests, seating
from bot.services.staff.staff_fitting import elsewhere, in_the_way, staying
from bot.services.unit_of_work import UnitOfWork, sitting_of
from bot.store import bookings, room, table_requests
from bot.wording import staff_text

WHEN_OPEN = HOUSE_RULES - {Obstacle.CLOSED}


async def causes(uow: UnitOfWork, booked: Sequence[Booking]) -> Stranded:
    """Whatever staff have decided about them."""
    expected = [b for b in booked if b.status is Status.CONFIRMED and b.ends > uow.now]
    stranded, tables = [], {table.name.casefold() for table in uow.house.tables}
    for day, run in groupby(expected, lambda booking: booking.day):
        closures = await room.closures(uow.session, day - DAY, day + DAY)
        floor = Floor(uow.house, uow.now, (), closures)
        for booking in run:
            # A table that has gone comes first: keeping a booking's hour must not hide that.
            gone = not tables.issuperset(map(str.casefold, booking.tables))
            if why := Obstacle.SIZE if gone else floor.stranded(day, sitting_of(booking)):
                stranded.append((booking, why))
    return stranded


async def among(
    uow: UnitOfWork, booked: Sequence[Booking], *, unreported: bool = False
) -> Stranded:
    """Those that staff have not chosen to keep or, with `unreported`, not even heard of."""
    settled = (Action.KEPT, Action.STRANDED) if unreported else (Action.KEPT,)
    stranded = []
    for booking, why in await causes(uow, booked):
        history = await bookings.history(uow.session, booking.code)
        said = [
            e.action
            for e in history
            if e.action in (Action.STRANDED, Action.KEPT) and e.detail == why
        ]
        if not said or said[-1] not in settled:
            stranded.append((booking, why))
    return stranded


async def reseat(uow: UnitOfWork, stranded: Stranded) -> tuple[list[Booking], Stranded]:
    """Find other tables, largest party first. Returns those moved, and those still stranded."""
    # No table helps a booking that would be stranded for the same cause without one.
    tableless = await causes(uow, [replace(booking, tables=()) for booking, _ in stranded])
    hopeless = {(booking.code, why) for booking, why in tableless if why is not Obstacle.SIZE}
    moved, left = [], []
    for old, why in sorted(stranded, key=lambda pair: -pair[0].party):
        if (old.code, why) in hopeless or not (
            booking := await _rehouse(uow, old, waive=WHEN_OPEN)
        ):
            left.append((old, why))
        else:
            moved.append(booking)
    moved.sort(key=lambda booking: booking.starts)
    return moved, left + await among(uow, moved)


async def make_way(uow: UnitOfWork, seated: Booking, reply: Reply) -> Reply:
    """Those who are due before a late party leaves get other tables, or are named in the reply."""
    if not (seated.is_at_table and seated.leaves > seated.ends):
        return reply
    whole_meal = staying(uow, replace(seated, ends=seated.leaves))
    return await move_aside(uow, await in_the_way(uow, whole_meal, {seated.code}), reply)


async def move_aside(uow: UnitOfWork, clashing: Sequence[Booking], reply: Reply) -> Reply:
    moved, left = [], []
    for due in clashing:
        movable = due.status is Status.CONFIRMED and not due.pinned
        if movable and (booking := await _rehouse(uow, due, waive=HOUSE_RULES)):
            moved.append(booking)
        else:
            left.append(due)
    return staff_text.with_clashes(uow.fmt, reply, moved, left)


async def seated_nowhere(uow: UnitOfWork) -> list[Booking]:
    """Parties at a table that has left the config."""
    seated = await bookings.seated(uow.session)
    return [booking for booking in seated if not all(map(uow.house.table, booking.tables))]


async def take_back_offers(uow: UnitOfWork) -> None:
    """Those whose table or seating has gone. Their guests are offered another if there is one."""
    holds = {hold.id: hold for hold in await room.all_holds(uow.session)}
    for entry in await table_requests.waitlist(uow.session):
        if hold := holds.get(entry.id):
            closures = await room.closures(uow.session, hold.day, hold.day)
            if Floor(uow.house, uow.now, (), closures).stranded(hold.day, sitting_of(hold)):
                await pending_requests.take_back_offer(uow, entry)


async def report(uow: UnitOfWork, stranded: Stranded) -> None:
    for booking, why in stranded:
        await uow.record(booking.code, Action.STRANDED, why)


async def keep(uow: UnitOfWork, stranded: Stranded) -> None:
    for booking, why in stranded:
        await uow.record(booking.code, Action.KEPT, why)


def token(stranded: Stranded) -> str:
    """Ties a button to the list above it, so that it never acts on a booking that wasn't shown."""
    listed = sorted((booking.code, booking.starts.timestamp()) for booking, _ in stranded)
    return hashlib.sha256(repr(listed).encode()).hexdigest()[:12]


async def _rehouse(uow: UnitOfWork, old: Booking, *, waive: frozenset[Obstacle]) -> Booking | None:
    booking = await bookings.get(uow.session, old.code)
    if booking != old:
        return booking  # it was moved to make room for another
    fit = await uow.fit(elsewhere(replace(staying(uow, old), waive=waive)), {old.code})
    return await seating.retable(uow, old, fit) if isinstance(fit, Fit) else None
