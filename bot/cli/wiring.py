"""Puts the bot together."""

import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

from adapters.memory import open_memory
from bot.chat import Address
from bot.cli.agent import hire_host
from bot.cli.venue import open_database
from bot.clock import Clock
from bot.commands.command import Commands
from bot.commands.guest import guest_commands
from bot.commands.host import host_commands, host_jobs
from bot.commands.operating import operating_commands
from bot.commands.spreadsheets import SPREADSHEET_COMMANDS
from bot.config import Config
from bot.reception import FrontDoor
from bot.services import privacy, reconciling, reminders, timers
from bot.services.office import Office


@asynccontextmanager
async def open_bot(
    house: Config,
    db: str,
    *,
    model: str | None = None,
    clock: Clock | None = None,
    staff: Sequence[Address] = (),
) -> AsyncIterator[FrontDoor]:
    """The whole bot, with no platform attached yet. `staff` adds to the configured addresses."""
    from adapters.weather import MetNorway

    clock = clock or Clock()
    async with open_database(db) as database:
        memory = await open_memory(database)
        office = Office(database, house, clock, [*staff_addresses(house), *staff])
        await reconciling.reconcile(office)
        forecaster = MetNorway(house.weather, house.venue, clock.now)
        host, agent_commands = await hire_host(office, memory, forecaster, model)
        jobs: list[timers.Job] = [
            partial(timers.let_lapse, office),
            *host_jobs(office),
            partial(reminders.send_due, office, forecaster),
            timers.every(timedelta(minutes=1), office, privacy.finish),
            timers.every(timedelta(hours=1), office, timers.tidy),
        ]
        commands = [
            *guest_commands(host.converse),
            *host_commands(office),
            *SPREADSHEET_COMMANDS,
            *agent_commands,
            *operating_commands(lambda: door.status()),
        ]
        door: FrontDoor = FrontDoor(office, Commands(commands), host, jobs)
        try:
            await door.worker.open()
            yield door
        finally:
            await door.close()


@asynccontextmanager
async def rehearsal(house: Config) -> AsyncIterator[FrontDoor]:
    """The bot on a scratch database, for commands that only look at how it is set up."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_bot(house, f"{folder}/scratch.db", model="none") as door:
            yield door


def staff_addresses(house: Config) -> list[Address]:
    """Each platform's staff channel or, where it has none, the DMs of its staff users."""
    addresses = []
    for platform, place in ("discord", house.discord), ("slack", house.slack):
        if place.staff_channel:
            addresses.append(Address(platform=platform, channel=place.staff_channel))
        else:
            addresses += [Address(platform=platform, user=user) for user in place.staff_users]
    return addresses
