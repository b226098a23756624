"""Writing in the book. Every route in ends here, with a `Fit` found in the same transaction."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from bot.domain.booking import Action, Booking, Status
from bot.domain.deadlines import reminder_time
from bot.domain.floor import Fit
from bot.domain.ids import new_code
from bot.domain.notes import with_note
from bot.domain.table_request import TableRequest, request_of
from bot.services import pending_requests, seating
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, outbox, room, table_requests
from bot.wording import feed

AnyRequest = TypeVar("AnyRequest", bound=TableRequest)

GRACE = timedelta(minutes=15)  # until then, a party that is held up may simply come later


async def make(
    uow: UnitOfWork,
    request: TableRequest,
    fit: Fit,
    *,
    source: str = "chat",
    pinned: bool = False,
    staff_notes: str = "",
    why: str = "",
) -> Booking:
    booking = Booking(
        code=await _unused_code(uow),
        guest=request.guest,
        name=request.name,
        phone=request.phone,
        notes=request.notes,
        staff_notes=staff_notes,
        **seating.slot_of(request, fit),
        pinned=pinned,
        source=source,
        made_at=uow.now,
        remind_at=reminder_time(uow.house, request.starts, uow.now) if request.guest else None,
    )
    await seating.reseat_others(uow, fit)
    await bookings.add(uow.session, [booking])
    await uow.record(booking.code, Action.BOOKED, feed.history(uow.fmt, None, booking, why))
    await table_requests.win_back(uow.session, request)
    await uow.report(feed.booked(uow.fmt, booking), booking)
    return booking


async def amend(
    uow: UnitOfWork,
    old: Booking,
    request: TableRequest,
    fit: Fit,
    *,
    pin: bool = False,
    staff_notes: str | None = None,
    why: str = "",
) -> Booking:
    new = replace(
        old,
        name=request.name,
        phone=request.phone,
        notes=request.notes,
        **seating.slot_of(request, fit),
        pinned=pin or (old.pinned and fit.tables == old.tables),
    )
    if new != old:  # staff's notes are no change that a guest hears of
        new = replace(
            new,
            sequence=old.sequence + 1,
            reconfirmed=old.reconfirmed and request.day == old.day,
            remind_at=await _next_reminder(uow, old, request),
        )
    if staff_notes is not None:
        new = replace(new, staff_notes=staff_notes)
    if new == old:
        return old
    await seating.reseat_others(uow, fit)
    await bookings.put(uow.session, new)
    if replace(old, **seating.slot_of(request, fit)) != old:
        await _free(uow, old)
    await uow.record(old.code, Action.CHANGED, feed.history(uow.fmt, old, new, why))
    await table_requests.win_back(uow.session, request)
    await uow.report(feed.changed(uow.fmt, old, new, why), new)
    await pending_requests.follow(uow, old, new, granted=request.id)
    return new


async def amend_for_guest(
    uow: UnitOfWork, old: Booking, request: TableRequest, fit: Fit
) -> Booking:
    """Giving up a table at short notice is a late cancellation, even for another day's."""
    overdue = uow.now > old.starts + GRACE and request.starts != old.starts
    late = _is_late(uow, old) and (overdue or request.day != old.day)
    if not late or await _kept_waiting(uow, old):
        return await amend(uow, old, request, fit)
    # The booking keeps its code, so the evening that it left gets a row of its own.
    left = replace(_cancelled(old, late=True), code=await _unused_code(uow))
    await bookings.add(uow.session, [left])
    await uow.record(left.code, Action.CANCELLED_LATE, f"moved, as {old.code}")
    return await amend(uow, old, request, fit, why=f"counts as a late cancellation, {left.code}")


async def add_notes(uow: UnitOfWork, old: Booking, notes: str) -> Booking:
    if (notes := with_note(old.notes, notes)) == old.notes:
        return old
    return await amend(uow, old, replace(request_of(old), notes=notes), Fit(old.tables, old.ends))


async def keep_notes(uow: UnitOfWork, request: AnyRequest) -> AnyRequest:
    """What a guest needs goes on their booking now, whether or not the change is ever granted."""
    old = await bookings.get(uow.session, request.code) if request.code else None
    return (
        replace(request, notes=(await add_notes(uow, old, request.notes)).notes) if old else request
    )


async def cancel(
    uow: UnitOfWork, booking: Booking, *, by_guest: bool = True, why: str = ""
) -> Booking:
    cancelled = _cancelled(booking, late=by_guest and _is_late(uow, booking))
    await bookings.put(uow.session, cancelled)
    action = Action.CANCELLED_LATE if cancelled.cancelled_late else Action.CANCELLED
    await uow.record(booking.code, action, why)
    await uow.report(feed.cancelled(uow.fmt, cancelled), cancelled)
    await _close(uow, booking, cancelled)
    return cancelled


async def restore(uow: UnitOfWork, cancelled: Booking, status: Status) -> Booking:
    remind_at = reminder_time(uow.house, cancelled.starts, uow.now) if cancelled.guest else None
    booking = replace(
        cancelled,
        status=status,
        cancelled_late=False,
        sequence=cancelled.sequence + 1,
        remind_at=remind_at,
    )
    await bookings.put(uow.session, booking)
    await uow.record(booking.code, Action.RESTORED)
    await uow.report(feed.restored(uow.fmt, booking), booking)
    return booking


async def mark(uow: UnitOfWork, booking: Booking, status: Status) -> Booking:
    """The party has sat down, left, or failed to come."""
    marked = replace(booking, status=status)
    if status is Status.SEATED:
        marked = replace(marked, seated_at=uow.now.replace(second=0, microsecond=0))
    await bookings.put(uow.session, marked)
    await uow.record(booking.code, Action[status.name])
    await _close(uow, booking, marked)
    return marked


def _is_late(uow: UnitOfWork, booking: Booking) -> bool:
    return booking.starts - uow.now < timedelta(hours=uow.house.rules.late_cancel_hours)


async def _kept_waiting(uow: UnitOfWork, booking: Booking) -> bool:
    """Whether its time has come and someone else is still at its table."""
    taken = {table for other in await bookings.seated(uow.session) for table in other.tables}
    return booking.starts <= uow.now and not taken.isdisjoint(booking.tables)


def _cancelled(booking: Booking, *, late: bool) -> Booking:
    return replace(
        booking,
        status=Status.CANCELLED,
        cancelled_late=late,
        sequence=booking.sequence + 1,
        remind_at=None,
    )


async def _close(uow: UnitOfWork, old: Booking, new: Booking) -> None:
    """The party is no longer expected, so nothing that was pending on its booking applies."""
    await outbox.recall(uow.session, outbox.reminder_topic(old.code))
    await pending_requests.follow(uow, old, new)
    if new.status is not Status.SEATED:
        await _free(uow, old)
    if old.guest:  # a limit on their bookings may have been all that kept them waiting
        uow.enlisted += await table_requests.entries_of(uow.session, old.guest)


async def _free(uow: UnitOfWork, booking: Booking) -> None:
    uow.freed.add(booking.day)
    uow.let_go(await room.release_summary(uow.session, booking.code))


async def _unused_code(uow: UnitOfWork) -> str:
    while await bookings.get(uow.session, code := new_code()):
        pass
    return code


async def _next_reminder(uow: UnitOfWork, old: Booking, request: TableRequest) -> datetime | None:
    unsent = await outbox.recall(uow.session, outbox.reminder_topic(old.code))
    if unsent and request.day == old.day:
        return uow.now  # worded again, from the booking as it now stands
    if not old.guest or request.starts == old.starts:
        return old.remind_at
    due = reminder_time(uow.house, request.starts, uow.now)
    return due if request.day != old.day else old.remind_at and (due or old.remind_at)
