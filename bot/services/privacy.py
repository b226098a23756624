"""Erasing a guest: first from the tables, in one transaction, and then from the files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.services import book, waits
from bot.services.desk import Desk
from bot.services.office import Office
from bot.store import erasure, outbox, saved_files, settings, talks, visits, wishes
from bot.store.database import Database, Session
from bot.wording import guest as say
from bot.wording import service as say_service

MOST_VISITS = 10_000


async def forget_sender(desk: Desk) -> Reply:
    await _forget(desk, desk.guest, await erasure.bookings_of(desk.session, desk.guest))
    return say.FORGOTTEN


async def same_guest(desk: Desk, booking: Booking) -> list[Booking]:
    """A booking, its account's others, and those that staff took under its name and phone."""
    found = [booking, *await erasure.bookings_of(desk.session, booking.guest)]
    for name, phone in {(b.name.casefold(), b.phone) for b in found}:
        sharing = await visits.with_phone(desk.session, phone, MOST_VISITS)
        found += [b for b in sharing if not b.guest and b.name.casefold() == name]
    return sorted(set(found), key=lambda b: (b.starts, b.code))


async def forget_for_staff(desk: Desk, guest: str, bookings: Sequence[Booking]) -> None:
    interrupted = bool(guest) and await erasure.drop_messages(desk.session, guest)
    await _forget(desk, guest, bookings)
    if (cancelled := upcoming(desk, bookings)) or interrupted:
        await desk.tell(guest, say_service.erased_by_staff(len(cancelled)), outbox.ERASURE)


def upcoming(desk: Desk, bookings: Sequence[Booking]) -> list[Booking]:
    return [b for b in bookings if b.status is Status.CONFIRMED and b.ends > desk.now]


async def wipe(database: Database) -> bool:
    """Clear what is left once the rows are gone. False if that must be tried again."""
    async with database.transaction() as session:
        await drop_strays(database, session)
    return await database.scrub()


async def drop_strays(database: Database, session: Session) -> None:
    """Conversations and attachments that no longer have an owner."""
    await talks.drop_stray_memory(database, session)
    for path in await saved_files.take_disowned(session):
        with suppress(OSError):  # gone, or saved by another user or machine
            path.unlink()


async def finish(office: Office) -> None:
    """A timed job, in case a crash or a busy file cut the wiping short."""
    database = office.database
    async with database.reading() as session:
        mark = await erasure.to_wipe(session)
    if mark and await wipe(database):
        async with database.transaction() as session:
            await settings.put(session, erasure.WIPED, mark)


async def _forget(desk: Desk, guest: str, bookings: Sequence[Booking]) -> None:
    """Cancel what is still to come, and leave only anonymous counts of the rest."""
    session, codes = desk.session, [booking.code for booking in bookings]
    desk.forgotten = guest == desk.guest
    waiting = await wishes.of(session, guest)
    for wish in waiting:
        await waits.end(desk, wish)
    await erasure.clear_outbox(session, guest, codes)
    for booking in upcoming(desk, bookings):  # staff hear of the free table, but not whose it was
        await book.cancel(desk, replace(booking, guest="", name=""))
    await desk.release(guest)
    await erasure.erase(session, guest, codes)
    if bookings or waiting:
        await erasure.erase_staff_copies(session)
