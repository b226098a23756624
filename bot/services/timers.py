"""What runs by the clock. Each job is safe to run again, and in several processes at once.

A job looks before it writes: with nothing due it takes no lock and leaves the disk alone.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from bot.domain.hours import local
from bot.services import privacy, waitlist
from bot.services.desk import FEED_SPAN, Desk
from bot.services.guests import unsaved_notes
from bot.services.office import Office
from bot.store import backups, expiry, outbox, room
from bot.store.database import Session
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]
Due = TypeVar("Due")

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


def whenever_due(
    office: Office,
    find: Callable[[Session, datetime], Awaitable[Sequence[Due]]],
    work: Callable[[Desk, Due], Awaitable[None]],
) -> Job:
    async def job() -> None:
        async with office.reading() as desk:
            if not await find(desk.session, desk.now):
                return
        async with office.desk() as desk:
            for due in await find(desk.session, desk.now):
                await work(desk, due)

    return job


async def let_lapse(office: Office) -> None:
    """Holds, offers and places on the waitlist whose time is up."""
    async with office.reading() as desk:
        if not await expiry.any_lapsed(desk.session, desk.now):
            return
    async with office.desk() as desk:
        await waitlist.expire(desk)
        desk.let_go(lapsed := await room.release_lapsed(desk.session, desk.now))
        for hold in lapsed:
            await unsaved_notes.save_when_unanswered(desk, hold)


async def tidy(office: Office) -> None:
    """Old conversations, what recognises an old message, and parcels that nobody came for."""
    database, now = office.database, office.clock.now()
    cutoffs = expiry.Cutoffs(
        conversations=now - timedelta(days=office.house.operating.conversation_days),
        shares=now - FEED_SPAN,
        parcels=now - PARCEL_LIFE,
        staff_parcels=now - STAFF_PARCEL_LIFE,
        staff_lanes=[outbox.lane_of(address) for address in office.staff],
    )
    async with database.reading() as session:
        if not await expiry.any_expired(session, cutoffs):
            return
    async with database.transaction() as session:
        await expiry.expire(session, cutoffs)
        await privacy.drop_strays(database, session)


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
