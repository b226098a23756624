"""Passing a guest's words to staff. A run of messages is one call, so it can't bury the feed."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from bot.chat import MAX_MESSAGE_CHARS, Reply
from bot.domain.booking import new_code
from bot.domain.wish import Call, CallKind
from bot.services.desk import Desk
from bot.store import bookings, calls, feed_shares, wishes
from bot.wording import feed
from bot.wording import guest as say
from bot.wording.voice import one_line

OPEN_FOR = timedelta(hours=1)  # unless staff answer sooner
AT_ONCE = {"person": 1, "late": 2, "question": 5}  # notices in one call; the rest go together
GATHERING = timedelta(minutes=5)
MAX_SAID = 2 * MAX_MESSAGE_CHARS + 2


async def pass_on(
    desk: Desk, kind: CallKind, said: str, notice: Callable[[Call, str], Reply]
) -> Reply | None:
    """None if staff were told at once. Otherwise, what to tell the guest."""
    call, said = await _open(desk), one_line(said)
    is_new = bool(said) and said not in call.said.splitlines()
    fits = len(call.said) + len(said) < MAX_SAID
    noted = replace(call, said=f"{call.said}{said}\n") if is_new and fits else call
    due = kind not in call.notices or (noted != call and call.notices.count(kind) < AT_ONCE[kind])
    if due and await desk.is_within_share(notice(call, said)):
        await calls.put(desk.session, replace(noted, notices=(*call.notices, kind)))
        await desk.tell_staff(notice(call, said), desk.guest)
        return None
    if due or noted != call:
        unsent = call.unsent + noted.said.removeprefix(call.said)
        send_at = call.send_at or desk.now + GATHERING
        await calls.put(desk.session, replace(noted, unsent=unsent, send_at=send_at))
    return say.call_is_full(desk.house) if is_new and not fits else say.CALL_STANDS


async def send_gathered(desk: Desk, call: Call) -> None:
    await calls.put(desk.session, replace(call, unsent="", send_at=None))
    await desk.tell_staff(feed.more_said(call), call.guest)


async def catch_up(desk: Desk, guest: str) -> None:
    """Where things stand with a guest whose changes were left out of the feed."""
    await feed_shares.unmute(desk.session, guest)
    for booking in await bookings.upcoming(desk.session, guest, desk.now):
        await desk.report(feed.standing(desk.voice, booking), booking)
    for request in await wishes.requests_of(desk.session, guest):
        await desk.report(feed.request(desk.voice, request), request)


async def _open(desk: Desk) -> Call:
    if call := await calls.unanswered(desk.session, desk.guest, desk.now - OPEN_FOR):
        return call
    while await calls.get(desk.session, id := new_code()):
        pass
    return Call(id=id, guest=desk.guest, name=desk.message.name, at=desk.now)
