"""Finding a table on staff's behalf. They may set a house rule aside, but never share a table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.chat import Reply
from bot.domain.booking import Booking
from bot.domain.floor import FOR_GUESTS, HOUSE_RULES, MINUTE, Ask, Fit, Obstacle
from bot.services.desk import Desk, sitting_of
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
    desk: Desk, asks: Sequence[Ask], reason: str, without: Collection[str] = ()
) -> Placed | Reply:
    """The first of `asks` that has a table, or the refusal to show."""
    for ask in asks:
        ask = replace(ask, waive=ask.waive | FOR_GUESTS)
        if ask.tables:
            ask = replace(ask, waive=ask.waive | {Obstacle.RESERVED})
        broken = []
        while isinstance(fit := await desk.fit(ask, without), Obstacle) and fit in HOUSE_RULES:
            broken.append(fit)
            # Preferred tables would now be kept even if they were too small.
            prefer = () if fit is Obstacle.RESERVED else ask.prefer
            ask = replace(ask, waive=ask.waive | {fit}, prefer=prefer)
        if isinstance(fit, Fit):
            if broken and not reason:
                return refusals.needs_reason(desk.voice, ask, broken)
            return Placed(fit, refusals.overridden(broken, reason))
    if fit is Obstacle.SIZE:
        return refusals.too_small(ask)
    return refusals.full(desk.voice, ask, await in_the_way(desk, asks[0], without))


async def in_the_way(desk: Desk, ask: Ask, without: Collection[str]) -> list[Booking]:
    """Who has the tables asked for or, with none named, who is seated past their time."""
    gap = MINUTE * desk.house.rules.gap_minutes
    starts, ends = ask.starts - gap, ask.starts + MINUTE * (ask.minutes or 1) + gap
    return [
        booking
        for booking in await bookings.at_table(desk.session, starts, ends)
        if booking.code not in without
        and starts < sitting_of(booking).span(desk.now)[1]
        and (set(ask.tables) & set(booking.tables) if ask.tables else booking.leaves <= desk.now)
    ]


def staying(desk: Desk, booking: Booking) -> Ask:
    """A booking at its own time and tables. A seated party is there now, early or late."""
    starts, ends = booking.starts, booking.ends
    if booking.is_at_table:
        now = desk.now.replace(second=0, microsecond=0)
        starts, ends = min(starts, now), max(ends, now + MINUTE)
    return Ask(
        day=booking.day,
        starts=starts,
        party=booking.party,
        area=booking.area,
        minutes=_minutes(starts, ends),
        tables=booking.tables,
        waive=HOUSE_RULES,
    )


def elsewhere(ask: Ask) -> Ask:
    """Any table that is on sale. One that is kept for walk-ins is for staff to give."""
    return replace(ask, tables=(), waive=ask.waive - {Obstacle.RESERVED})


def _minutes(starts: datetime, ends: datetime) -> int:
    return -((starts - ends) // MINUTE)
