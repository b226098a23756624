"""What to offer when a wish can't be met: the nearest times and days, then the waitlist."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice

from bot.chat import Reply
from bot.domain.floor import Ask, Obstacle
from bot.domain.hours import DAY, local, moment_on, seatings, shifts_on
from bot.domain.talk import Draft
from bot.services import fitting
from bot.services.desk import Desk
from bot.store import bookings
from bot.wording import choices as say

TIMES, DAYS, DAYS_SEARCHED, COMING_DAYS = 4, 3, 8, 7
USUAL_PARTY = 2  # times are listed for two until the guest says how many; nothing is booked so
CROWDED = {Obstacle.FULL, Obstacle.PACING, Obstacle.RESERVED, Obstacle.PAUSED}


def party_of(desk: Desk, draft: Draft) -> int:
    return draft.party or min(USUAL_PARTY, desk.house.venue.max_party)


async def free_times(desk: Desk, draft: Draft, day: date) -> list[datetime]:
    floor = await desk.floor(day, {desk.guest, draft.code})
    party, minutes = party_of(desk, draft), await _length(desk, draft)
    return await asyncio.to_thread(floor.free_times, day, party, draft.area, minutes)


def coming_days(desk: Desk) -> list[date]:
    """The next days that still have a seating."""
    days = _open_days(desk, desk.voice.today - DAY)
    to_come = (d for d in days if any(s.starts > desk.now for s in seatings(desk.house, d)))
    return list(islice(to_come, COMING_DAYS))


async def other_days(desk: Desk, draft: Draft, day: date) -> list[date]:
    """Open days around one, on which this party has a time to choose."""
    found = []
    for other in islice(_open_days(desk, day), DAYS_SEARCHED):
        too_many = (draft.party or 0) > desk.house.venue.max_party
        if too_many or await free_times(desk, draft, other):
            found.append(other)
        if len(found) == DAYS:
            break
    return sorted(found)


async def instead_of(desk: Desk, draft: Draft, ask: Ask, obstacle: Obstacle) -> Reply:
    own = {desk.guest, draft.code}
    waive = frozenset({Obstacle.PARTY}) & ask.waive
    ask = replace(ask, waive=waive, minutes=await _length(desk, draft), prefer=())
    floor = await desk.floor(ask.day, own)
    times = await asyncio.to_thread(floor.nearest, ask, TIMES)
    elsewhere: list[tuple[date, datetime]] = []
    if obstacle in CROWDED or not times:
        for day in islice(_open_days(desk, ask.day), DAYS_SEARCHED):
            if starts := moment_on(desk.house, day, local(desk.house, ask.starts).time()):
                other = await desk.floor(day, own)
                moved = replace(ask, day=day, starts=starts)
                elsewhere += [(day, t) for t in await asyncio.to_thread(other.nearest, moved, 1)]
            if len(elsewhere) == DAYS:
                break
    any_area = bool(ask.area) and not isinstance(
        await asyncio.to_thread(floor.fit, replace(ask, area="")), Obstacle
    )
    return say.alternatives(
        desk.reply_voice,
        draft,
        ask,
        obstacle,
        sorted(times),
        sorted(elsewhere),
        any_area=any_area,
        waitlist=obstacle in CROWDED and draft.party is not None and not draft.for_caller,
    )


async def _length(desk: Desk, draft: Draft) -> int | None:
    current = await bookings.get(desk.session, draft.code) if draft.code else None
    return fitting.chosen_length(desk.house, current)


def _open_days(desk: Desk, around: date) -> Iterator[date]:
    """Bookable days with a service, nearest first and later before earlier."""
    today = desk.voice.today
    days = (today + timedelta(days=n) for n in range(desk.house.venue.days_ahead + 1))
    nearest = sorted(days, key=lambda day: (abs(day - around), day < around))
    return (day for day in nearest if day != around and shifts_on(desk.house, day))
