"""Closing and pausing days, shifts and tables, and deciding about the bookings in the way."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from bot.domain.booking import Booking
from bot.domain.floor import Closure
from bot.domain.hours import Timetable, service_day, shifts_on
from bot.domain.sheet import Stranded
from bot.messages import Reply
from bot.services import book
from bot.services.staff import stranding
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, room, table_requests
from bot.wording import closing_text, notices
from bot.wording.sheet_text import cause


async def close(uow: UnitOfWork, closures: Sequence[Closure]) -> Reply:
    """No booking is cancelled here: staff are asked about those that no other table can take."""
    first, last = closures[0].day, closures[-1].day
    booked = await bookings.between(uow.session, first, last)
    before = {(booking.code, why) for booking, why in await stranding.causes(uow, booked)}
    for closure in closures:
        await room.close(uow.session, closure)
    if closures[0].kind == "paused":
        return closing_text.paused(uow.fmt, closures)
    now = await stranding.causes(uow, booked)
    moved, left = await stranding.reseat(uow, [s for s in now if (s[0].code, s[1]) not in before])
    await stranding.report(uow, left)
    await stranding.take_back_offers(uow)
    for entry in await table_requests.waitlist(uow.session):
        if _covers(uow, closures, entry.day, entry.starts, ()):
            await uow.tell(entry.guest, notices.closed_while_waiting(uow.fmt, entry))
    question = await ask(uow, first, last)
    seated = [b for b in await bookings.seated(uow.session) if _is_shut_in(uow, b, closures)]
    return closing_text.closed(uow.fmt, closures, seated, moved, question)


async def reopen(uow: UnitOfWork, wanted: Sequence[Closure]) -> Reply:
    first, last = wanted[0].day, wanted[-1].day
    lifted = []
    for want in wanted:
        shut = await room.closures(uow.session, want.day, want.day)
        for closure in _lifted_by(want, [c for c in shut if c.kind == want.kind]):
            await room.reopen(uow.session, closure)
            if want.shift and not closure.shift:  # the rest of the day stays as it was
                for name in {s.name for s in shifts_on(uow.house, want.day)} - {want.shift}:
                    await room.close(uow.session, replace(closure, shift=name))
            lifted.append(closure)
            uow.freed.add(want.day)
    still = await room.closures(uow.session, first, last)
    return closing_text.reopened(uow.fmt, wanted, bool(lifted), still)


async def ask(uow: UnitOfWork, first: date, last: date) -> Reply | None:
    """What to do about those stranded on some days, if there are any."""
    stranded = await _stranded(uow, first, last)
    about = f"{first} {last} {stranding.token(stranded)}"
    return closing_text.what_now(uow.fmt, stranded, about) if stranded else None


async def decide(uow: UnitOfWork, first: date, last: date, token: str, *, keep: bool) -> Reply:
    stranded = await _stranded(uow, first, last)
    if token != stranding.token(stranded):
        return closing_text.out_of_date(await ask(uow, first, last))
    if keep:
        await stranding.keep(uow, stranded)
        return closing_text.kept(stranded)
    for booking, why in stranded:
        cancelled = await book.cancel(uow, booking, by_guest=False, why=cause(why))
        await uow.tell(booking.guest, notices.called_off(uow.fmt, cancelled))
    return closing_text.called_off(uow.fmt, [booking for booking, _ in stranded])


async def _stranded(uow: UnitOfWork, first: date, last: date) -> Stranded:
    return await stranding.among(uow, await bookings.between(uow.session, first, last))


def _is_shut_in(uow: UnitOfWork, seated: Booking, closures: Sequence[Closure]) -> bool:
    """Whether closures cover the table that a party is at, now or when its meal began."""
    moments = (seated.day, seated.starts), (service_day(uow.house, uow.now), uow.now)
    return any(_covers(uow, closures, day, at, seated.tables) for day, at in moments)


def _covers(
    uow: UnitOfWork, closures: Sequence[Closure], day: date, at: datetime, tables: Sequence[str]
) -> bool:
    shift = Timetable(uow.house, day).shift_near(at)
    shifts = "", shift.name if shift else ""
    return any(c.day == day and c.shift in shifts and c.table in ("", *tables) for c in closures)


def _lifted_by(want: Closure, shut: Sequence[Closure]) -> list[Closure]:
    """Opening a day leaves its broken table closed, unless that is all there is to open."""
    overlapping = [c for c in shut if not want.shift or c.shift in ("", want.shift)]
    same_tables = [c for c in overlapping if c.table == want.table]
    return same_tables if same_tables or want.table else overlapping
