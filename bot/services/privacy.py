"""Erasing a guest."""

from bot.chat import Reply
from bot.services import book, waitlist
from bot.services.desk import Desk
from bot.store import bookings, erasure, wishes
from bot.wording import guest as say


async def forget(desk: Desk, guest: str) -> None:
    """Cancel what is still to come, and leave only anonymous counts of the rest."""
    for booking in await bookings.upcoming(desk.session, guest, desk.now):
        await book.cancel(desk, booking)
    for entry in await wishes.entries_of(desk.session, guest):
        await waitlist.leave(desk, entry)
    await desk.release(guest)
    await erasure.erase(desk.session, guest)


async def forget_sender(desk: Desk) -> Reply:
    await forget(desk, desk.guest)
    desk.forgotten = True
    return say.FORGOTTEN
