"""Work that no message asks for. A job is safe to run again, and in several processes at once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from bot.runtime.failure_log import FailureLog
from bot.services.unit_of_work import UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.store.database import Database, Session

Job = Callable[[], Awaitable[None]]
Due = TypeVar("Due")

JOB_SECONDS = 120


class JobRunner:
    """A job that fails or hangs stops no other."""

    def __init__(self, database: Database) -> None:
        self.failures = FailureLog(database, "A timed job failed")

    async def run(self, job: Job) -> None:
        try:
            async with asyncio.timeout(JOB_SECONDS):
                await job()
        except Exception as error:
            self.failures.failed(job, error)
        else:
            self.failures.worked(job)


def every(
    interval: timedelta, runtime: VenueRuntime, work: Callable[[VenueRuntime], Awaitable[None]]
) -> Job:
    last: datetime | None = None

    async def job() -> None:
        nonlocal last
        now = runtime.clock.now()
        if last is None or abs(now - last) >= interval:
            last = now
            await work(runtime)

    return job


def whenever_due(
    runtime: VenueRuntime,
    find: Callable[[Session, datetime], Awaitable[Sequence[Due]]],
    work: Callable[[UnitOfWork, Due], Awaitable[None]],
) -> Job:
    """It looks before it writes: with nothing due, it takes no lock and leaves the disk alone."""

    async def job() -> None:
        async with runtime.reading() as uow:
            if not await find(uow.session, uow.now):
                return
        async with runtime.transaction() as uow:
            for due in await find(uow.session, uow.now):
                await work(uow, due)

    return job
