"""Staff make, change, move and cancel bookings. A guest with a chat account is told."""

import asyncio
from dataclasses import replace

from bot.domain.booking import LIVE, Booking, Status
from bot.domain.floor import FOR_GUESTS, HOUSE_RULES, MINUTE, Fit, FitQuery, Obstacle
from bot.domain.table_request import TableRequest, request_of
from bot.messages import Reply
from bot.services import book, fitting
from bot.services.staff import stranding
from bot.services.staff.staff_fitting import Instructions, Placed, place, staying
from bot.services.unit_of_work import UnitOfWork
from bot.store import table_requests
from bot.wording import notices, refusals, staff_text

OTHER_TIMES = 4


async def add(uow: UnitOfWork, request: TableRequest, given: Instructions) -> Booking | Reply:
    query = replace(
        fitting.query_for(uow.house, request), tables=given.tables, minutes=given.minutes
    )
    if isinstance(placed := await place(uow, [query], given.reason), Reply):
        if given.tables or await uow.fit(replace(query, waive=HOUSE_RULES)) is not Obstacle.FULL:
            return placed
        await table_requests.turn_away(uow.session, request)
        floor = await uow.floor(request.day)
        times = await asyncio.to_thread(
            floor.nearest, replace(query, waive=FOR_GUESTS), OTHER_TIMES
        )
        return refusals.or_other_times(uow.fmt, placed, sorted(times))
    made = await book.make(
        uow,
        request,
        placed.fit,
        source="staff",
        pinned=bool(given.tables),
        staff_notes=given.staff_notes or "",
        why=placed.why,
    )
    await stranding.keep(uow, await stranding.among(uow, [made]))
    return made


async def change(
    uow: UnitOfWork, old: Booking, request: TableRequest, given: Instructions
) -> Booking | Reply:
    tables, minutes = given.tables or old.tables, given.minutes or old.minutes
    needs = request.starts, request.party, request.area, minutes, tables
    refit = needs != (old.starts, old.party, old.area, old.minutes, old.tables)
    only_noted = not refit and request == request_of(old) and (old.pinned or not given.tables)
    if only_noted and given.staff_notes in (None, old.staff_notes):
        return staff_text.unchanged(uow.fmt, old)
    over = old.status not in LIVE and not only_noted  # staff may remark on a meal afterwards
    if over or (old.status is Status.SEATED and request.starts != old.starts):
        return refusals.already(old)
    placed: Placed | Reply = Placed(Fit(old.tables, old.ends), given.reason)
    if refit:
        placed = await _place_again(uow, old, request, given)
    if isinstance(placed, Reply):
        return placed
    pin, notes = bool(given.tables), given.staff_notes
    new = await book.amend(
        uow, old, request, placed.fit, pin=pin, staff_notes=notes, why=placed.why
    )
    if refit and (request.starts != old.starts or given.reason):
        await stranding.keep(uow, await stranding.among(uow, [new]))
    return new


async def edit(uow: UnitOfWork, old: Booking, request: TableRequest, given: Instructions) -> Reply:
    new = await change(uow, old, request, given)
    if isinstance(new, Reply):
        return new
    if told := new.sequence != old.sequence and is_expected(uow, new):
        await uow.tell(new.guest, notices.changed(uow.fmt, old, new))
    return await stranding.make_way(uow, new, staff_text.changed(uow.fmt, old, new, told=told))


def is_expected(uow: UnitOfWork, booking: Booking) -> bool:
    """Whether to message the guest. A party at the table hears it from their waiter."""
    return bool(booking.guest) and booking.status is Status.CONFIRMED and booking.ends > uow.now


async def cancel(uow: UnitOfWork, booking: Booking, reason: str) -> Reply:
    if booking.status not in LIVE:
        return refusals.already(booking)
    cancelled = await book.cancel(uow, booking, by_guest=False, why=reason)
    if told := bool(booking.guest) and booking.ends > uow.now:
        await uow.tell(booking.guest, notices.cancelled(uow.fmt, cancelled))
    return staff_text.cancelled(uow.fmt, cancelled, told=told)


async def _place_again(
    uow: UnitOfWork, old: Booking, request: TableRequest, given: Instructions
) -> Placed | Reply:
    query = fitting.query_for(uow.house, request, old)
    query = replace(query, minutes=given.minutes or query.minutes)
    ends = request.starts + MINUTE * (query.minutes or old.minutes)
    if old.status is Status.SEATED:
        there = staying(uow, replace(old, ends=ends))
        query = replace(query, starts=there.starts, minutes=there.minutes)
        query = replace(query, waive=query.waive | {Obstacle.PACING, Obstacle.PAUSED})
    placed = await place(uow, _attempts(old, query, given.tables), given.reason, {old.code})
    if isinstance(placed, Placed) and old.status is Status.SEATED:
        return replace(placed, fit=replace(placed.fit, ends=ends))
    return placed


def _attempts(old: Booking, query: FitQuery, tables: tuple[str, ...]) -> list[FitQuery]:
    """The tables named, or else their own if they are seated or pinned, and then any."""
    if tables:
        return [replace(query, tables=tables)]
    settled = (old.pinned or old.status is Status.SEATED) and query.area == old.area
    return [replace(query, tables=old.tables), query] if settled else [query]
