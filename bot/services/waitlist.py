"""The waitlist: a freed table is held for the first waiting party that fits."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from operator import itemgetter

from bot import phrases
from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.deadlines import offer_deadline
from bot.domain.floor import Fit, Floor, Obstacle
from bot.domain.hours import local, seatings
from bot.domain.wish import Entry, Wish
from bot.services import book, fitting, limits, waits
from bot.services.desk import Desk
from bot.store import bookings, room, talks, wishes
from bot.wording import waitlist as say
from bot.wording.voice import Voice


async def join(desk: Desk, wish: Wish, flexibility: str) -> Reply:
    """An entry that is asked for again, or amended, keeps its place in the queue."""
    entry = Entry(**asdict(wish))
    if before := await entry_of(desk, wish.id):
        entry = replace(entry, earlier=before.earlier, later=before.later)
        await waits.withdraw_offer(desk, before)
    return await flex(desk, entry, flexibility)


async def flex(desk: Desk, entry: Entry, flexibility: str) -> Reply:
    at = local(desk.house, entry.starts).time()
    if flexibility and (window := phrases.window(flexibility, at)):
        entry = replace(entry, earlier=window[0], later=window[1])
    await wishes.enlist(desk.session, entry := await book.keep_notes(desk, entry))
    desk.enlisted.append(entry)
    return say.joined(desk.reply_voice, entry)


async def entry_of(desk: Desk, id: str) -> Entry | None:
    """The sender's own entry with this id."""
    entries = await wishes.entries_of(desk.session, desk.guest)
    return next((entry for entry in entries if entry.id == id), None)


async def make_offers(desk: Desk) -> None:
    """Nobody who was waiting fitted before, so only freed days and new entries are looked at."""
    while desk.freed:
        await _offer_in_turn(desk, await wishes.waiting_on(desk.session, desk.freed.pop()))
    for new in desk.enlisted:
        waiting = await wishes.entries_of(desk.session, new.guest)
        await _offer_in_turn(desk, [entry for entry in waiting if entry.id == new.id])


async def accept(desk: Desk, entry: Entry) -> Booking | Reply:
    """The booking made, or the reason that there is none."""
    if not (entry.offered and entry.offer_until and desk.now < entry.offer_until):
        return say.OFFER_GONE
    wish, current = replace(entry, starts=entry.offered), await _to_change(desk, entry.code)
    # The hold was promised, so minimum notice or a pause no longer applies.
    fit = await fitting.fit_wish(
        desk, wish, current, waive=frozenset({Obstacle.NOTICE, Obstacle.PAUSED})
    )
    if not isinstance(fit, Fit):  # staff closed the table, say
        await waits.requeue(desk, entry)
        return say.OFFER_FELL_THROUGH
    if refusal := await limits.too_many(desk, wish) or await limits.overlap(desk, wish, fit):
        return refusal
    await book.take_over(desk, entry.id, wish, fit)
    await waits.end(desk, entry)
    if current:
        return await book.amend_for_guest(desk, current, wish.onto(current), fit)
    return await book.make(desk, wish, fit, source="waitlist")


async def offer_on_show(desk: Desk, voice: Voice, entry: Entry) -> Reply:
    return say.offer(voice, entry, await bookings.upcoming(desk.session, entry.guest, desk.now))


async def expire(desk: Desk) -> None:
    """Unanswered offers pass on, and nobody waits for a time that has gone."""
    for entry in await wishes.waitlist(desk.session):
        last_chance = entry.starts + timedelta(minutes=entry.later)
        if (entry.offer_until or last_chance) <= desk.now:
            await waits.end(desk, entry)
            await desk.tell(entry.guest, say.lapsed(desk.voice, entry))


async def _offer_in_turn(desk: Desk, entries: Sequence[Entry]) -> None:
    """The entries are of one day. After each offer, the rest look at the room afresh."""
    if not entries:
        return
    day, queue = entries[0].day, [entry for entry in entries if entry.offered is None]
    while queue:
        floors = {code: await desk.floor(day, {code}) for code in {entry.code for entry in queue}}
        changing = {code: await _to_change(desk, code) for code in floors}
        searches = ((e, _fits(floors[e.code], e, changing[e.code])) for e in queue)
        entry, fits = await asyncio.to_thread(
            next, filter(itemgetter(1), searches), (queue[-1], [])
        )
        await _offer(desk, entry, fits, changing[entry.code])
        queue = queue[queue.index(entry) + 1 :]
    await room.want_holds(desk.session, day)


async def _offer(
    desk: Desk, entry: Entry, fits: Sequence[tuple[Wish, Fit]], current: Booking | None
) -> None:
    for wish, fit in fits:
        if await limits.too_many(desk, wish) or await limits.day_is_taken(desk, wish):
            return
        until = offer_deadline(desk.house, wish.starts, desk.now)
        overlaps = await limits.overlap(desk, wish, fit)
        if not overlaps and await book.hold(desk, entry.id, wish, fit, until, current):
            await _send(desk, replace(entry, offered=wish.starts, offer_until=until), until)
            return


def _fits(floor: Floor, entry: Entry, current: Booking | None) -> list[tuple[Wish, Fit]]:
    """The times that would do and are free, the nearest first."""

    def distance(starts: datetime) -> timedelta:
        return abs(starts - entry.starts)

    times = [s.starts for s in seatings(floor.house, entry.day) if entry.accepts(s.starts)]
    if current and (current.party, current.area) == (entry.party, entry.area):
        times = [starts for starts in times if distance(starts) < distance(current.starts)]
    found: list[tuple[Wish, Fit]] = []
    for starts in sorted(times, key=distance):
        wish = replace(entry, starts=starts)
        fit = fitting.fit_on(floor, fitting.ask_for(floor.house, wish, current), current)
        if isinstance(fit, Fit):
            found.append((wish, fit))
    return found


async def _send(desk: Desk, entry: Entry, until: datetime) -> None:
    await wishes.enlist(desk.session, entry)
    offer = await offer_on_show(desk, desk.voice, entry)
    await desk.tell(entry.guest, offer, f"offer:{entry.id}")
    talk = await talks.get(desk.session, entry.guest)
    talk.ask_by_notice(desk.now, until, offer=entry.id)
    await talks.put(desk.session, entry.guest, talk, desk.now)


async def _to_change(desk: Desk, code: str) -> Booking | None:
    booking = await bookings.get(desk.session, code) if code else None
    return booking if booking and booking.status is Status.CONFIRMED else None
