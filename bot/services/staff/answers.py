"""Staff answer a guest: yes or no to a request, or a reply in their own words."""

from dataclasses import replace

from bot.chat import Reply
from bot.domain.booking import Status
from bot.services.desk import Desk
from bot.services.staff import staff_book
from bot.services.staff.staff_fit import Instructions
from bot.store import bookings, calls, wishes
from bot.wording import notices, refusals
from bot.wording import staff as say


async def approve(desk: Desk, id: str, given: Instructions) -> Reply:
    if not (wish := await wishes.request(desk.session, id)):
        return say.REQUEST_GONE
    current = await bookings.get(desk.session, wish.code) if wish.code else None
    if current and current.status is not Status.CONFIRMED:
        await wishes.settle_request(desk.session, id)
        return refusals.already(current)
    if current:
        booking = await staff_book.change(desk, current, wish.onto(current), given)
    else:
        booking = await staff_book.add(desk, wish, given)
    if isinstance(booking, Reply):
        return say.or_choose_tables(booking, wish)
    await wishes.settle_request(desk.session, id)
    await desk.tell(wish.guest, notices.approved(desk.voice, booking))
    return say.booked(desk.voice, booking)


async def decline(desk: Desk, id: str, message: str) -> Reply:
    if not (wish := await wishes.request(desk.session, id)):
        return say.REQUEST_GONE
    await wishes.settle_request(desk.session, id)
    await wishes.turn_away(desk.session, wish)
    await desk.tell(wish.guest, notices.declined(desk.voice, wish, message))
    return say.declined(desk.voice, wish)


async def reply(desk: Desk, id: str, text: str) -> Reply:
    if not (call := await calls.get(desk.session, id.upper())):
        return say.CALL_GONE
    await calls.put(desk.session, replace(call, answered=True))
    await desk.tell(call.guest, notices.answer(desk.voice, text))
    return say.answered(call)
