"""The door: parties arrive, leave or fail to come, and a slip of the thumb is undone."""

from dataclasses import replace

from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import MINUTE, Ask, Fit, Obstacle
from bot.domain.hours import DAY, Timetable, service_day
from bot.domain.wish import Wish
from bot.services import book
from bot.services.desk import Desk
from bot.services.staff.staff_fit import in_the_way, is_running, place, staying
from bot.store import bookings, outbox, room, wishes
from bot.wording import refusals
from bot.wording import staff as say
from bot.wording.sheet import STATES
from bot.wording.waitlist import OFFER_FELL_THROUGH

UNDONE = "undone"


async def walk_in(
    desk: Desk, wish: Wish, tables: tuple[str, ...], minutes: int | None, reason: str
) -> Reply:
    waive = {Obstacle.PAST, Obstacle.PAUSED, Obstacle.RESERVED}
    if Timetable(desk.house, wish.day).slot(wish.starts):
        waive.add(Obstacle.HOURS)  # nobody walks in on the stroke of a seating
    ask = replace(book.ask_for(wish), tables=tables, minutes=minutes, waive=frozenset(waive))
    placed = await place(desk, [ask], reason)
    if isinstance(placed, Reply):
        return placed
    made = await book.make(desk, wish, placed.fit, source="walkin", why=placed.why)
    return say.marked(desk.voice, await _mark(desk, made, Status.SEATED))


async def seat(desk: Desk, booking: Booking, tables: tuple[str, ...]) -> Reply:
    if booking.status is not Status.CONFIRMED:
        return refusals.already(booking)
    if not is_running(desk, booking):
        return refusals.not_today(desk.voice, booking)
    ask = staying(desk, replace(booking, status=Status.SEATED, tables=tables or booking.tables))
    fit = await desk.fit(ask, {booking.code})
    if fit is Obstacle.SIZE and tables:
        return refusals.too_small(ask)
    if isinstance(fit, Obstacle):
        fit = await desk.fit(_anywhere(ask), {booking.code})
        if not (isinstance(fit, Fit) and fit.tables == ask.tables):
            refusal = refusals.full(desk.voice, ask, await in_the_way(desk, ask, {booking.code}))
            return say.or_seat_at(refusal, booking, fit.tables) if isinstance(fit, Fit) else refusal
    seated = await _mark(desk, await book.retable(desk, booking, fit), Status.SEATED)
    return say.marked(desk.voice, seated)


async def leave(desk: Desk, booking: Booking, status: Status) -> Reply:
    """The party has finished, or never came. Its table is for sale again."""
    finishing = (booking.status, status) == (Status.SEATED, Status.FINISHED)
    if not finishing and booking.status is not Status.CONFIRMED:
        return refusals.already(booking)
    if not finishing and desk.now < booking.starts:
        return refusals.not_today(desk.voice, booking)
    await book.vacate(desk, booking)
    return say.marked(desk.voice, await _mark(desk, booking, status))


async def undo(desk: Desk, booking: Booking, mark: str) -> Reply:
    """Take back the latest mark. A button names its own, so that it can't undo an earlier one."""
    if booking.status in (Status.CONFIRMED, Status.CANCELLED) or mark not in ("", booking.status):
        return refusals.already(booking)
    if booking.status is Status.SEATED and booking.source == "walkin":
        cancelled = await book.cancel(desk, booking, by_guest=False)
        return say.cancelled(desk.voice, cancelled, told=False)
    before = await _status_before(desk, booking)
    if booking.status is Status.SEATED:
        desk.freed.add(booking.day)
    else:
        ask = staying(desk, replace(booking, status=before))
        if isinstance(fit := await _reclaim(desk, ask), Obstacle):
            fit = await desk.fit(_anywhere(ask))
        if isinstance(fit, Obstacle):
            return refusals.full(desk.voice, ask, await in_the_way(desk, ask, ()))
        booking = await book.retable(desk, booking, fit)
    restored = replace(booking, status=before)
    await bookings.put(desk.session, restored)
    await desk.record(booking.code, UNDONE, STATES[booking.status])
    return say.undone(desk.voice, restored)


async def clear_tables(desk: Desk) -> None:
    """Parties from an earlier service have gone home, even if nobody pressed Finish."""
    today = service_day(desk.house, desk.now)
    for booking in await bookings.at_table(desk.session, desk.now - DAY, desk.now):
        if booking.status is Status.SEATED and booking.day < today and booking.ends < desk.now:
            await _mark(desk, booking, Status.FINISHED)


async def _reclaim(desk: Desk, ask: Ask) -> Fit | Obstacle:
    """A party's own tables, even if the slip has had them offered to the waitlist."""
    ends = ask.starts + MINUTE * ((ask.minutes or 0) + desk.house.rules.gap_minutes)
    holds = await room.holds(desk.session, ask.starts, ends, desk.now)
    held = {hold.id for hold in holds if set(hold.tables) & set(ask.tables)}
    offers = [entry for entry in await wishes.waitlist(desk.session) if entry.id in held]
    fit = await desk.fit(ask, {entry.id for entry in offers})
    for entry in offers if isinstance(fit, Fit) else ():
        await desk.release(entry.id)
        await outbox.recall(desk.session, f"offer:{entry.id}")
        await wishes.enlist(desk.session, replace(entry, offered=None, offer_until=None))
        await desk.tell(entry.guest, OFFER_FELL_THROUGH)
    return fit


def _anywhere(ask: Ask) -> Ask:
    return replace(ask, tables=(), prefer=ask.tables)


async def _mark(desk: Desk, booking: Booking, status: Status) -> Booking:
    marked = replace(booking, status=status)
    await bookings.put(desk.session, marked)
    await outbox.recall(desk.session, f"reminder:{booking.code}")
    await desk.record(booking.code, STATES[status])
    return marked


async def _status_before(desk: Desk, booking: Booking) -> Status:
    seated = False
    for event in await bookings.history(desk.session, booking.code):
        if STATES[Status.SEATED] in (event.action, event.detail):
            seated = event.action != UNDONE
    was_seated = seated and booking.status is Status.FINISHED
    return Status.SEATED if was_seated else Status.CONFIRMED
