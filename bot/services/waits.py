"""Ending a guest's wait, for a table or for staff. If they didn't end it, they are told."""

from dataclasses import replace

from bot.domain.booking import Booking, Status
from bot.domain.wish import Entry, StaffRequest, Wish
from bot.services.desk import Desk
from bot.store import outbox, wishes
from bot.wording import feed
from bot.wording import waitlist as say


async def end(desk: Desk, wish: Wish) -> None:
    if isinstance(wish, Entry):
        await wishes.delist(desk.session, wish.id)
        await withdraw_offer(desk, wish)
    else:
        await wishes.settle_request(desk.session, wish.id)


async def withdraw(desk: Desk, wish: Wish) -> None:
    """End it before it is met. Staff hear that they need not answer."""
    await end(desk, wish)
    if isinstance(wish, StaffRequest):
        await desk.report(feed.request_withdrawn(desk.voice, wish), wish)


async def withdraw_offer(desk: Desk, entry: Entry) -> bool:
    """Whether the guest had been sent one."""
    await desk.release(entry.id)
    return not await outbox.recall(desk.session, f"offer:{entry.id}") and bool(entry.offered)


async def requeue(desk: Desk, entry: Entry) -> bool:
    """Take an offer back, and keep the guest's place. Returns whether they had been sent it."""
    await wishes.enlist(desk.session, replace(entry, offered=None, offer_until=None))
    desk.freed.add(entry.day)
    return await withdraw_offer(desk, entry)


async def take_back_offer(desk: Desk, entry: Entry) -> None:
    if await requeue(desk, entry):
        await desk.tell(entry.guest, say.OFFER_FELL_THROUGH)


async def follow(desk: Desk, old: Booking, new: Booking, granted: str = "") -> None:
    """Bring the wishes to change a booking into line with what has just become of it."""
    for wish in await wishes.of(desk.session, old.guest) if old.guest else ():
        if wish.code != old.code or wish.id == granted:
            continue
        now = wish.after(old, new) if new.status is Status.CONFIRMED else None
        if now is None:
            await withdraw(desk, wish)
            await desk.tell(wish.guest, say.overtaken(desk.voice, wish, new))
        elif now != wish:
            await _update(desk, wish, now)


async def _update(desk: Desk, was: Wish, now: Wish) -> None:
    same_table = now.is_like(was) and now.area == was.area
    if isinstance(now, StaffRequest):
        if now.starts != was.starts:
            now = now.asked(desk.house, desk.now)
        await wishes.ask_staff(desk.session, now)
        if not same_table:
            await desk.report(feed.request(desk.voice, now), now)
    elif isinstance(now, Entry) and same_table:
        await wishes.enlist(desk.session, now)
    elif isinstance(now, Entry):
        await take_back_offer(desk, now)
