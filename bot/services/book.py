"""Writing in the book. Every route in ends here, with a `Fit` found in the same transaction."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import TypedDict

from bot.domain.booking import Booking, Status, new_code
from bot.domain.floor import Ask, Fit, Obstacle
from bot.domain.reminder import reminder_time
from bot.domain.wish import Hold, Wish
from bot.services.desk import Desk
from bot.store import bookings, outbox, room, wishes
from bot.wording import feed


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


def ask_for(wish: Wish, current: Booking | None = None) -> Ask:
    """What to ask of the floor. A rule doesn't undo the part of a booking that stays the same."""
    ask = Ask(day=wish.day, starts=wish.starts, party=wish.party, area=wish.area)
    if current is None:
        return ask
    if wish.starts != current.starts:
        return replace(ask, prefer=current.tables)
    waive = frozenset({Obstacle.PAST, Obstacle.NOTICE, Obstacle.HORIZON, Obstacle.HOURS})
    if wish.party > current.party:
        return replace(ask, prefer=current.tables, waive=waive)
    waive |= {Obstacle.PAUSED, Obstacle.PACING, Obstacle.PARTY}
    return replace(ask, prefer=current.tables, waive=waive, minutes=current.minutes)


async def fit_wish(desk: Desk, wish: Wish, current: Booking | None) -> Fit | Obstacle:
    """Whether a wish fits, leaving out its own holds and the booking that it would change."""
    ask, own = ask_for(wish, current), {wish.guest, wish.id, wish.code}
    if not current or (wish.starts, wish.area) != (current.starts, current.area):
        return await desk.fit(ask, own)
    stay = Fit(current.tables, current.ends)
    if wish.party == current.party or (wish.party < current.party and current.pinned):
        return stay
    fit = await desk.fit(ask, own)
    return stay if isinstance(fit, Obstacle) and wish.party < current.party else fit


async def hold(
    desk: Desk, id: str, wish: Wish, fit: Fit, until: datetime, current: Booking | None
) -> bool:
    """Keep a table while the guest decides. False if that could not be done."""
    if current and any(set(tables) & set(current.tables) for tables in fit.moves.values()):
        return False  # it would move others onto a table that the unchanged booking still needs
    await desk.release(id)
    await _reseat(desk, fit)
    held = Hold(
        id=id,
        guest=wish.guest,
        **_place(wish, fit),
        replaces=wish.code,
        held_until=until,
    )
    await room.hold(desk.session, held)
    return True


async def make(
    desk: Desk, wish: Wish, fit: Fit, *, source: str = "chat", pinned: bool = False, why: str = ""
) -> Booking:
    while await bookings.get(desk.session, code := new_code()):
        pass
    booking = Booking(
        code=code,
        guest=wish.guest,
        name=wish.name,
        phone=wish.phone,
        notes=wish.notes,
        **_place(wish, fit),
        pinned=pinned,
        source=source,
        made_at=desk.now,
        remind_at=reminder_time(desk.house, wish.starts, desk.now) if wish.guest else None,
    )
    await _reseat(desk, fit)
    await bookings.add(desk.session, [booking])
    await desk.record(code, "booked", feed.history(desk.voice, None, booking, why))
    await wishes.win_back(desk.session, wish)
    await desk.tell_staff(feed.booked(desk.voice, booking), booking.guest)
    return booking


async def amend(
    desk: Desk, old: Booking, wish: Wish, fit: Fit, *, pin: bool = False, why: str = ""
) -> Booking:
    new = replace(
        old,
        name=wish.name,
        phone=wish.phone,
        notes=wish.notes,
        **_place(wish, fit),
        pinned=pin or (old.pinned and fit.tables == old.tables),
        sequence=old.sequence + 1,
        reconfirmed=old.reconfirmed and wish.day == old.day,
        remind_at=await _next_reminder(desk, old, wish),
    )
    await _reseat(desk, fit)
    await bookings.put(desk.session, new)
    if (new.starts, new.ends, new.party, new.tables) != (
        old.starts,
        old.ends,
        old.party,
        old.tables,
    ):
        await vacate(desk, old)
    await desk.record(old.code, "changed", feed.history(desk.voice, old, new, why))
    await wishes.win_back(desk.session, wish)
    await desk.tell_staff(feed.changed(desk.voice, old, new), new.guest)
    return new


async def cancel(desk: Desk, booking: Booking, *, by_guest: bool = True, why: str = "") -> Booking:
    late = booking.starts - desk.now < timedelta(hours=desk.house.rules.late_cancel_hours)
    cancelled = replace(
        booking,
        status=Status.CANCELLED,
        cancelled_late=late and by_guest,
        sequence=booking.sequence + 1,
        remind_at=None,
    )
    await bookings.put(desk.session, cancelled)
    await outbox.recall(desk.session, f"reminder:{booking.code}")
    await vacate(desk, booking)
    await desk.record(
        booking.code, "cancelled late" if cancelled.cancelled_late else "cancelled", why
    )
    await desk.tell_staff(feed.cancelled(desk.voice, cancelled), booking.guest)
    return cancelled


async def retable(desk: Desk, booking: Booking, fit: Fit) -> Booking:
    """Other tables for the same meal. To the guest, nothing has changed."""
    await _reseat(desk, fit)
    moved = replace(
        booking, tables=fit.tables, pinned=booking.pinned and fit.tables == booking.tables
    )
    if moved != booking:
        await bookings.put(desk.session, moved)
        await bookings.record(desk.session, [feed.reseated(booking, fit.tables, desk.now)])
        desk.freed.add(booking.day)
    return moved


async def vacate(desk: Desk, booking: Booking) -> None:
    """A booking has left its table, so changes that were pending on it no longer apply."""
    for entry in await wishes.waiting_to_change(desk.session, booking.code):
        await wishes.delist(desk.session, entry.id)
    released = await room.release_changes(desk.session, booking.code)
    desk.freed.update([booking.day, *(held.day for held in released)])


async def _next_reminder(desk: Desk, old: Booking, wish: Wish) -> datetime | None:
    unsent = await outbox.recall(desk.session, f"reminder:{old.code}")
    if unsent and wish.day == old.day:
        return desk.now  # worded again, from the booking as it now stands
    if old.guest and (old.remind_at or wish.day != old.day):
        return reminder_time(desk.house, wish.starts, desk.now)
    return None


async def _reseat(desk: Desk, fit: Fit) -> None:
    for key, tables in fit.moves.items():
        if moved := await bookings.get(desk.session, key):
            await bookings.put(desk.session, replace(moved, tables=tables))
            event = feed.reseated(moved, tables, desk.now)
            await bookings.record(desk.session, [event])
        else:
            await room.move_hold(desk.session, key, tables)
