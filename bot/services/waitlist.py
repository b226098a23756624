"""The waitlist: a freed table is held for the first waiting party that fits."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from operator import itemgetter

from bot import parsing
from bot.domain.booking import Booking, Status
from bot.domain.deadlines import offer_deadline
from bot.domain.floor import Fit, Floor, Obstacle
from bot.domain.hours import local, seatings
from bot.domain.table_request import TableRequest, WaitlistEntry
from bot.messages import Reply
from bot.services import book, fitting, limits, pending_requests, seating
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, dialogues, outbox, room, table_requests
from bot.wording import waitlist_text
from bot.wording.formatter import Formatter


async def join(uow: UnitOfWork, request: TableRequest, flexibility: str) -> Reply:
    """An entry that is asked for again, or amended, keeps its place in the queue."""
    entry = WaitlistEntry(**asdict(request))
    if before := await entry_of(uow, request.id):
        entry = replace(entry, earlier=before.earlier, later=before.later)
        await pending_requests.withdraw_offer(uow, before)
    return await flex(uow, entry, flexibility)


async def flex(uow: UnitOfWork, entry: WaitlistEntry, flexibility: str) -> Reply:
    at = local(uow.house, entry.starts).time()
    if flexibility and (window := parsing.window(flexibility, at)):
        entry = replace(entry, earlier=window[0], later=window[1])
    await table_requests.enlist(uow.session, entry := await book.keep_notes(uow, entry))
    uow.enlisted.append(entry)
    return waitlist_text.joined(uow.reply_fmt, entry)


async def entry_of(uow: UnitOfWork, id: str) -> WaitlistEntry | None:
    """The sender's own entry with this id."""
    entries = await table_requests.entries_of(uow.session, uow.guest)
    return next((entry for entry in entries if entry.id == id), None)


async def make_offers(uow: UnitOfWork) -> None:
    """Nobody who was waiting fitted before, so only freed days and new entries are looked at."""
    while uow.freed:
        await _offer_in_turn(uow, await table_requests.waiting_on(uow.session, uow.freed.pop()))
    for new in uow.enlisted:
        waiting = await table_requests.entries_of(uow.session, new.guest)
        await _offer_in_turn(uow, [entry for entry in waiting if entry.id == new.id])


async def accept(uow: UnitOfWork, entry: WaitlistEntry) -> Booking | Reply:
    """The booking made, or the reason that there is none."""
    if not (entry.offered and entry.offer_until and uow.now < entry.offer_until):
        return waitlist_text.OFFER_GONE
    request, current = replace(entry, starts=entry.offered), await _to_change(uow, entry.code)
    # The hold was promised, so minimum notice or a pause no longer applies.
    fit = await fitting.fit_request(
        uow, request, current, waive=frozenset({Obstacle.NOTICE, Obstacle.PAUSED})
    )
    if not isinstance(fit, Fit):  # staff closed the table, say
        await pending_requests.requeue(uow, entry)
        return waitlist_text.OFFER_FELL_THROUGH
    if refusal := await limits.too_many(uow, request) or await limits.overlap(uow, request, fit):
        return refusal
    await seating.take_over(uow, entry.id, request, fit)
    await pending_requests.end(uow, entry)
    if current:
        return await book.amend_for_guest(uow, current, request.onto(current), fit)
    return await book.make(uow, request, fit, source="waitlist")


async def offer_on_show(uow: UnitOfWork, fmt: Formatter, entry: WaitlistEntry) -> Reply:
    return waitlist_text.offer(
        fmt, entry, await bookings.upcoming(uow.session, entry.guest, uow.now)
    )


async def expire(uow: UnitOfWork) -> None:
    """Unanswered offers pass on, and nobody waits for a time that has gone."""
    for entry in await table_requests.waitlist(uow.session):
        last_chance = entry.starts + timedelta(minutes=entry.later)
        if (entry.offer_until or last_chance) <= uow.now:
            await pending_requests.end(uow, entry)
            await uow.tell(entry.guest, waitlist_text.lapsed(uow.fmt, entry))


async def _offer_in_turn(uow: UnitOfWork, entries: Sequence[WaitlistEntry]) -> None:
    """The entries are of one day. After each offer, the rest look at the room afresh."""
    if not entries:
        return
    day, queue = entries[0].day, [entry for entry in entries if entry.offered is None]
    while queue:
        floors = {code: await uow.floor(day, {code}) for code in {entry.code for entry in queue}}
        changing = {code: await _to_change(uow, code) for code in floors}
        searches = ((e, _fits(floors[e.code], e, changing[e.code])) for e in queue)
        entry, fits = await asyncio.to_thread(
            next, filter(itemgetter(1), searches), (queue[-1], [])
        )
        await _offer(uow, entry, fits, changing[entry.code])
        queue = queue[queue.index(entry) + 1 :]
    await room.want_holds(uow.session, day)


async def _offer(
    uow: UnitOfWork,
    entry: WaitlistEntry,
    fits: Sequence[tuple[TableRequest, Fit]],
    current: Booking | None,
) -> None:
    for request, fit in fits:
        if await limits.too_many(uow, request) or await limits.day_is_taken(uow, request):
            return
        until = offer_deadline(uow.house, request.starts, uow.now)
        overlaps = await limits.overlap(uow, request, fit)
        if not overlaps and await seating.hold(uow, entry.id, request, fit, until, current):
            await _send(uow, replace(entry, offered=request.starts, offer_until=until), until)
            return


def _fits(
    floor: Floor, entry: WaitlistEntry, current: Booking | None
) -> list[tuple[TableRequest, Fit]]:
    """The times that would do and are free, the nearest first."""

    def distance(starts: datetime) -> timedelta:
        return abs(starts - entry.starts)

    times = [s.starts for s in seatings(floor.house, entry.day) if entry.accepts(s.starts)]
    if current and (current.party, current.area) == (entry.party, entry.area):
        times = [starts for starts in times if distance(starts) < distance(current.starts)]
    found: list[tuple[TableRequest, Fit]] = []
    for starts in sorted(times, key=distance):
        request = replace(entry, starts=starts)
        fit = fitting.fit_on(floor, fitting.query_for(floor.house, request, current), current)
        if isinstance(fit, Fit):
            found.append((request, fit))
    return found


async def _send(uow: UnitOfWork, entry: WaitlistEntry, until: datetime) -> None:
    await table_requests.enlist(uow.session, entry)
    offer = await offer_on_show(uow, uow.fmt, entry)
    await uow.tell(entry.guest, offer, outbox.offer_topic(entry.id))
    dialogue = await dialogues.get(uow.session, entry.guest)
    dialogue.ask_by_notice(uow.now, until, offer=entry.id)
    await dialogues.put(uow.session, entry.guest, dialogue, uow.now)


async def _to_change(uow: UnitOfWork, code: str) -> Booking | None:
    booking = await bookings.get(uow.session, code) if code else None
    return booking if booking and booking.status is Status.CONFIRMED else None
