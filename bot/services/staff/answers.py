"""Staff answer a guest: yes or no to a request, or a reply in their own words."""

from dataclasses import replace

from bot.domain.booking import Status
from bot.messages import Reply
from bot.services.staff import staff_bookings
from bot.services.staff.staff_fitting import Instructions
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, calls, table_requests
from bot.wording import notices, refusals, staff_text


async def approve(uow: UnitOfWork, id: str, given: Instructions) -> Reply:
    if not (request := await table_requests.request(uow.session, id)):
        return staff_text.REQUEST_GONE
    current = await bookings.get(uow.session, request.code) if request.code else None
    if current and current.status is not Status.CONFIRMED:
        await table_requests.settle_request(uow.session, id)
        return refusals.already(current)
    if current:
        booking = await staff_bookings.change(uow, current, request.onto(current), given)
    else:
        booking = await staff_bookings.add(uow, request, given)
    if isinstance(booking, Reply):
        return staff_text.or_choose_tables(booking, request)
    await table_requests.settle_request(uow.session, id)
    await uow.tell(request.guest, notices.approved(uow.fmt, booking))
    return staff_text.booked(uow.fmt, booking)


async def decline(uow: UnitOfWork, id: str, message: str) -> Reply:
    if not (request := await table_requests.request(uow.session, id)):
        return staff_text.REQUEST_GONE
    await table_requests.settle_request(uow.session, id)
    await table_requests.turn_away(uow.session, request)
    await uow.tell(request.guest, notices.declined(uow.fmt, request, message))
    return staff_text.declined(uow.fmt, request)


async def reply(uow: UnitOfWork, id: str, text: str) -> Reply:
    if not (call := await calls.get(uow.session, id.upper())):
        return staff_text.CALL_GONE
    await calls.put(uow.session, replace(call, answered=True))
    await uow.tell(call.guest, notices.answer(uow.fmt, text))
    return staff_text.answered(call)
