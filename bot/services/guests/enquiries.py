"""What a guest asks that changes no booking: their list, the venue, a person, running late."""

from dataclasses import replace
from functools import partial

from bot.chat import Reply
from bot.domain.notes import outgrows
from bot.requests import AskVenue, Details, Request
from bot.services import book, calls
from bot.services.desk import Desk
from bot.store import bookings, wishes
from bot.wording import feed, venue
from bot.wording import guest as say


async def my_bookings(desk: Desk) -> Reply:
    return say.my_bookings(
        desk.voice,
        await bookings.upcoming(desk.session, desk.guest, desk.now),
        await wishes.entries_of(desk.session, desk.guest),
        await wishes.requests_of(desk.session, desk.guest),
        public=desk.public,
    )


async def ask_venue(desk: Desk, ask: AskVenue) -> Reply:
    """Only the owner's own words answer a question. Anything else goes to staff."""
    if answer := venue.answer(desk.voice, ask.topic):
        return Reply(text=answer)
    if not desk.staff:
        return say.dont_know(desk.house)
    said = desk.message.text
    return await calls.pass_on(desk, "question", said, feed.question) or say.ASKED_THE_TEAM


async def call_person(desk: Desk, said: str) -> Reply:
    if not desk.staff:
        return say.no_staff(desk.house)
    return await calls.pass_on(desk, "person", said, feed.person_wanted) or say.PERSON_CALLED


async def running_late(desk: Desk) -> Reply:
    upcoming = await bookings.upcoming(desk.session, desk.guest, desk.now)
    if not (upcoming and desk.staff):
        return await call_person(desk, desk.message.text)
    booking, notice = upcoming[0], partial(feed.running_late, desk.voice, upcoming[0])
    if folded := await calls.pass_on(desk, "late", desk.message.text, notice):
        return folded
    await desk.record(booking.code, "running late")
    return say.late_noted(desk.reply_voice, booking)


async def from_table(desk: Desk, request: Request) -> Reply | None:
    """What a seated guest says is for staff, who are in the same room. None for anyone else."""
    for booking in await bookings.seated(desk.session):
        if booking.guest == desk.guest and desk.staff:
            if isinstance(request, Details) and not outgrows(booking.notes + request.notes, ""):
                await book.add_notes(desk, booking, request.notes)
            notice = partial(feed.from_table, booking)
            folded = await calls.pass_on(desk, "question", desk.message.text, notice)
            return folded or say.at_table(booking)
    return None


async def keep(desk: Desk, code: str) -> Reply:
    for booking in await bookings.upcoming(desk.session, desk.guest, desk.now):
        if booking.code == code:
            if not booking.reconfirmed:
                await bookings.put(desk.session, replace(booking, reconfirmed=True))
                await desk.record(code, "reconfirmed")
            return say.kept(desk.reply_voice, booking)
    return say.NOT_YOURS
