"""Tables that only staff can grant. Neither they nor the guest are left to forget one."""

from dataclasses import asdict, replace

from bot.domain.deadlines import chase_time, warning_time
from bot.domain.wish import RequestReason, StaffRequest, Wish
from bot.services import book
from bot.services.desk import Desk
from bot.store import wishes
from bot.wording import feed, notices


async def make(desk: Desk, wish: Wish, reason: RequestReason) -> None:
    request = StaffRequest(**asdict(wish), reason=reason, remind_at=desk.now, warn_at=None)
    await send(desk, request.asked(desk.house, desk.now))


async def send(desk: Desk, request: StaffRequest) -> None:
    await wishes.ask_staff(desk.session, request := await book.keep_notes(desk, request))
    await desk.report(feed.request(desk.voice, request), request)


async def chase(desk: Desk, request: StaffRequest) -> None:
    house, now, starts = desk.house, desk.now, request.starts
    if starts <= now:
        await wishes.settle_request(desk.session, request.id)
        await desk.tell(request.guest, notices.never_answered(desk.voice, request))
        await desk.report(feed.request_lapsed(desk.voice, request), request)
        return
    if request.warn_at and request.warn_at <= now:
        await desk.tell(request.guest, notices.unanswered(desk.voice, request))
        request = replace(request, warn_at=warning_time(house, starts, now, first=False))
    request = replace(request, remind_at=chase_time(house, starts, now, first=False))
    await wishes.ask_staff(desk.session, request)
    await desk.report(feed.request(desk.voice, request, again=True), request)
