"""The waitlist: a freed table is held for the first waiting party that fits."""

import asyncio
from dataclasses import asdict, replace
from datetime import date, timedelta

from bot import phrases
from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import Fit
from bot.domain.hours import local, seatings
from bot.domain.wish import Entry, Wish, offer_deadline
from bot.services import book, limits
from bot.services.desk import Desk
from bot.store import bookings, outbox, talks, wishes
from bot.wording import guest as say_guest
from bot.wording import waitlist as say


async def join(desk: Desk, wish: Wish, flexibility: str) -> Reply:
    entry = Entry(**asdict(wish))
    for other in await wishes.entries_of(desk.session, wish.guest):
        if (other.starts, other.party, other.area) == (wish.starts, wish.party, wish.area):
            notes = wish.notes or other.notes
            entry = replace(other, notes=notes)  # asking twice keeps one place in the queue
    return await flex(desk, entry, flexibility)


async def flex(desk: Desk, entry: Entry, flexibility: str) -> Reply:
    at = local(desk.house, entry.starts).time()
    if flexibility and (window := phrases.window(flexibility, at)):
        entry = replace(entry, earlier=window[0], later=window[1])
        desk.freed.add(entry.day)
    await wishes.enlist(desk.session, entry)
    return say.joined(desk.voice, entry)


async def entry_of(desk: Desk, id: str) -> Entry | None:
    """The sender's own entry with this id."""
    entries = await wishes.entries_of(desk.session, desk.guest)
    return next((entry for entry in entries if entry.id == id), None)


async def leave(desk: Desk, entry: Entry) -> None:
    await wishes.delist(desk.session, entry.id)
    await outbox.recall(desk.session, f"offer:{entry.id}")
    await desk.release(entry.id)


async def make_offers(desk: Desk, day: date) -> None:
    for entry in await wishes.waiting_on(desk.session, day):
        if entry.offered is None:
            await _offer(desk, entry)


async def accept(desk: Desk, entry: Entry) -> Reply:
    if not (entry.offered and entry.offer_until and desk.now < entry.offer_until):
        return say.OFFER_GONE
    wish, current = replace(entry, starts=entry.offered), await _to_change(desk, entry)
    fit = await book.fit_wish(desk, wish, current, hold=entry.id)
    if not isinstance(fit, Fit):  # staff closed the table, say; the guest keeps their place
        await desk.release(entry.id)
        await wishes.enlist(desk.session, replace(entry, offered=None, offer_until=None))
        return say.OFFER_FELL_THROUGH
    if refusal := await limits.exceeded(desk, wish, fit):
        return refusal
    await leave(desk, entry)
    if current:
        changed = await book.amend(desk, current, wish, fit)
        return say_guest.changed(desk.voice, changed, public=desk.public)
    made = await book.make(desk, wish, fit, source="waitlist")
    return say_guest.booked(desk.voice, made, public=desk.public)


async def expire(desk: Desk) -> None:
    """Unanswered offers pass on, and nobody waits for a time that has gone."""
    for entry in await wishes.waitlist(desk.session):
        last_chance = entry.starts + timedelta(minutes=entry.later)
        if (entry.offer_until or last_chance) <= desk.now:
            await leave(desk, entry)


async def _offer(desk: Desk, entry: Entry) -> None:
    current = await _to_change(desk, entry)
    floor = await desk.floor(entry.day, {entry.code})
    times = [s.starts for s in seatings(desk.house, entry.day) if entry.accepts(s.starts)]
    for starts in sorted(times, key=lambda starts: abs(starts - entry.starts)):
        wish, until = replace(entry, starts=starts), offer_deadline(desk.now, starts)
        if current and (current.starts, current.party) == (starts, entry.party):
            continue  # that is the booking they have
        fit = await asyncio.to_thread(floor.fit, book.ask_for(wish, current))
        if isinstance(fit, Fit) and await book.hold(desk, entry.id, wish, fit, until, current):
            await wishes.enlist(desk.session, replace(entry, offered=starts, offer_until=until))
            await desk.tell(
                entry.guest, say.offer(desk.voice, wish, until, public=False), f"offer:{entry.id}"
            )
            talk = await talks.get(desk.session, entry.guest)
            talk = replace(talk, asked="confirm", asked_at=desk.now, offer=entry.id, reminder="")
            await talks.put(desk.session, entry.guest, talk, desk.now)
            return


async def _to_change(desk: Desk, entry: Entry) -> Booking | None:
    booking = await bookings.get(desk.session, entry.code) if entry.code else None
    return booking if booking and booking.status is Status.CONFIRMED else None
