"""What a guest asks that changes no booking: their list, the venue, a person, running late."""

from dataclasses import replace

from bot.chat import Reply
from bot.domain.booking import new_code
from bot.domain.wish import Call
from bot.requests import AskVenue
from bot.services.desk import Desk
from bot.store import bookings, wishes
from bot.wording import feed, venue
from bot.wording import guest as say


async def my_bookings(desk: Desk) -> Reply:
    return say.my_bookings(
        desk.voice,
        await bookings.upcoming(desk.session, desk.guest, desk.now),
        await wishes.entries_of(desk.session, desk.guest),
        await wishes.large_parties_of(desk.session, desk.guest),
        public=desk.public,
    )


async def ask_venue(desk: Desk, ask: AskVenue) -> Reply:
    """Only the owner's own words answer a question. Anything else goes to staff."""
    if answer := venue.answer(desk.voice, ask.topic):
        return Reply(text=answer)
    if not desk.staff:
        return say.dont_know(desk.house)
    await desk.tell_staff(feed.question(await _call(desk), desk.message.text), desk.guest)
    return say.ASKED_THE_TEAM


async def call_person(desk: Desk, said: str) -> Reply:
    if not desk.staff:
        return say.no_staff(desk.house)
    await desk.tell_staff(feed.person_wanted(await _call(desk), said), desk.guest)
    return say.PERSON_CALLED


async def running_late(desk: Desk) -> Reply:
    upcoming = await bookings.upcoming(desk.session, desk.guest, desk.now)
    if not (upcoming and desk.staff):
        return await call_person(desk, desk.message.text)
    booking, call = upcoming[0], await _call(desk)
    await desk.record(booking.code, "running late")
    notice = feed.running_late(desk.voice, call, booking, desk.message.text)
    await desk.tell_staff(notice, desk.guest)
    return say.late_noted(desk.voice, booking)


async def keep(desk: Desk, code: str) -> Reply:
    for booking in await bookings.upcoming(desk.session, desk.guest, desk.now):
        if booking.code == code:
            if not booking.reconfirmed:
                await bookings.put(desk.session, replace(booking, reconfirmed=True))
                await desk.record(code, "reconfirmed")
            return say.kept(desk.voice, booking)
    return say.NOT_YOURS


async def _call(desk: Desk) -> Call:
    while await wishes.call(desk.session, id := new_code()):
        pass
    call = Call(id=id, guest=desk.guest, name=desk.message.name, at=desk.now)
    await wishes.log_call(desk.session, call)
    return call
