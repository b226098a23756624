"""Finding a table on staff's behalf. They may set a house rule aside, but never share a table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime

from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import HOUSE_RULES, MINUTE, OVERRUN, Ask, Fit, Obstacle
from bot.domain.hours import service_day
from bot.domain.wish import Wish
from bot.services.desk import Desk
from bot.store import bookings
from bot.wording import refusals

# These only send a guest to staff, so staff need give no reason for them.
FOR_GUESTS = frozenset({Obstacle.NOTICE, Obstacle.PARTY})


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
    return refusals.full(desk.voice, ask, await in_the_way(desk, ask, without))


async def in_the_way(desk: Desk, ask: Ask, without: Collection[str]) -> list[Booking]:
    """Who has the tables asked for or, with none named, who is seated past their time."""
    ends = ask.starts + MINUTE * (ask.minutes or 1)
    return [
        booking
        for booking in await bookings.at_table(desk.session, ask.starts, ends)
        if booking.code not in without
        and ask.starts < max(booking.ends, desk.now + OVERRUN)
        and (set(ask.tables) & set(booking.tables) if ask.tables else booking.ends <= desk.now)
    ]


def staying(desk: Desk, booking: Booking) -> Ask:
    """A booking at its own time and tables. A seated party is there now, early or late."""
    starts, ends = booking.starts, booking.ends
    if booking.status is Status.SEATED and is_running(desk, booking):
        starts, ends = min(starts, desk.now), max(ends, desk.now + MINUTE)
    return Ask(
        day=booking.day,
        starts=starts,
        party=booking.party,
        area=booking.area,
        minutes=_minutes(starts, ends),
        tables=booking.tables,
        waive=HOUSE_RULES,
    )


def is_running(desk: Desk, booking: Booking) -> bool:
    """Whether a booking belongs to today's service."""
    return service_day(desk.house, desk.now) <= booking.day <= desk.voice.today or (
        booking.starts <= desk.now < booking.ends
    )


def wish_of(booking: Booking) -> Wish:
    """A booking's terms, to be changed."""
    terms = {field.name for field in fields(Wish)} - {"id"}
    return Wish(id=booking.code, **{term: getattr(booking, term) for term in terms})


def _minutes(starts: datetime, ends: datetime) -> int:
    return -((starts - ends) // MINUTE)
