"""Puts the bot together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from adapters.memory import sqlite_memory
from bot.chat import Address
from bot.cli.agent import hire_host
from bot.cli.venue import open_database
from bot.clock import Clock
from bot.commands.command import Commands
from bot.commands.guest import guest_commands
from bot.commands.host import host_commands, host_jobs
from bot.commands.spreadsheets import SPREADSHEET_COMMANDS
from bot.config import Config
from bot.reception import FrontDoor, Job
from bot.services import reminders, timers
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
    async with open_database(db) as database, sqlite_memory(Path(db)) as memory:
        office = Office(database, house, clock, [*staff_addresses(house), *staff])
        forecaster = MetNorway(house.weather, house.venue, clock.now)
        host, agent_commands = await hire_host(office, memory, forecaster, model)
        jobs: list[Job] = [
            partial(timers.let_lapse, office),
            partial(reminders.send_due, office, forecaster),
            *host_jobs(office),
        ]
        commands = [
            *guest_commands(host.converse),
            *host_commands(office),
            *SPREADSHEET_COMMANDS,
            *agent_commands,
        ]
        door = FrontDoor(office, Commands(commands), host, jobs)
        try:
            yield door
        finally:
            await door.close()


def staff_addresses(house: Config) -> list[Address]:
    """Each platform's staff channel or, where it has none, the DMs of its staff users."""
    addresses = []
    for platform, place in ("discord", house.discord), ("slack", house.slack):
        if place.staff_channel:
            addresses.append(Address(platform=platform, channel=place.staff_channel))
        else:
            addresses += [Address(platform=platform, user=user) for user in place.staff_users]
    return addresses
