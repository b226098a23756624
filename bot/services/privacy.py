"""Erasing a guest: first from the tables, in one transaction, and then from the files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.domain.booking import Booking, Status
from bot.messages import Reply
from bot.services import book, pending_requests
from bot.services.unit_of_work import UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.store import dialogues, erasure, outbox, saved_files, settings, table_requests, visits
from bot.store.database import Database, Session
from bot.wording import guest_text, intake_text

MOST_VISITS = 10_000


async def forget_sender(uow: UnitOfWork) -> Reply:
    await _forget(uow, uow.guest, await erasure.bookings_of(uow.session, uow.guest))
    return guest_text.FORGOTTEN


async def same_guest(uow: UnitOfWork, booking: Booking) -> list[Booking]:
    """A booking, its account's others, and those that staff took under its name and phone."""
    found = [booking, *await erasure.bookings_of(uow.session, booking.guest)]
    for name, phone in {(b.name.casefold(), b.phone) for b in found}:
        sharing = await visits.with_phone(uow.session, phone, MOST_VISITS)
        found += [b for b in sharing if not b.guest and b.name.casefold() == name]
    return sorted(set(found), key=lambda b: (b.starts, b.code))


async def forget_for_staff(uow: UnitOfWork, guest: str, bookings: Sequence[Booking]) -> None:
    interrupted = bool(guest) and await erasure.drop_messages(uow.session, guest)
    await _forget(uow, guest, bookings)
    if (cancelled := upcoming(uow, bookings)) or interrupted:
        await uow.tell(guest, intake_text.erased_by_staff(len(cancelled)), outbox.ERASURE)


def upcoming(uow: UnitOfWork, bookings: Sequence[Booking]) -> list[Booking]:
    return [b for b in bookings if b.status is Status.CONFIRMED and b.ends > uow.now]


async def wipe(database: Database) -> bool:
    """Clear what is left once the rows are gone. False if that must be tried again."""
    async with database.transaction() as session:
        await drop_strays(database, session)
    return await database.scrub()


async def drop_strays(database: Database, session: Session) -> None:
    """Conversations and attachments that no longer have an owner."""
    await dialogues.drop_stray_memory(database, session)
    for path in await saved_files.take_disowned(session):
        with suppress(OSError):  # gone, or saved by another user or machine
            path.unlink()


async def finish(runtime: VenueRuntime) -> None:
    """A timed job, in case a crash or a busy file cut the wiping short."""
    database = runtime.database
    async with database.reading() as session:
        mark = await erasure.to_wipe(session)
    if mark and await wipe(database):
        async with database.transaction() as session:
            await settings.put(session, erasure.WIPED, mark)


async def _forget(uow: UnitOfWork, guest: str, bookings: Sequence[Booking]) -> None:
    """Cancel what is still to come, and leave only anonymous counts of the rest."""
    session, codes = uow.session, [booking.code for booking in bookings]
    uow.forgotten = guest == uow.guest
    waiting = await table_requests.of(session, guest)
    for request in waiting:
        await pending_requests.end(uow, request)
    await erasure.clear_outbox(session, guest, codes)
    for booking in upcoming(uow, bookings):  # staff hear of the free table, but not whose it was
        await book.cancel(uow, replace(booking, guest="", name=""))
    await uow.release(guest)
    await erasure.erase(session, guest, codes)
    if bookings or waiting:
        await erasure.erase_staff_copies(session)
