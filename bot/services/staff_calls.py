"""Passing a guest's words to staff. A run of messages is one call, so it can't bury the feed."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from bot.domain.ids import new_code
from bot.domain.table_request import CallKind, StaffCall
from bot.messages import MAX_MESSAGE_CHARS, Reply
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, calls, feed_shares, table_requests
from bot.wording import feed, guest_text
from bot.wording.formatter import one_line

OPEN_FOR = timedelta(hours=1)  # unless staff answer sooner
# The notices of each kind in one call; the rest go together.
AT_ONCE: dict[CallKind, int] = {
    "person": 1,
    "late": 2,
    "question": 5,
    "complaint": 3,
    "illness": 3,
    "lost": 3,
    "other": 3,
}
GATHERING = timedelta(minutes=5)
MAX_SAID = 2 * MAX_MESSAGE_CHARS + 2


async def pass_on(
    uow: UnitOfWork, kind: CallKind, said: str, notice: Callable[[StaffCall, str], Reply]
) -> Reply | None:
    """None if staff were told at once. Otherwise, what to tell the guest."""
    call, said = await _open(uow), one_line(said)
    is_new = bool(said) and said not in call.said.splitlines()
    fits = len(call.said) + len(said) < MAX_SAID
    noted = replace(call, said=f"{call.said}{said}\n") if is_new and fits else call
    due = kind not in call.notices or (noted != call and call.notices.count(kind) < AT_ONCE[kind])
    urgent = kind == "illness" and kind not in call.notices
    if due and (await uow.is_within_share(notice(call, said)) or urgent):
        await calls.put(uow.session, replace(noted, notices=(*call.notices, kind)))
        await uow.tell_staff(notice(call, said), uow.guest)
        return None
    if due or noted != call:
        unsent = call.unsent + noted.said.removeprefix(call.said)
        send_at = call.send_at or uow.now + GATHERING
        await calls.put(uow.session, replace(noted, unsent=unsent, send_at=send_at))
    return guest_text.call_is_full(uow.house) if is_new and not fits else guest_text.CALL_STANDS


async def send_gathered(uow: UnitOfWork, call: StaffCall) -> None:
    await calls.put(uow.session, replace(call, unsent="", send_at=None))
    await uow.tell_staff(feed.more_said(call), call.guest)


async def catch_up(uow: UnitOfWork, guest: str) -> None:
    """Where things stand with a guest whose changes were left out of the feed."""
    await feed_shares.unmute(uow.session, guest)
    for booking in await bookings.upcoming(uow.session, guest, uow.now):
        await uow.report(feed.standing(uow.fmt, booking), booking)
    for request in await table_requests.requests_of(uow.session, guest):
        await uow.report(feed.request(uow.fmt, request), request)


async def _open(uow: UnitOfWork) -> StaffCall:
    if call := await calls.unanswered(uow.session, uow.guest, uow.now - OPEN_FOR):
        return call
    return await new_call(uow)


async def new_call(uow: UnitOfWork) -> StaffCall:
    while await calls.get(uow.session, id := new_code()):
        pass
    return StaffCall(id=id, guest=uow.guest, name=uow.message.name, at=uow.now)
