"""Tables that only staff can grant. Neither they nor the guest are left to forget one."""

from dataclasses import asdict, replace

from bot.domain.deadlines import chase_time, warning_time
from bot.domain.table_request import RequestReason, StaffRequest, TableRequest
from bot.services import book
from bot.services.unit_of_work import UnitOfWork
from bot.store import table_requests
from bot.wording import feed, notices


async def make(uow: UnitOfWork, request: TableRequest, reason: RequestReason) -> None:
    waiting = StaffRequest(**asdict(request), reason=reason, remind_at=uow.now, warn_at=None)
    await send(uow, waiting.asked(uow.house, uow.now))


async def send(uow: UnitOfWork, request: StaffRequest) -> None:
    await table_requests.ask_staff(uow.session, request := await book.keep_notes(uow, request))
    await uow.report(feed.request(uow.fmt, request), request)


async def chase(uow: UnitOfWork, request: StaffRequest) -> None:
    house, now, starts = uow.house, uow.now, request.starts
    if starts <= now:
        await table_requests.settle_request(uow.session, request.id)
        await uow.tell(request.guest, notices.never_answered(uow.fmt, request))
        await uow.report(feed.request_lapsed(uow.fmt, request), request)
        return
    if request.warn_at and request.warn_at <= now:
        await uow.tell(request.guest, notices.unanswered(uow.fmt, request))
        request = replace(request, warn_at=warning_time(house, starts, now, first=False))
    request = replace(request, remind_at=chase_time(house, starts, now, first=False))
    await table_requests.ask_staff(uow.session, request)
    await uow.report(feed.request(uow.fmt, request, again=True), request)
