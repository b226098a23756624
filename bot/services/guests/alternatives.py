"""What to offer when a request can't be met: the nearest times and days, then the waitlist."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice

from bot.domain.dialogue_state import Draft
from bot.domain.floor import FitQuery, Obstacle
from bot.domain.hours import DAY, local, moment_on, seatings, shifts_on
from bot.messages import Reply
from bot.services import fitting
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings
from bot.wording import choice_text

TIMES, DAYS, DAYS_SEARCHED, COMING_DAYS = 4, 3, 8, 7
USUAL_PARTY = 2  # times are listed for two until the guest says how many; nothing is booked so
CROWDED = {Obstacle.FULL, Obstacle.PACING, Obstacle.RESERVED, Obstacle.PAUSED}


def party_of(uow: UnitOfWork, draft: Draft) -> int:
    return draft.party or min(USUAL_PARTY, uow.house.venue.max_party)


async def free_times(uow: UnitOfWork, draft: Draft, day: date) -> list[datetime]:
    floor = await uow.floor(day, {uow.guest, draft.code})
    party, minutes = party_of(uow, draft), await _length(uow, draft)
    return await asyncio.to_thread(floor.free_times, day, party, draft.area, minutes)


def which_day(uow: UnitOfWork, draft: Draft) -> Reply:
    """It offers the next days that still have a seating."""
    first = draft.days_from or uow.fmt.today
    days = (day for day in _open_days(uow, uow.fmt.today - DAY) if day >= first)
    to_come = (d for d in days if any(s.starts > uow.now for s in seatings(uow.house, d)))
    shown = list(islice(to_come, COMING_DAYS))
    return choice_text.which_day(uow.reply_fmt, draft, shown, later=next(to_come, None))


async def other_days(uow: UnitOfWork, draft: Draft, day: date) -> list[date]:
    """Open days around one, on which this party has a time to choose."""
    found = []
    for other in islice(_open_days(uow, day), DAYS_SEARCHED):
        too_many = (draft.party or 0) > uow.house.venue.max_party
        if too_many or await free_times(uow, draft, other):
            found.append(other)
        if len(found) == DAYS:
            break
    return sorted(found)


async def instead_of(uow: UnitOfWork, draft: Draft, query: FitQuery, obstacle: Obstacle) -> Reply:
    own = {uow.guest, draft.code}
    waive = frozenset({Obstacle.PARTY}) & query.waive
    query = replace(query, waive=waive, minutes=await _length(uow, draft), prefer=())
    floor = await uow.floor(query.day, own)
    times = await asyncio.to_thread(floor.nearest, query, TIMES)
    elsewhere: list[tuple[date, datetime]] = []
    if obstacle in (*CROWDED, Obstacle.PAST) or not times:
        days = list(islice(_open_days(uow, query.day), DAYS_SEARCHED))
        if obstacle is Obstacle.PAST:  # "Saturday", said late on a Saturday, may mean the next
            week_on = [day for day in days if day.weekday() == query.day.weekday()]
            days = week_on if times else list(dict.fromkeys(week_on + days))
        for day in days:
            if starts := moment_on(uow.house, day, local(uow.house, query.starts).time()):
                other = await uow.floor(day, own)
                moved = replace(query, day=day, starts=starts)
                elsewhere += [(day, t) for t in await asyncio.to_thread(other.nearest, moved, 1)]
            if len(elsewhere) == DAYS:
                break
    any_area = bool(query.area) and not isinstance(
        await asyncio.to_thread(floor.fit, replace(query, area="")), Obstacle
    )
    return choice_text.alternatives(
        uow.reply_fmt,
        draft,
        query,
        obstacle,
        sorted(times),
        sorted(elsewhere),
        any_area=any_area,
        waitlist=obstacle in CROWDED and draft.party is not None and draft.can_wait,
    )


async def _length(uow: UnitOfWork, draft: Draft) -> int | None:
    current = await bookings.get(uow.session, draft.code) if draft.code else None
    return fitting.chosen_length(uow.house, current)


def _open_days(uow: UnitOfWork, around: date) -> Iterator[date]:
    """Bookable days with a service, nearest first and later before earlier."""
    today = uow.fmt.today
    days = (today + timedelta(days=n) for n in range(uow.house.venue.days_ahead + 1))
    nearest = sorted(days, key=lambda day: (abs(day - around), day < around))
    return (day for day in nearest if day != around and shifts_on(uow.house, day))
