"""Whether a guest's request fits, and what a booking keeps when its guest changes it."""

import asyncio
from dataclasses import replace

from bot.domain.booking import Booking
from bot.domain.floor import Fit, FitQuery, Floor, Obstacle
from bot.domain.hours import Timetable
from bot.domain.house import House
from bot.domain.table_request import TableRequest
from bot.services.unit_of_work import UnitOfWork


def chosen_length(house: House, booking: Booking | None) -> int | None:
    """A length that staff chose outlives other changes. The usual one follows the party."""
    if booking is None:
        return None
    shift = Timetable(house, booking.day).shift_near(booking.starts)
    return None if shift and booking.minutes == shift.turn(booking.party) else booking.minutes


def query_for(house: House, request: TableRequest, current: Booking | None = None) -> FitQuery:
    """What to ask of the floor. A rule doesn't undo the part of a booking that stays the same."""
    query = FitQuery(day=request.day, starts=request.starts, party=request.party, area=request.area)
    if current is None:
        return query
    query = replace(query, prefer=current.tables, minutes=chosen_length(house, current))
    if request.starts != current.starts:
        return query
    waive = frozenset({Obstacle.PAST, Obstacle.NOTICE, Obstacle.HORIZON, Obstacle.HOURS})
    if request.party > current.party:
        return replace(query, waive=waive)
    waive |= {Obstacle.PAUSED, Obstacle.PACING, Obstacle.PARTY}
    return replace(query, waive=waive, minutes=current.minutes)


def fit_on(floor: Floor, query: FitQuery, current: Booking | None) -> Fit | Obstacle:
    """A pinned booking keeps its tables if it can, and otherwise takes any."""
    pinned = current.tables if current and current.pinned and current.area == query.area else ()
    if pinned and isinstance(fit := floor.fit(replace(query, tables=pinned)), Fit):
        return fit
    return floor.fit(query)


async def fit_request(
    uow: UnitOfWork,
    request: TableRequest,
    current: Booking | None,
    waive: frozenset[Obstacle] = frozenset(),
) -> Fit | Obstacle:
    """Whether a request fits, leaving out its own holds and the booking that it would change."""
    stay = None
    if current and (request.starts, request.area) == (current.starts, current.area):
        stay = Fit(current.tables, current.ends) if request.party <= current.party else None
        if stay and (request.party == current.party or current.pinned):
            return stay
    query = query_for(uow.house, request, current)
    floor = await uow.floor(request.day, {request.guest, request.id, request.code})
    fit = await asyncio.to_thread(fit_on, floor, replace(query, waive=query.waive | waive), current)
    return stay if stay and isinstance(fit, Obstacle) else fit
