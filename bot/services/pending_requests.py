"""Ending a guest's wait, for a table or for staff. If they didn't end it, they are told."""

from dataclasses import replace

from bot.domain.booking import Booking, Status
from bot.domain.table_request import StaffRequest, TableRequest, WaitlistEntry
from bot.services.unit_of_work import UnitOfWork
from bot.store import outbox, table_requests
from bot.wording import feed, waitlist_text


async def end(uow: UnitOfWork, request: TableRequest) -> None:
    if isinstance(request, WaitlistEntry):
        await table_requests.delist(uow.session, request.id)
        await withdraw_offer(uow, request)
    else:
        await table_requests.settle_request(uow.session, request.id)


async def withdraw(uow: UnitOfWork, request: TableRequest) -> None:
    """End it before it is met. Staff hear that they need not answer."""
    await end(uow, request)
    if isinstance(request, StaffRequest):
        await uow.report(feed.request_withdrawn(uow.fmt, request), request)


async def withdraw_offer(uow: UnitOfWork, entry: WaitlistEntry) -> bool:
    """Whether the guest had been sent one."""
    await uow.release(entry.id)
    return not await outbox.recall(uow.session, outbox.offer_topic(entry.id)) and bool(
        entry.offered
    )


async def requeue(uow: UnitOfWork, entry: WaitlistEntry) -> bool:
    """Take an offer back, and keep the guest's place. Returns whether they had been sent it."""
    await table_requests.enlist(uow.session, replace(entry, offered=None, offer_until=None))
    uow.freed.add(entry.day)
    return await withdraw_offer(uow, entry)


async def take_back_offer(uow: UnitOfWork, entry: WaitlistEntry) -> None:
    if await requeue(uow, entry):
        await uow.tell(entry.guest, waitlist_text.OFFER_FELL_THROUGH)


async def follow(uow: UnitOfWork, old: Booking, new: Booking, granted: str = "") -> None:
    """Bring the requests to change a booking into line with what has just become of it."""
    for request in await table_requests.of(uow.session, old.guest) if old.guest else ():
        if request.code != old.code or request.id == granted:
            continue
        now = request.after(old, new) if new.status is Status.CONFIRMED else None
        if now is None:
            await withdraw(uow, request)
            await uow.tell(request.guest, waitlist_text.overtaken(uow.fmt, request, new))
        elif now != request:
            await _update(uow, request, now)


async def _update(uow: UnitOfWork, was: TableRequest, now: TableRequest) -> None:
    same_table = now.is_like(was) and now.area == was.area
    if isinstance(now, StaffRequest):
        if now.starts != was.starts:
            now = now.asked(uow.house, uow.now)
        await table_requests.ask_staff(uow.session, now)
        if not same_table:
            await uow.report(feed.request(uow.fmt, now), now)
    elif isinstance(now, WaitlistEntry) and same_table:
        await table_requests.enlist(uow.session, now)
    elif isinstance(now, WaitlistEntry):
        await take_back_offer(uow, now)
