"""`maitred run`."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path

from adapters.registry import platforms
from bot.cli.venue import SERVING, find_venue, is_postgres
from bot.cli.wiring import find_encoder, open_bot
from bot.errors import SetupError
from bot.platforms import Platform
from bot.runtime import timers
from bot.runtime.application import Application
from bot.runtime.connections import keep_connected
from bot.runtime.jobs import Job, every

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
TICK_SECONDS = 2
DRAIN_SECONDS = 15
EXIT_SECONDS = 19
STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGBREAK")  # the last is Windows' own


async def serve(config: Path | None, db: str | None, model: str | None) -> None:
    house, db = find_venue(config, db)
    if "DYNO" in os.environ and not is_postgres(db):
        raise SetupError(
            "Heroku wipes a dyno's disk at every restart, and a SQLite book would go with it."
            " Add a PostgreSQL database, so that DATABASE_URL is set."
        )
    wanted, stop = platforms(house), asyncio.Event()
    async with AsyncExitStack() as stack:
        stack.enter_context(_stopping_on_signals(stop))
        encoder = await find_encoder(house)
        app = await stack.enter_async_context(open_bot(house, db, model=model, encoder=encoder))
        runtime, operating = app.runtime, house.operating
        if not runtime.database.shared:
            if not await stack.enter_async_context(runtime.database.claim(SERVING)):
                raise SetupError(
                    f"Another `maitred run` is serving from {db}. Stop it first:"
                    " several can share only a PostgreSQL database."
                )
            names = {platform.name for platform in wanted}
            runtime.staff = [address for address in runtime.staff if address.platform in names]
        if operating.health_port:
            from adapters.health import health_endpoint

            await stack.enter_async_context(
                health_endpoint(app.health, operating.health_host, operating.health_port)
            )
        await work(app, wanted, stop)


async def work(app: Application, wanted: Sequence[Platform], stop: asyncio.Event) -> None:
    """Serve until `stop` is set, and then answer what has been taken."""
    refusals: list[SetupError] = []

    async def connect(platform: Platform) -> None:
        refusals.append(refusal := await keep_connected(app, platform))
        if len(refusals) < len(wanted):
            log.error("%s Carrying on without %s.", refusal, platform.name.title())
        else:
            stop.set()

    jobs = [*app.jobs, every(timedelta(minutes=10), app.runtime, timers.back_up)]
    tasks = [
        *(asyncio.create_task(connect(platform)) for platform in wanted),
        asyncio.create_task(_repeat(app.sweep, SWEEP_SECONDS)),
        *(asyncio.create_task(_repeat(partial(app.runner.run, job), TICK_SECONDS)) for job in jobs),
    ]
    try:
        await stop.wait()
    finally:
        for task in tasks:
            task.cancel()
    if len(refusals) == len(wanted):
        await asyncio.wait(tasks)
        raise refusals[-1]
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            await asyncio.wait(tasks)
            await app.sweep()
            await app.idle()


async def _repeat(job: Job, seconds: float) -> None:
    while True:
        await job()
        await asyncio.sleep(seconds)


@contextmanager
def _stopping_on_signals(stop: asyncio.Event) -> Iterator[None]:
    """Not by the loop's `add_signal_handler`, which Windows lacks."""
    loop = asyncio.get_running_loop()
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(_wind_down, stop))
        for number in signal.Signals
        if number.name in STOP_SIGNALS
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _wind_down(stop: asyncio.Event) -> None:
    """A thread that is stuck can't be cancelled. Leaving without it is as safe as any crash."""
    log.info("Stopping")
    stop.set()
    deadline = threading.Timer(EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
