"""Closing and pausing days, shifts and tables, and deciding about the bookings in the way."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from bot.chat import Reply
from bot.domain.booking import Booking
from bot.domain.floor import Closure
from bot.domain.hours import Timetable, service_day, shifts_on
from bot.domain.sheet import Stranded
from bot.services import book
from bot.services.desk import Desk
from bot.services.staff import stranding
from bot.store import bookings, room, wishes
from bot.wording import closing as say
from bot.wording import notices
from bot.wording.sheet import cause


async def close(desk: Desk, closures: Sequence[Closure]) -> Reply:
    """No booking is cancelled here: staff are asked about those that no other table can take."""
    first, last = closures[0].day, closures[-1].day
    booked = await bookings.between(desk.session, first, last)
    before = {(booking.code, why) for booking, why in await stranding.causes(desk, booked)}
    for closure in closures:
        await room.close(desk.session, closure)
    if closures[0].kind == "paused":
        return say.paused(desk.voice, closures)
    now = await stranding.causes(desk, booked)
    moved, left = await stranding.reseat(desk, [s for s in now if (s[0].code, s[1]) not in before])
    await stranding.report(desk, left)
    await stranding.take_back_offers(desk)
    for entry in await wishes.waitlist(desk.session):
        if _covers(desk, closures, entry.day, entry.starts, ()):
            await desk.tell(entry.guest, notices.closed_while_waiting(desk.voice, entry))
    question = await ask(desk, first, last)
    seated = [b for b in await bookings.seated(desk.session) if _is_shut_in(desk, b, closures)]
    return say.closed(desk.voice, closures, seated, moved, question)


async def reopen(desk: Desk, wanted: Sequence[Closure]) -> Reply:
    first, last = wanted[0].day, wanted[-1].day
    lifted = []
    for want in wanted:
        shut = await room.closures(desk.session, want.day, want.day)
        for closure in _lifted_by(want, [c for c in shut if c.kind == want.kind]):
            await room.reopen(desk.session, closure)
            if want.shift and not closure.shift:  # the rest of the day stays as it was
                for name in {s.name for s in shifts_on(desk.house, want.day)} - {want.shift}:
                    await room.close(desk.session, replace(closure, shift=name))
            lifted.append(closure)
            desk.freed.add(want.day)
    still = await room.closures(desk.session, first, last)
    return say.reopened(desk.voice, wanted, bool(lifted), still)


async def ask(desk: Desk, first: date, last: date) -> Reply | None:
    """What to do about those stranded on some days, if there are any."""
    stranded = await _stranded(desk, first, last)
    about = f"{first} {last} {stranding.token(stranded)}"
    return say.what_now(desk.voice, stranded, about) if stranded else None


async def decide(desk: Desk, first: date, last: date, token: str, *, keep: bool) -> Reply:
    stranded = await _stranded(desk, first, last)
    if token != stranding.token(stranded):
        return say.out_of_date(await ask(desk, first, last))
    if keep:
        await stranding.keep(desk, stranded)
        return say.kept(stranded)
    for booking, why in stranded:
        cancelled = await book.cancel(desk, booking, by_guest=False, why=cause(why))
        await desk.tell(booking.guest, notices.called_off(desk.voice, cancelled))
    return say.called_off(desk.voice, [booking for booking, _ in stranded])


async def _stranded(desk: Desk, first: date, last: date) -> Stranded:
    return await stranding.among(desk, await bookings.between(desk.session, first, last))


def _is_shut_in(desk: Desk, seated: Booking, closures: Sequence[Closure]) -> bool:
    """Whether closures cover the table that a party is at, now or when its meal began."""
    moments = (seated.day, seated.starts), (service_day(desk.house, desk.now), desk.now)
    return any(_covers(desk, closures, day, at, seated.tables) for day, at in moments)


def _covers(
    desk: Desk, closures: Sequence[Closure], day: date, at: datetime, tables: Sequence[str]
) -> bool:
    shift = Timetable(desk.house, day).shift_near(at)
    shifts = "", shift.name if shift else ""
    return any(c.day == day and c.shift in shifts and c.table in ("", *tables) for c in closures)


def _lifted_by(want: Closure, shut: Sequence[Closure]) -> list[Closure]:
    """Opening a day leaves its broken table closed, unless that is all there is to open."""
    overlapping = [c for c in shut if not want.shift or c.shift in ("", want.shift)]
    same_tables = [c for c in overlapping if c.table == want.table]
    return same_tables if same_tables or want.table else overlapping
