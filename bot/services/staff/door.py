"""The door: parties arrive, leave or fail to come, and a slip of the thumb is undone."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.domain.booking import Action, Booking, Status
from bot.domain.floor import MINUTE, Fit, FitQuery, Obstacle
from bot.domain.hours import Timetable, service_day
from bot.domain.house import House
from bot.domain.sheet import is_running
from bot.domain.table_request import TableRequest
from bot.messages import Reply
from bot.services import book, fitting, pending_requests, seating
from bot.services.staff import stranding
from bot.services.staff.staff_bookings import is_expected
from bot.services.staff.staff_fitting import Instructions, elsewhere, in_the_way, place, staying
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, room, table_requests
from bot.store.database import Session
from bot.wording import notices, refusals, staff_text

LONG_GONE = timedelta(hours=2)  # after its time, and after its service


async def walk_in(uow: UnitOfWork, request: TableRequest, given: Instructions) -> Reply:
    waive = {Obstacle.PAST, Obstacle.PAUSED, Obstacle.RESERVED}
    if Timetable(uow.house, request.day).slot(request.starts):
        waive.add(Obstacle.HOURS)  # nobody walks in on the stroke of a seating
    query = fitting.query_for(uow.house, request)
    query = replace(query, tables=given.tables, minutes=given.minutes, waive=frozenset(waive))
    placed = await place(uow, [query], given.reason)
    if isinstance(placed, Reply):
        return placed
    notes = given.staff_notes or ""
    made = await book.make(
        uow, request, placed.fit, source="walkin", staff_notes=notes, why=placed.why
    )
    return staff_text.marked(uow.fmt, await book.mark(uow, made, Status.SEATED))


async def seat(uow: UnitOfWork, booking: Booking, tables: tuple[str, ...]) -> Reply:
    if booking.status is not Status.CONFIRMED:
        return refusals.already(booking)
    if not is_running(uow.house, booking, uow.now):
        return refusals.not_today(uow.fmt, booking)
    sitting = replace(booking, status=Status.SEATED, seated_at=uow.now)
    query = staying(uow, replace(sitting, tables=tables or booking.tables))
    fit = await uow.fit(query, {booking.code})
    if fit is Obstacle.SIZE and tables:
        return refusals.too_small(query)
    if isinstance(fit, Obstacle):
        fit = await uow.fit(replace(query, tables=(), prefer=query.tables), {booking.code})
        if not (isinstance(fit, Fit) and fit.tables == query.tables):
            refusal = refusals.full(uow.fmt, query, await in_the_way(uow, query, {booking.code}))
            return (
                staff_text.or_seat_at(refusal, booking, fit.tables)
                if isinstance(fit, Fit)
                else refusal
            )
    seated = await book.mark(uow, await seating.retable(uow, booking, fit), Status.SEATED)
    return await stranding.make_way(uow, seated, staff_text.marked(uow.fmt, seated))


async def leave(uow: UnitOfWork, booking: Booking, status: Status) -> Reply:
    """The party has finished, or never came. Its table is for sale again."""
    finishing = (booking.status, status) == (Status.SEATED, Status.FINISHED)
    if not finishing and booking.status is not Status.CONFIRMED:
        return refusals.already(booking)
    if not finishing and uow.now < booking.starts:
        return refusals.not_today(uow.fmt, booking)
    return staff_text.marked(uow.fmt, await book.mark(uow, booking, status))


async def undo(uow: UnitOfWork, booking: Booking, mark: str) -> Reply:
    """Take back the latest mark. A button names its own, so that it can't undo an earlier one."""
    if booking.status is Status.CONFIRMED or mark not in ("", booking.status):
        return refusals.already(booking)
    if booking.status is Status.SEATED:
        return await _unseat(uow, booking)
    status = Status.SEATED if booking.seated_at else Status.CONFIRMED
    if booking.status is Status.CANCELLED and booking.is_anonymous:
        return refusals.ERASED
    if booking.status is Status.CANCELLED and booking.leaves <= uow.now:
        return refusals.over(uow.fmt, booking)
    query = staying(uow, replace(booking, status=status))
    if isinstance(fit := await _reclaim(uow, query), Obstacle):
        fit = await uow.fit(elsewhere(query))
    if isinstance(fit, Obstacle):
        return refusals.full(uow.fmt, query, await in_the_way(uow, query, ()))
    booking = await seating.retable(uow, booking, fit)
    if booking.status is Status.CANCELLED:
        return await _restore(uow, booking, status)
    return await _unmark(uow, booking, replace(booking, status=status))


async def gone_home(house: House, session: Session, now: datetime) -> list[Booking]:
    """Parties of an earlier service that nobody pressed Finish for."""
    today = service_day(house, now)
    return [
        booking
        for booking in await bookings.seated(session)
        if booking.day < today and booking.leaves + LONG_GONE < now
    ]


async def clear_table(uow: UnitOfWork, booking: Booking) -> None:
    await book.mark(uow, booking, Status.FINISHED)


async def _unseat(uow: UnitOfWork, booking: Booking) -> Reply:
    if booking.source == "walkin":
        cancelled = await book.cancel(uow, booking, by_guest=False)
        return staff_text.cancelled(uow.fmt, cancelled, told=False)
    uow.freed.add(booking.day)
    return await _unmark(uow, booking, replace(booking, status=Status.CONFIRMED, seated_at=None))


async def _unmark(uow: UnitOfWork, marked: Booking, before: Booking) -> Reply:
    await bookings.put(uow.session, before)
    await uow.record(marked.code, Action.UNDONE, Action[marked.status.name])
    return await stranding.make_way(uow, before, staff_text.undone(uow.fmt, before))


async def _restore(uow: UnitOfWork, cancelled: Booking, status: Status) -> Reply:
    """If what stranded it is still so, it gets another table or is kept as it is."""
    booking = await book.restore(uow, cancelled, status)
    moved, left = await stranding.reseat(uow, await stranding.among(uow, [booking]))
    await stranding.keep(uow, left)
    booking = moved[0] if moved else booking
    if told := is_expected(uow, booking):
        await uow.tell(booking.guest, notices.restored(uow.fmt, booking))
    reply = staff_text.restored(uow.fmt, booking, left, told=told)
    return await stranding.make_way(uow, booking, reply)


async def _reclaim(uow: UnitOfWork, query: FitQuery) -> Fit | Obstacle:
    """A party's own tables, even if the slip has had them offered to the waitlist."""
    ends = query.starts + MINUTE * ((query.minutes or 0) + uow.house.rules.gap_minutes)
    holds = await room.holds(uow.session, query.starts, ends, uow.now)
    held = {hold.id for hold in holds if set(hold.tables) & set(query.tables)}
    offers = [entry for entry in await table_requests.waitlist(uow.session) if entry.id in held]
    fit = await uow.fit(query, {entry.id for entry in offers})
    for entry in offers if isinstance(fit, Fit) else ():
        await pending_requests.take_back_offer(uow, entry)
    return fit
