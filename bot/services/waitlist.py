"""The waitlist: a freed table is held for the first waiting party that fits."""

import asyncio
from dataclasses import asdict, replace
from datetime import date, timedelta

from bot import phrases
from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import Fit, Obstacle
from bot.domain.hours import local, seatings
from bot.domain.wish import Entry, Wish, offer_deadline
from bot.services import book, limits
from bot.services.desk import Desk
from bot.services.guests.drafting import with_note
from bot.store import bookings, outbox, talks, wishes
from bot.wording import waitlist as say


async def join(desk: Desk, wish: Wish, flexibility: str) -> Reply:
    """An entry that is asked for again, or amended, keeps its place in the queue."""
    entry = Entry(**asdict(wish))
    if before := await entry_of(desk, wish.id):
        entry = replace(entry, earlier=before.earlier, later=before.later)
        await _withdraw_offer(desk, before)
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
    await _withdraw_offer(desk, entry)


async def make_offers(desk: Desk, day: date) -> None:
    for entry in await wishes.waiting_on(desk.session, day):
        if entry.offered is None and not await limits.too_many(desk, entry):
            await _offer(desk, entry)


async def accept(desk: Desk, entry: Entry) -> Booking | Reply:
    """The booking made, or the reason that there is none."""
    if not (entry.offered and entry.offer_until and desk.now < entry.offer_until):
        return say.OFFER_GONE
    wish, current = replace(entry, starts=entry.offered), await _to_change(desk, entry)
    ask = book.ask_for(wish, current)
    # The hold was promised, so minimum notice no longer applies.
    ask = replace(ask, waive=ask.waive | {Obstacle.NOTICE})
    fit = await desk.fit(ask, {entry.id, entry.code})
    if not isinstance(fit, Fit):  # staff closed the table, say; the guest keeps their place
        await desk.release(entry.id)
        await wishes.enlist(desk.session, replace(entry, offered=None, offer_until=None))
        return say.OFFER_FELL_THROUGH
    if refusal := await limits.too_many(desk, wish) or await limits.overlap(desk, wish, fit):
        return refusal
    await leave(desk, entry)
    if current:
        notes = with_note(current.notes, wish.notes)
        wish = replace(wish, notes=notes, phone=wish.phone or current.phone)
        return await book.amend(desk, current, wish, fit)
    return await book.make(desk, wish, fit, source="waitlist")


async def offer_on_show(desk: Desk, entry: Entry, *, public: bool) -> Reply:
    upcoming = await bookings.upcoming(desk.session, entry.guest, desk.now)
    return say.offer(desk.voice, entry, upcoming, public=public)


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
        if not isinstance(fit, Fit) or await limits.overlap(desk, wish, fit):
            continue
        if await book.hold(desk, entry.id, wish, fit, until, current):
            entry = replace(entry, offered=starts, offer_until=until)
            await wishes.enlist(desk.session, entry)
            offer = await offer_on_show(desk, entry, public=False)
            await desk.tell(entry.guest, offer, f"offer:{entry.id}")
            talk = await talks.get(desk.session, entry.guest)
            talk.ask_by_notice(desk.now, until, offer=entry.id)
            await talks.put(desk.session, entry.guest, talk, desk.now)
            return


async def _withdraw_offer(desk: Desk, entry: Entry) -> None:
    await outbox.recall(desk.session, f"offer:{entry.id}")
    await desk.release(entry.id)


async def _to_change(desk: Desk, entry: Entry) -> Booking | None:
    booking = await bookings.get(desk.session, entry.code) if entry.code else None
    return booking if booking and booking.status is Status.CONFIRMED else None
