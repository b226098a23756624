"""What runs by the clock. Each job is safe to run again, and in several processes at once.

A job looks before it writes: with nothing due it takes no lock and leaves the disk alone.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from bot.domain.hours import local
from bot.services import waitlist
from bot.services.office import Office
from bot.store import backups, expiry, outbox, room, talks, wishes
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

PARCEL_LIFE = timedelta(days=7)
STAFF_PARCEL_LIFE = timedelta(days=1)  # a feed is no use late, and perhaps nothing serves it
QUIET_HOUR = 4


def every(interval: timedelta, office: Office, work: Callable[[Office], Awaitable[None]]) -> Job:
    last: datetime | None = None

    async def job() -> None:
        nonlocal last
        now = office.clock.now()
        if last is None or abs(now - last) >= interval:
            last = now
            await work(office)

    return job


async def let_lapse(office: Office) -> None:
    """Holds, offers and requests whose time is up."""
    async with office.reading() as desk:
        if not await expiry.any_lapsed(desk.session, desk.now):
            return
    async with office.desk() as desk:
        await waitlist.expire(desk)
        desk.freed.update(hold.day for hold in await room.release_lapsed(desk.session, desk.now))
        await wishes.drop_past_large_parties(desk.session, desk.now)


async def tidy(office: Office) -> None:
    """Old conversations, what recognises an old message, and parcels that nobody came for."""
    database, now = office.database, office.clock.now()
    cutoffs = expiry.Cutoffs(
        conversations=now - timedelta(days=office.house.operating.conversation_days),
        parcels=now - PARCEL_LIFE,
        staff_parcels=now - STAFF_PARCEL_LIFE,
        staff_lanes=[outbox.lane_of(address) for address in office.staff],
    )
    async with database.reading() as session:
        if not await expiry.any_expired(session, cutoffs):
            return
    async with database.transaction() as session:
        await expiry.expire(session, cutoffs)
        await talks.drop_stray_memory(database, session)


async def back_up(office: Office) -> None:
    """A SQLite book is copied each night, or at the first start after it."""
    database, wall = office.database, local(office.house, office.clock.now())
    if not isinstance(database, Sqlite):
        return
    night = (wall - timedelta(hours=QUIET_HOUR)).date()
    if await asyncio.to_thread(backups.nightly, database.path, night):
        log.info("Backed up the book")
        if wall.hour == QUIET_HOUR:
            await database.scrub(whatever_the_size=True)
