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

from bot.chat import Platform, SetupError
from bot.cli.venue import SERVING, find_venue, is_postgres
from bot.cli.wiring import open_bot
from bot.config import Config
from bot.reception import FrontDoor
from bot.services import timers
from bot.services.timers import Job
from bot.switchboard import keep_connected

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
TICK_SECONDS = 2
DRAIN_SECONDS = 15
EXIT_SECONDS = 19
STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGBREAK")  # the last is Windows' own
NO_TOKENS = "Set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or all three."


def platforms(house: Config) -> list[Platform]:
    """The platforms whose tokens are in the environment."""
    found: list[Platform] = []
    if token := os.environ.get("DISCORD_TOKEN"):
        from adapters.discord import Discord

        found.append(Discord(house.discord, token))
    bot_token, app_token = os.environ.get("SLACK_BOT_TOKEN"), os.environ.get("SLACK_APP_TOKEN")
    if bot_token and app_token:
        from adapters.slack import Slack

        found.append(Slack(house.slack, bot_token, app_token))
    elif bot_token or app_token:
        raise SetupError("Slack needs both SLACK_BOT_TOKEN (xoxb-…) and SLACK_APP_TOKEN (xapp-…).")
    return found


async def serve(config: Path | None, db: str | None, model: str | None) -> None:
    house, db = find_venue(config, db)
    if "DYNO" in os.environ and not is_postgres(db):
        raise SetupError(
            "Heroku wipes a dyno's disk at every restart, and a SQLite book would go with it."
            " Add a PostgreSQL database, so that DATABASE_URL is set."
        )
    if not (wanted := platforms(house)):
        raise SetupError(NO_TOKENS)
    stop = asyncio.Event()
    async with AsyncExitStack() as stack:
        stack.enter_context(_stopping_on_signals(stop))
        door = await stack.enter_async_context(open_bot(house, db, model=model))
        office, operating = door.office, house.operating
        if not office.database.shared:
            if not await stack.enter_async_context(office.database.claim(SERVING)):
                raise SetupError(
                    f"Another `maitred run` is serving from {db}. Stop it first:"
                    " several can share only a PostgreSQL database."
                )
            names = {platform.name for platform in wanted}
            office.staff = [address for address in office.staff if address.platform in names]
        if operating.health_port:
            from adapters.health import health_endpoint

            await stack.enter_async_context(
                health_endpoint(door.status, operating.health_host, operating.health_port)
            )
        await work(door, wanted, stop)


async def work(door: FrontDoor, wanted: Sequence[Platform], stop: asyncio.Event) -> None:
    """Serve until `stop` is set, and then answer what has been taken."""
    refusals: list[SetupError] = []

    async def connect(platform: Platform) -> None:
        refusals.append(refusal := await keep_connected(door, platform))
        if len(refusals) < len(wanted):
            log.error("%s Carrying on without %s.", refusal, platform.name.title())
        else:
            stop.set()

    jobs = [*door.jobs, timers.every(timedelta(minutes=10), door.office, timers.back_up)]
    tasks = [
        *(asyncio.create_task(connect(platform)) for platform in wanted),
        asyncio.create_task(_repeat(door.sweep, SWEEP_SECONDS)),
        *(asyncio.create_task(_repeat(partial(door.run_job, job), TICK_SECONDS)) for job in jobs),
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
            await door.sweep()
            await door.idle()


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
