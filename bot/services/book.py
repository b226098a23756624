"""Writing in the book. Every route in ends here, with a `Fit` found in the same transaction."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import TypedDict, TypeVar

from bot.domain.booking import Booking, Status, new_code
from bot.domain.deadlines import reminder_time
from bot.domain.floor import Fit
from bot.domain.notes import with_note
from bot.domain.wish import Hold, Wish, wish_of
from bot.services import waits
from bot.services.desk import Desk
from bot.store import bookings, outbox, room, wishes
from bot.wording import feed
from bot.wording.sheet import STATES

AnyWish = TypeVar("AnyWish", bound=Wish)

GRACE = timedelta(minutes=15)  # until then, a party that is held up may simply come later


class Place(TypedDict):
    """When and where a party sits: what a hold and a booking have in common."""

    day: date
    starts: datetime
    ends: datetime
    party: int
    area: str
    tables: tuple[str, ...]


def _place(wish: Wish, fit: Fit) -> Place:
    return Place(
        day=wish.day,
        starts=wish.starts,
        ends=fit.ends,
        party=wish.party,
        area=wish.area,
        tables=fit.tables,
    )


async def hold(
    desk: Desk, id: str, wish: Wish, fit: Fit, until: datetime, current: Booking | None
) -> bool:
    """Keep a table while the guest decides. False if that could not be done."""
    if current and any(set(tables) & set(current.tables) for tables in fit.moves.values()):
        return False  # it would move others onto a table that the unchanged booking still needs
    wanted = await take_over(desk, id, wish, fit) or id != wish.guest
    await _reseat(desk, fit)
    held = Hold(
        id=id,
        guest=wish.guest,
        **_place(wish, fit),
        replaces=wish.code,
        held_until=until,
        wanted=wanted,
    )
    await room.hold(desk.session, held)
    return True


async def take_over(desk: Desk, hold: str, wish: Wish, fit: Fit) -> bool:
    """End a hold. Its table isn't freed if the wish has it next; then returns if it was wanted."""
    for held in await room.release(desk.session, hold):
        if replace(held, **_place(wish, fit)) == held:
            return held.wanted
        desk.let_go([held])
    return False


async def make(
    desk: Desk,
    wish: Wish,
    fit: Fit,
    *,
    source: str = "chat",
    pinned: bool = False,
    staff_notes: str = "",
    why: str = "",
) -> Booking:
    booking = Booking(
        code=await _unused_code(desk),
        guest=wish.guest,
        name=wish.name,
        phone=wish.phone,
        notes=wish.notes,
        staff_notes=staff_notes,
        **_place(wish, fit),
        pinned=pinned,
        source=source,
        made_at=desk.now,
        remind_at=reminder_time(desk.house, wish.starts, desk.now) if wish.guest else None,
    )
    await _reseat(desk, fit)
    await bookings.add(desk.session, [booking])
    await desk.record(booking.code, "booked", feed.history(desk.voice, None, booking, why))
    await wishes.win_back(desk.session, wish)
    await desk.report(feed.booked(desk.voice, booking), booking)
    return booking


async def amend(
    desk: Desk,
    old: Booking,
    wish: Wish,
    fit: Fit,
    *,
    pin: bool = False,
    staff_notes: str | None = None,
    why: str = "",
) -> Booking:
    new = replace(
        old,
        name=wish.name,
        phone=wish.phone,
        notes=wish.notes,
        **_place(wish, fit),
        pinned=pin or (old.pinned and fit.tables == old.tables),
    )
    if new != old:  # staff's notes are no change that a guest hears of
        new = replace(
            new,
            sequence=old.sequence + 1,
            reconfirmed=old.reconfirmed and wish.day == old.day,
            remind_at=await _next_reminder(desk, old, wish),
        )
    if staff_notes is not None:
        new = replace(new, staff_notes=staff_notes)
    if new == old:
        return old
    await _reseat(desk, fit)
    await bookings.put(desk.session, new)
    if replace(old, **_place(wish, fit)) != old:
        await _free(desk, old)
    await desk.record(old.code, "changed", feed.history(desk.voice, old, new, why))
    await wishes.win_back(desk.session, wish)
    await desk.report(feed.changed(desk.voice, old, new, why), new)
    await waits.follow(desk, old, new, granted=wish.id)
    return new


async def amend_for_guest(desk: Desk, old: Booking, wish: Wish, fit: Fit) -> Booking:
    """Giving up a table at short notice is a late cancellation, even for another day's."""
    overdue = desk.now > old.starts + GRACE and wish.starts != old.starts
    late = _is_late(desk, old) and (overdue or wish.day != old.day)
    if not late or await _kept_waiting(desk, old):
        return await amend(desk, old, wish, fit)
    # The booking keeps its code, so the evening that it left gets a row of its own.
    left = replace(_cancelled(old, late=True), code=await _unused_code(desk))
    await bookings.add(desk.session, [left])
    await desk.record(left.code, "cancelled late", f"moved, as {old.code}")
    return await amend(desk, old, wish, fit, why=f"counts as a late cancellation, {left.code}")


async def add_notes(desk: Desk, old: Booking, notes: str) -> Booking:
    if (notes := with_note(old.notes, notes)) == old.notes:
        return old
    return await amend(desk, old, replace(wish_of(old), notes=notes), Fit(old.tables, old.ends))


async def keep_notes(desk: Desk, wish: AnyWish) -> AnyWish:
    """What a guest needs goes on their booking now, whether or not the change is ever granted."""
    old = await bookings.get(desk.session, wish.code) if wish.code else None
    return replace(wish, notes=(await add_notes(desk, old, wish.notes)).notes) if old else wish


async def cancel(desk: Desk, booking: Booking, *, by_guest: bool = True, why: str = "") -> Booking:
    cancelled = _cancelled(booking, late=by_guest and _is_late(desk, booking))
    await bookings.put(desk.session, cancelled)
    action = "cancelled late" if cancelled.cancelled_late else "cancelled"
    await desk.record(booking.code, action, why)
    await desk.report(feed.cancelled(desk.voice, cancelled), cancelled)
    await _close(desk, booking, cancelled)
    return cancelled


async def restore(desk: Desk, cancelled: Booking, status: Status) -> Booking:
    remind_at = reminder_time(desk.house, cancelled.starts, desk.now) if cancelled.guest else None
    booking = replace(
        cancelled,
        status=status,
        cancelled_late=False,
        sequence=cancelled.sequence + 1,
        remind_at=remind_at,
    )
    await bookings.put(desk.session, booking)
    await desk.record(booking.code, "restored")
    await desk.report(feed.restored(desk.voice, booking), booking)
    return booking


async def mark(desk: Desk, booking: Booking, status: Status) -> Booking:
    """The party has sat down, left, or failed to come."""
    marked = replace(booking, status=status)
    if status is Status.SEATED:
        marked = replace(marked, seated_at=desk.now.replace(second=0, microsecond=0))
    await bookings.put(desk.session, marked)
    await desk.record(booking.code, STATES[status])
    await _close(desk, booking, marked)
    return marked


async def retable(desk: Desk, booking: Booking, fit: Fit) -> Booking:
    """Other tables for the same meal. To the guest, nothing has changed."""
    await _reseat(desk, fit)
    if fit.tables == booking.tables:
        return booking
    desk.freed.add(booking.day)
    return await move_to(desk, replace(booking, pinned=False), fit.tables)


def _is_late(desk: Desk, booking: Booking) -> bool:
    return booking.starts - desk.now < timedelta(hours=desk.house.rules.late_cancel_hours)


async def _kept_waiting(desk: Desk, booking: Booking) -> bool:
    """Whether its time has come and someone else is still at its table."""
    taken = {table for other in await bookings.seated(desk.session) for table in other.tables}
    return booking.starts <= desk.now and not taken.isdisjoint(booking.tables)


def _cancelled(booking: Booking, *, late: bool) -> Booking:
    return replace(
        booking,
        status=Status.CANCELLED,
        cancelled_late=late,
        sequence=booking.sequence + 1,
        remind_at=None,
    )


async def _close(desk: Desk, old: Booking, new: Booking) -> None:
    """The party is no longer expected, so nothing that was pending on its booking applies."""
    await outbox.recall(desk.session, f"reminder:{old.code}")
    await waits.follow(desk, old, new)
    if new.status is not Status.SEATED:
        await _free(desk, old)
    if old.guest:  # a limit on their bookings may have been all that kept them waiting
        desk.enlisted += await wishes.entries_of(desk.session, old.guest)


async def _free(desk: Desk, booking: Booking) -> None:
    desk.freed.add(booking.day)
    desk.let_go(await room.release_summary(desk.session, booking.code))


async def _unused_code(desk: Desk) -> str:
    while await bookings.get(desk.session, code := new_code()):
        pass
    return code


async def _next_reminder(desk: Desk, old: Booking, wish: Wish) -> datetime | None:
    unsent = await outbox.recall(desk.session, f"reminder:{old.code}")
    if unsent and wish.day == old.day:
        return desk.now  # worded again, from the booking as it now stands
    if not old.guest or wish.starts == old.starts:
        return old.remind_at
    due = reminder_time(desk.house, wish.starts, desk.now)
    return due if wish.day != old.day else old.remind_at and (due or old.remind_at)


async def _reseat(desk: Desk, fit: Fit) -> None:
    for key, tables in fit.moves.items():
        if booking := await bookings.get(desk.session, key):
            await move_to(desk, booking, tables)
        else:
            await room.move_hold(desk.session, key, tables)


async def move_to(desk: Desk, booking: Booking, tables: tuple[str, ...]) -> Booking:
    await bookings.put(desk.session, moved := replace(booking, tables=tables))
    await bookings.record(desk.session, [feed.reseated(booking, tables, desk.now)])
    return moved
