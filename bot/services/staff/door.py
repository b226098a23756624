"""The door: parties arrive, leave or fail to come, and a slip of the thumb is undone."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import MINUTE, Ask, Fit, Obstacle
from bot.domain.hours import Timetable, service_day
from bot.domain.house import House
from bot.domain.sheet import is_running
from bot.domain.wish import Wish
from bot.services import book, fitting, waits
from bot.services.desk import Desk
from bot.services.staff import stranding
from bot.services.staff.staff_book import is_expected
from bot.services.staff.staff_fit import Instructions, elsewhere, in_the_way, place, staying
from bot.store import bookings, room, wishes
from bot.store.database import Session
from bot.wording import notices, refusals
from bot.wording import staff as say
from bot.wording.sheet import STATES

LONG_GONE = timedelta(hours=2)  # after its time, and after its service


async def walk_in(desk: Desk, wish: Wish, given: Instructions) -> Reply:
    waive = {Obstacle.PAST, Obstacle.PAUSED, Obstacle.RESERVED}
    if Timetable(desk.house, wish.day).slot(wish.starts):
        waive.add(Obstacle.HOURS)  # nobody walks in on the stroke of a seating
    ask = fitting.ask_for(desk.house, wish)
    ask = replace(ask, tables=given.tables, minutes=given.minutes, waive=frozenset(waive))
    placed = await place(desk, [ask], given.reason)
    if isinstance(placed, Reply):
        return placed
    notes = given.staff_notes or ""
    made = await book.make(
        desk, wish, placed.fit, source="walkin", staff_notes=notes, why=placed.why
    )
    return say.marked(desk.voice, await book.mark(desk, made, Status.SEATED))


async def seat(desk: Desk, booking: Booking, tables: tuple[str, ...]) -> Reply:
    if booking.status is not Status.CONFIRMED:
        return refusals.already(booking)
    if not is_running(desk.house, booking, desk.now):
        return refusals.not_today(desk.voice, booking)
    sitting = replace(booking, status=Status.SEATED, seated_at=desk.now)
    ask = staying(desk, replace(sitting, tables=tables or booking.tables))
    fit = await desk.fit(ask, {booking.code})
    if fit is Obstacle.SIZE and tables:
        return refusals.too_small(ask)
    if isinstance(fit, Obstacle):
        fit = await desk.fit(replace(ask, tables=(), prefer=ask.tables), {booking.code})
        if not (isinstance(fit, Fit) and fit.tables == ask.tables):
            refusal = refusals.full(desk.voice, ask, await in_the_way(desk, ask, {booking.code}))
            return say.or_seat_at(refusal, booking, fit.tables) if isinstance(fit, Fit) else refusal
    seated = await book.mark(desk, await book.retable(desk, booking, fit), Status.SEATED)
    return await stranding.make_way(desk, seated, say.marked(desk.voice, seated))


async def leave(desk: Desk, booking: Booking, status: Status) -> Reply:
    """The party has finished, or never came. Its table is for sale again."""
    finishing = (booking.status, status) == (Status.SEATED, Status.FINISHED)
    if not finishing and booking.status is not Status.CONFIRMED:
        return refusals.already(booking)
    if not finishing and desk.now < booking.starts:
        return refusals.not_today(desk.voice, booking)
    return say.marked(desk.voice, await book.mark(desk, booking, status))


async def undo(desk: Desk, booking: Booking, mark: str) -> Reply:
    """Take back the latest mark. A button names its own, so that it can't undo an earlier one."""
    if booking.status is Status.CONFIRMED or mark not in ("", booking.status):
        return refusals.already(booking)
    if booking.status is Status.SEATED:
        return await _unseat(desk, booking)
    status = Status.SEATED if booking.seated_at else Status.CONFIRMED
    if booking.status is Status.CANCELLED and booking.is_anonymous:
        return refusals.ERASED
    if booking.status is Status.CANCELLED and booking.leaves <= desk.now:
        return refusals.over(desk.voice, booking)
    ask = staying(desk, replace(booking, status=status))
    if isinstance(fit := await _reclaim(desk, ask), Obstacle):
        fit = await desk.fit(elsewhere(ask))
    if isinstance(fit, Obstacle):
        return refusals.full(desk.voice, ask, await in_the_way(desk, ask, ()))
    booking = await book.retable(desk, booking, fit)
    if booking.status is Status.CANCELLED:
        return await _restore(desk, booking, status)
    return await _unmark(desk, booking, replace(booking, status=status))


async def gone_home(house: House, session: Session, now: datetime) -> list[Booking]:
    """Parties of an earlier service that nobody pressed Finish for."""
    today = service_day(house, now)
    return [
        booking
        for booking in await bookings.seated(session)
        if booking.day < today and booking.leaves + LONG_GONE < now
    ]


async def clear_table(desk: Desk, booking: Booking) -> None:
    await book.mark(desk, booking, Status.FINISHED)


async def _unseat(desk: Desk, booking: Booking) -> Reply:
    if booking.source == "walkin":
        cancelled = await book.cancel(desk, booking, by_guest=False)
        return say.cancelled(desk.voice, cancelled, told=False)
    desk.freed.add(booking.day)
    return await _unmark(desk, booking, replace(booking, status=Status.CONFIRMED, seated_at=None))


async def _unmark(desk: Desk, marked: Booking, before: Booking) -> Reply:
    await bookings.put(desk.session, before)
    await desk.record(marked.code, "undone", STATES[marked.status])
    return await stranding.make_way(desk, before, say.undone(desk.voice, before))


async def _restore(desk: Desk, cancelled: Booking, status: Status) -> Reply:
    """If what stranded it is still so, it gets another table or is kept as it is."""
    booking = await book.restore(desk, cancelled, status)
    moved, left = await stranding.reseat(desk, await stranding.among(desk, [booking]))
    await stranding.keep(desk, left)
    booking = moved[0] if moved else booking
    if told := is_expected(desk, booking):
        await desk.tell(booking.guest, notices.restored(desk.voice, booking))
    reply = say.restored(desk.voice, booking, left, told=told)
    return await stranding.make_way(desk, booking, reply)


async def _reclaim(desk: Desk, ask: Ask) -> Fit | Obstacle:
    """A party's own tables, even if the slip has had them offered to the waitlist."""
    ends = ask.starts + MINUTE * ((ask.minutes or 0) + desk.house.rules.gap_minutes)
    holds = await room.holds(desk.session, ask.starts, ends, desk.now)
    held = {hold.id for hold in holds if set(hold.tables) & set(ask.tables)}
    offers = [entry for entry in await wishes.waitlist(desk.session) if entry.id in held]
    fit = await desk.fit(ask, {entry.id for entry in offers})
    for entry in offers if isinstance(fit, Fit) else ():
        await waits.take_back_offer(desk, entry)
    return fit
