"""Staff make, change, move and cancel bookings. A guest with a chat account is told."""

import asyncio
from dataclasses import replace

from bot.chat import Reply
from bot.domain.booking import LIVE, Booking, Status
from bot.domain.floor import FOR_GUESTS, HOUSE_RULES, MINUTE, Ask, Fit, Obstacle
from bot.domain.wish import Wish, wish_of
from bot.services import book, fitting
from bot.services.desk import Desk
from bot.services.staff import stranding
from bot.services.staff.staff_fit import Instructions, Placed, place, staying
from bot.store import wishes
from bot.wording import notices, refusals
from bot.wording import staff as say

OTHER_TIMES = 4


async def add(desk: Desk, wish: Wish, given: Instructions) -> Booking | Reply:
    ask = replace(fitting.ask_for(desk.house, wish), tables=given.tables, minutes=given.minutes)
    if isinstance(placed := await place(desk, [ask], given.reason), Reply):
        if given.tables or await desk.fit(replace(ask, waive=HOUSE_RULES)) is not Obstacle.FULL:
            return placed
        await wishes.turn_away(desk.session, wish)
        floor = await desk.floor(wish.day)
        times = await asyncio.to_thread(floor.nearest, replace(ask, waive=FOR_GUESTS), OTHER_TIMES)
        return refusals.or_other_times(desk.voice, placed, sorted(times))
    made = await book.make(
        desk,
        wish,
        placed.fit,
        source="staff",
        pinned=bool(given.tables),
        staff_notes=given.staff_notes or "",
        why=placed.why,
    )
    await stranding.keep(desk, await stranding.among(desk, [made]))
    return made


async def change(desk: Desk, old: Booking, wish: Wish, given: Instructions) -> Booking | Reply:
    tables, minutes = given.tables or old.tables, given.minutes or old.minutes
    needs = wish.starts, wish.party, wish.area, minutes, tables
    refit = needs != (old.starts, old.party, old.area, old.minutes, old.tables)
    only_noted = not refit and wish == wish_of(old) and (old.pinned or not given.tables)
    if only_noted and given.staff_notes in (None, old.staff_notes):
        return say.unchanged(desk.voice, old)
    over = old.status not in LIVE and not only_noted  # staff may remark on a meal afterwards
    if over or (old.status is Status.SEATED and wish.starts != old.starts):
        return refusals.already(old)
    placed: Placed | Reply = Placed(Fit(old.tables, old.ends), given.reason)
    if refit:
        placed = await _place_again(desk, old, wish, given)
    if isinstance(placed, Reply):
        return placed
    pin, notes = bool(given.tables), given.staff_notes
    new = await book.amend(desk, old, wish, placed.fit, pin=pin, staff_notes=notes, why=placed.why)
    if refit and (wish.starts != old.starts or given.reason):
        await stranding.keep(desk, await stranding.among(desk, [new]))
    return new


async def edit(desk: Desk, old: Booking, wish: Wish, given: Instructions) -> Reply:
    new = await change(desk, old, wish, given)
    if isinstance(new, Reply):
        return new
    if told := new.sequence != old.sequence and is_expected(desk, new):
        await desk.tell(new.guest, notices.changed(desk.voice, old, new))
    return await stranding.make_way(desk, new, say.changed(desk.voice, old, new, told=told))


def is_expected(desk: Desk, booking: Booking) -> bool:
    """Whether to message the guest. A party at the table hears it from their waiter."""
    return bool(booking.guest) and booking.status is Status.CONFIRMED and booking.ends > desk.now


async def cancel(desk: Desk, booking: Booking, reason: str) -> Reply:
    if booking.status not in LIVE:
        return refusals.already(booking)
    cancelled = await book.cancel(desk, booking, by_guest=False, why=reason)
    if told := bool(booking.guest) and booking.ends > desk.now:
        await desk.tell(booking.guest, notices.cancelled(desk.voice, cancelled))
    return say.cancelled(desk.voice, cancelled, told=told)


async def _place_again(desk: Desk, old: Booking, wish: Wish, given: Instructions) -> Placed | Reply:
    ask = fitting.ask_for(desk.house, wish, old)
    ask = replace(ask, minutes=given.minutes or ask.minutes)
    ends = wish.starts + MINUTE * (ask.minutes or old.minutes)
    if old.status is Status.SEATED:
        there = staying(desk, replace(old, ends=ends))
        ask = replace(ask, starts=there.starts, minutes=there.minutes)
        ask = replace(ask, waive=ask.waive | {Obstacle.PACING, Obstacle.PAUSED})
    placed = await place(desk, _attempts(old, ask, given.tables), given.reason, {old.code})
    if isinstance(placed, Placed) and old.status is Status.SEATED:
        return replace(placed, fit=replace(placed.fit, ends=ends))
    return placed


def _attempts(old: Booking, ask: Ask, tables: tuple[str, ...]) -> list[Ask]:
    """The tables named, or else their own if they are seated or pinned, and then any."""
    if tables:
        return [replace(ask, tables=tables)]
    settled = (old.pinned or old.status is Status.SEATED) and ask.area == old.area
    return [replace(ask, tables=old.tables), ask] if settled else [ask]
