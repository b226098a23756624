"""Everything that runs by the clock, and the housekeeping among it."""

import asyncio
import logging
from datetime import timedelta
from functools import partial

from bot.domain.hours import local
from bot.domain.weather import Forecaster
from bot.runtime.jobs import Job, every, whenever_due
from bot.services import privacy, reminders, staff_calls, staff_requests, waitlist
from bot.services.guests import unsaved_notes
from bot.services.staff import door
from bot.services.staff.staff_jobs import StaffJobs
from bot.services.unit_of_work import FEED_SPAN
from bot.services.venue_runtime import VenueRuntime
from bot.store import backups, calls, expiry, feed_shares, outbox, room, table_requests
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

OUTBOX_LIFE = timedelta(days=7)
STAFF_OUTBOX_LIFE = timedelta(days=1)  # a feed is no use late, and perhaps nothing serves it
QUIET_HOUR = 4


def timed_jobs(runtime: VenueRuntime, forecaster: Forecaster) -> list[Job]:
    staff_jobs = StaffJobs(runtime)
    return [
        partial(let_lapse, runtime),
        staff_jobs.check_config,
        whenever_due(runtime, partial(door.gone_home, runtime.house), door.clear_table),
        whenever_due(runtime, table_requests.requests_due, staff_requests.chase),
        whenever_due(runtime, calls.to_send, staff_calls.send_gathered),
        whenever_due(runtime, feed_shares.to_catch_up, staff_calls.catch_up),
        staff_jobs.brief,
        partial(reminders.send_due, runtime, forecaster),
        every(timedelta(minutes=1), runtime, privacy.finish),
        every(timedelta(hours=1), runtime, tidy),
    ]


async def let_lapse(runtime: VenueRuntime) -> None:
    """Holds, offers and places on the waitlist whose time is up."""
    async with runtime.reading() as uow:
        if not await expiry.any_lapsed(uow.session, uow.now):
            return
    async with runtime.transaction() as uow:
        await waitlist.expire(uow)
        uow.let_go(lapsed := await room.release_lapsed(uow.session, uow.now))
        for hold in lapsed:
            await unsaved_notes.save_when_unanswered(uow, hold)


async def tidy(runtime: VenueRuntime) -> None:
    """Old conversations, what recognises an old message, and outbox items that nobody came for."""
    database, now = runtime.database, runtime.clock.now()
    cutoffs = expiry.Cutoffs(
        conversations=now - timedelta(days=runtime.house.operating.conversation_days),
        shares=now - FEED_SPAN,
        outbox_items=now - OUTBOX_LIFE,
        staff_items=now - STAFF_OUTBOX_LIFE,
        staff_queues=[outbox.queue_of(address) for address in runtime.staff],
    )
    async with database.reading() as session:
        if not await expiry.any_expired(session, cutoffs):
            return
    async with database.transaction() as session:
        await expiry.expire(session, cutoffs)
        await privacy.drop_strays(database, session)


async def back_up(runtime: VenueRuntime) -> None:
    """A SQLite book is copied each night, or at the first start after it."""
    database, wall = runtime.database, local(runtime.house, runtime.clock.now())
    if not isinstance(database, Sqlite):
        return
    night = (wall - timedelta(hours=QUIET_HOUR)).date()
    if await asyncio.to_thread(backups.nightly, database.path, night):
        log.info("Backed up the book")
        if wall.hour == QUIET_HOUR:
            await database.scrub(whatever_the_size=True)
