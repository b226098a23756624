"""Taking a guest out of every table. Rows are found by their owner, never by what they say."""

import json
from collections.abc import Collection

from bot.domain.booking import Booking
from bot.store import import_export, inbox, outbox, settings
from bot.store.bookings import BOOKINGS
from bot.store.database import Session

LATEST = "erasure.latest"  # the last message that had come in when a guest was last erased
WIPED = "erasure.wiped"


async def bookings_of(session: Session, guest: str) -> list[Booking]:
    return await BOOKINGS.where(session, "guest = ? ORDER BY starts", guest) if guest else []


async def namesakes(session: Session, name: str) -> list[str]:
    sql = "SELECT code FROM bookings WHERE lower(name) = lower(?) ORDER BY starts DESC LIMIT 50"
    return [row["code"] for row in await session.run(sql, name)]


async def clear_outbox(session: Session, guest: str, codes: Collection[str]) -> None:
    """Drop what is addressed to the guest, or is about them or their bookings."""
    if guest:
        await session.run("DELETE FROM outbox WHERE about = ? OR lane = ?", guest, guest)
    notices = await session.run("SELECT seq, codes FROM outbox WHERE codes <> '[]'")
    theirs = (row for row in notices if not set(json.loads(row["codes"])).isdisjoint(codes))
    await session.run_many("DELETE FROM outbox WHERE seq = ?", ([row["seq"]] for row in theirs))


async def drop_messages(session: Session, guest: str) -> bool:
    """Whether any were still waiting."""
    rows = await session.run(
        "UPDATE inbox SET lane = NULL, message = NULL WHERE lane IN (?, ?) RETURNING seq",
        *inbox.queues_of(guest),
    )
    return bool(rows)


async def erase(session: Session, guest: str, codes: Collection[str]) -> None:
    for sql in (
        "UPDATE bookings SET guest = '', name = '', phone = '', notes = '', staff_notes = '',"
        " remind_at = NULL WHERE code = ?",
        "UPDATE events SET detail = '' WHERE code = ?",
    ):
        await session.run_many(sql, ([code] for code in codes))
    await import_export.forget(session, codes)
    if guest:
        await session.run("UPDATE events SET actor = '', actor_name = '' WHERE actor = ?", guest)
        await session.run("UPDATE saved_files SET owner = '' WHERE owner = ?", guest)
        await session.run("UPDATE feed_shares SET guest = '' WHERE guest = ?", guest)
        for table in "calls", "talks", "threads":
            await session.run(f"DELETE FROM {table} WHERE guest = ?", guest)
    await settings.put(session, LATEST, str(await inbox.last(session)))


async def erase_staff_copies(session: Session) -> None:
    """What staff asked and were shown may name anyone in the book."""
    staff = "(SELECT guest FROM threads WHERE staff = 1)"
    # They still get an answer that is on its way. The files are wiped again once it has gone.
    await session.run(
        f"UPDATE outbox SET topic = ? WHERE state = 'waiting' AND topic = '' AND lane IN {staff}",
        outbox.ERASURE,
    )
    await session.run(f"DELETE FROM calls WHERE guest IN {staff}")
    await session.run(
        f"DELETE FROM outbox WHERE about IN {staff} AND about <> lane AND codes = '[]'"
    )
    await session.run("DELETE FROM threads WHERE staff = 1")
    await session.run("UPDATE saved_files SET owner = '' WHERE staff = 1")


async def latest(session: Session) -> int:
    return int(await settings.get(session, LATEST) or 0)


async def to_wipe(session: Session) -> str:
    """A mark for the state of things, if the files have not been wiped since it came about."""
    if not (erasure := await latest(session)):
        return ""
    mark = f"{erasure} {'sending' if await outbox.is_waiting(session, outbox.ERASURE) else 'sent'}"
    return mark if mark != await settings.get(session, WIPED) else ""
