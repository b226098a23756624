"""Staff make, change, move and cancel bookings. A guest with a chat account is told."""

import asyncio
from dataclasses import replace

from bot.chat import Reply
from bot.domain.booking import LIVE, Booking, Status
from bot.domain.floor import HOUSE_RULES, MINUTE, Ask, Fit, Obstacle
from bot.domain.hours import Timetable
from bot.domain.wish import Wish
from bot.services import book
from bot.services.desk import Desk
from bot.services.staff import stranding
from bot.services.staff.staff_fit import FOR_GUESTS, Placed, place, staying, wish_of
from bot.store import wishes
from bot.wording import notices, refusals
from bot.wording import staff as say

Tables = tuple[str, ...]
OTHER_TIMES = 4


async def add(
    desk: Desk, wish: Wish, tables: Tables, minutes: int | None, reason: str
) -> Booking | Reply:
    ask = replace(book.ask_for(wish), tables=tables, minutes=minutes)
    if isinstance(placed := await place(desk, [ask], reason), Reply):
        if tables or await desk.fit(replace(ask, waive=HOUSE_RULES)) is not Obstacle.FULL:
            return placed
        await wishes.turn_away(desk.session, wish)
        floor = await desk.floor(wish.day)
        times = await asyncio.to_thread(floor.nearest, replace(ask, waive=FOR_GUESTS), OTHER_TIMES)
        return refusals.or_other_times(desk.voice, placed, sorted(times))
    made = await book.make(
        desk, wish, placed.fit, source="staff", pinned=bool(tables), why=placed.why
    )
    await stranding.keep(desk, await stranding.among(desk, [made]))
    return made


async def change(
    desk: Desk, old: Booking, wish: Wish, tables: Tables, minutes: int | None, reason: str
) -> Booking | Reply:
    if old.status not in LIVE or (old.status is Status.SEATED and wish.starts != old.starts):
        return refusals.already(old)
    needs = wish.starts, wish.party, wish.area, minutes or old.minutes, tables or old.tables
    placed: Placed | Reply = Placed(Fit(old.tables, old.ends), reason)
    if refit := needs != (old.starts, old.party, old.area, old.minutes, old.tables):
        placed = await _place_again(desk, old, wish, tables, minutes, reason)
    elif wish == wish_of(old) and (old.pinned or not tables):
        return say.unchanged(desk.voice, old)
    if isinstance(placed, Reply):
        return placed
    new = await book.amend(desk, old, wish, placed.fit, pin=bool(tables), why=placed.why)
    if refit and (wish.starts != old.starts or reason):
        await stranding.keep(desk, await stranding.among(desk, [new]))
    return new


async def edit(
    desk: Desk, old: Booking, wish: Wish, tables: Tables, minutes: int | None, reason: str
) -> Reply:
    new = await change(desk, old, wish, tables, minutes, reason)
    if isinstance(new, Reply):
        return new
    # A party at the table hears it from their waiter.
    if told := bool(new.guest) and new.status is Status.CONFIRMED and new.ends > desk.now:
        await desk.tell(new.guest, notices.changed(desk.voice, old, new))
    return say.changed(desk.voice, old, new, told=told)


async def cancel(desk: Desk, booking: Booking, reason: str) -> Reply:
    if booking.status not in LIVE:
        return refusals.already(booking)
    cancelled = await book.cancel(desk, booking, by_guest=False, why=reason)
    if told := bool(booking.guest) and booking.ends > desk.now:
        await desk.tell(booking.guest, notices.cancelled(desk.voice, cancelled))
    return say.cancelled(desk.voice, cancelled, told=told)


async def _place_again(
    desk: Desk, old: Booking, wish: Wish, tables: Tables, minutes: int | None, reason: str
) -> Placed | Reply:
    shift = Timetable(desk.house, old.day).shift_near(old.starts)
    if not (shift and old.minutes == shift.turn(old.party)):
        minutes = minutes or old.minutes  # a length that staff chose outlives other changes
    ask = book.ask_for(wish, old)
    ask = replace(ask, minutes=minutes or ask.minutes)
    ends = wish.starts + MINUTE * (ask.minutes or old.minutes)
    if old.status is Status.SEATED:
        there = staying(desk, replace(old, ends=ends))
        ask = replace(ask, starts=there.starts, minutes=there.minutes)
        ask = replace(ask, waive=ask.waive | {Obstacle.PACING, Obstacle.PAUSED})
    placed = await place(desk, _attempts(old, ask, tables), reason, {old.code})
    if isinstance(placed, Placed) and old.status is Status.SEATED:
        return replace(placed, fit=replace(placed.fit, ends=ends))
    return placed


def _attempts(old: Booking, ask: Ask, tables: Tables) -> list[Ask]:
    """The tables named, or else their own if they are seated or pinned, and then any."""
    if tables:
        return [replace(ask, tables=tables)]
    settled = (old.pinned or old.status is Status.SEATED) and ask.area == old.area
    return [replace(ask, tables=old.tables), ask] if settled else [ask]
