"""Finding a table on staff's behalf. They may set a house rule aside, but never share a table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.domain.booking import Booking
from bot.domain.floor import FOR_GUESTS, HOUSE_RULES, MINUTE, Fit, FitQuery, Obstacle
from bot.messages import Reply
from bot.services.unit_of_work import UnitOfWork, sitting_of
from bot.store import bookings
from bot.wording import refusals


@dataclass(frozen=True)
class Instructions:
    """What staff can say of a booking that a guest can't."""

    tables: tuple[str, ...] = ()
    minutes: int | None = None
    reason: str = ""
    staff_notes: str | None = None  # all of them, or None to leave them as they are


@dataclass(frozen=True)
class Placed:
    fit: Fit
    why: str  # for the history: the rules that were set aside, and the reason


async def place(
    uow: UnitOfWork, queries: Sequence[FitQuery], reason: str, without: Collection[str] = ()
) -> Placed | Reply:
    """The first of `asks` that has a table, or the refusal to show."""
    for query in queries:
        query = replace(query, waive=query.waive | FOR_GUESTS)
        if query.tables:
            query = replace(query, waive=query.waive | {Obstacle.RESERVED})
        broken = []
        while isinstance(fit := await uow.fit(query, without), Obstacle) and fit in HOUSE_RULES:
            broken.append(fit)
            # Preferred tables would now be kept even if they were too small.
            prefer = () if fit is Obstacle.RESERVED else query.prefer
            query = replace(query, waive=query.waive | {fit}, prefer=prefer)
        if isinstance(fit, Fit):
            if broken and not reason:
                return refusals.needs_reason(uow.fmt, query, broken)
            return Placed(fit, refusals.overridden(broken, reason))
    if fit is Obstacle.SIZE:
        return refusals.too_small(query)
    return refusals.full(uow.fmt, query, await in_the_way(uow, queries[0], without))


async def in_the_way(uow: UnitOfWork, query: FitQuery, without: Collection[str]) -> list[Booking]:
    """Who has the tables asked for or, with none named, who is seated past their time."""
    gap = MINUTE * uow.house.rules.gap_minutes
    starts, ends = query.starts - gap, query.starts + MINUTE * (query.minutes or 1) + gap
    return [
        booking
        for booking in await bookings.at_table(uow.session, starts, ends)
        if booking.code not in without
        and starts < sitting_of(booking).span(uow.now)[1]
        and (set(query.tables) & set(booking.tables) if query.tables else booking.leaves <= uow.now)
    ]


def staying(uow: UnitOfWork, booking: Booking) -> FitQuery:
    """A booking at its own time and tables. A seated party is there now, early or late."""
    starts, ends = booking.starts, booking.ends
    if booking.is_at_table:
        now = uow.now.replace(second=0, microsecond=0)
        starts, ends = min(starts, now), max(ends, now + MINUTE)
    return FitQuery(
        day=booking.day,
        starts=starts,
        party=booking.party,
        area=booking.area,
        minutes=_minutes(starts, ends),
        tables=booking.tables,
        waive=HOUSE_RULES,
    )


def elsewhere(query: FitQuery) -> FitQuery:
    """Any table that is on sale. One that is kept for walk-ins is for staff to give."""
    return replace(query, tables=(), waive=query.waive - {Obstacle.RESERVED})


def _minutes(starts: datetime, ends: datetime) -> int:
    return -((starts - ends) // MINUTE)
