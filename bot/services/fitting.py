"""Whether a guest's wish fits, and what a booking keeps when its guest changes it."""

import asyncio
from dataclasses import replace

from bot.domain.booking import Booking
from bot.domain.floor import Ask, Fit, Floor, Obstacle
from bot.domain.hours import Timetable
from bot.domain.house import House
from bot.domain.wish import Wish
from bot.services.desk import Desk


def chosen_length(house: House, booking: Booking | None) -> int | None:
    """A length that staff chose outlives other changes. The usual one follows the party."""
    if booking is None:
        return None
    shift = Timetable(house, booking.day).shift_near(booking.starts)
    return None if shift and booking.minutes == shift.turn(booking.party) else booking.minutes


def ask_for(house: House, wish: Wish, current: Booking | None = None) -> Ask:
    """What to ask of the floor. A rule doesn't undo the part of a booking that stays the same."""
    ask = Ask(day=wish.day, starts=wish.starts, party=wish.party, area=wish.area)
    if current is None:
        return ask
    ask = replace(ask, prefer=current.tables, minutes=chosen_length(house, current))
    if wish.starts != current.starts:
        return ask
    waive = frozenset({Obstacle.PAST, Obstacle.NOTICE, Obstacle.HORIZON, Obstacle.HOURS})
    if wish.party > current.party:
        return replace(ask, waive=waive)
    waive |= {Obstacle.PAUSED, Obstacle.PACING, Obstacle.PARTY}
    return replace(ask, waive=waive, minutes=current.minutes)


def fit_on(floor: Floor, ask: Ask, current: Booking | None) -> Fit | Obstacle:
    """A pinned booking keeps its tables if it can, and otherwise takes any."""
    pinned = current.tables if current and current.pinned and current.area == ask.area else ()
    if pinned and isinstance(fit := floor.fit(replace(ask, tables=pinned)), Fit):
        return fit
    return floor.fit(ask)


async def fit_wish(
    desk: Desk, wish: Wish, current: Booking | None, waive: frozenset[Obstacle] = frozenset()
) -> Fit | Obstacle:
    """Whether a wish fits, leaving out its own holds and the booking that it would change."""
    stay = None
    if current and (wish.starts, wish.area) == (current.starts, current.area):
        stay = Fit(current.tables, current.ends) if wish.party <= current.party else None
        if stay and (wish.party == current.party or current.pinned):
            return stay
    ask = ask_for(desk.house, wish, current)
    floor = await desk.floor(wish.day, {wish.guest, wish.id, wish.code})
    fit = await asyncio.to_thread(fit_on, floor, replace(ask, waive=ask.waive | waive), current)
    return stay if stay and isinstance(fit, Obstacle) else fit
