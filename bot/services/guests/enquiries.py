"""What a guest asks that changes no booking: their list, the venue, a person, running late."""

from dataclasses import replace
from functools import partial

from bot.domain.booking import Action
from bot.domain.intents import (
    AskVenue,
    CallPerson,
    Details,
    Enquiry,
    Intent,
    MyBookings,
    RunningLate,
)
from bot.domain.notes import outgrows
from bot.messages import Reply
from bot.services import book, staff_calls, venue_questions
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, table_requests
from bot.wording import feed, guest_text


async def answer(uow: UnitOfWork, enquiry: Enquiry) -> Reply:
    match enquiry:
        case MyBookings():
            return await my_bookings(uow)
        case AskVenue():
            return await ask_venue(uow, enquiry)
        case CallPerson():
            return await call_person(uow, uow.message.text)
        case RunningLate():
            return await running_late(uow)


async def my_bookings(uow: UnitOfWork) -> Reply:
    return guest_text.my_bookings(
        uow.fmt,
        await bookings.upcoming(uow.session, uow.guest, uow.now),
        await table_requests.entries_of(uow.session, uow.guest),
        await table_requests.requests_of(uow.session, uow.guest),
        public=uow.public,
    )


async def ask_venue(uow: UnitOfWork, intent: AskVenue) -> Reply:
    return await venue_questions.answer(uow, intent)


async def call_person(uow: UnitOfWork, said: str) -> Reply:
    if not uow.staff:
        return guest_text.no_staff(uow.house)
    return (
        await staff_calls.pass_on(uow, "person", said, feed.person_wanted)
        or guest_text.PERSON_CALLED
    )


async def running_late(uow: UnitOfWork) -> Reply:
    upcoming = await bookings.upcoming(uow.session, uow.guest, uow.now)
    if not (upcoming and uow.staff):
        return await call_person(uow, uow.message.text)
    booking, notice = upcoming[0], partial(feed.running_late, uow.fmt, upcoming[0])
    if folded := await staff_calls.pass_on(uow, "late", uow.message.text, notice):
        return folded
    await uow.record(booking.code, Action.RUNNING_LATE)
    return guest_text.late_noted(uow.reply_fmt, booking)


async def from_table(uow: UnitOfWork, intent: Intent) -> Reply | None:
    """What a seated guest says is for staff, who are in the same room. None for anyone else."""
    for booking in await bookings.seated(uow.session):
        if booking.guest == uow.guest and uow.staff:
            if isinstance(intent, Details) and not outgrows(booking.notes + intent.notes, ""):
                await book.add_notes(uow, booking, intent.notes)
            notice = partial(feed.from_table, booking)
            folded = await staff_calls.pass_on(uow, "question", uow.message.text, notice)
            return folded or guest_text.at_table(booking)
    return None


async def keep(uow: UnitOfWork, code: str) -> Reply:
    for booking in await bookings.upcoming(uow.session, uow.guest, uow.now):
        if booking.code == code:
            if not booking.reconfirmed:
                await bookings.put(uow.session, replace(booking, reconfirmed=True))
                await uow.record(code, Action.RECONFIRMED)
            return guest_text.kept(uow.reply_fmt, booking)
    return guest_text.NOT_YOURS
