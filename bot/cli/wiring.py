"""Puts the bot together."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from adapters.memory import open_memory
from adapters.registry import PLATFORMS
from bot.cli.agent import build_agent
from bot.cli.venue import open_database
from bot.commands.admin import admin_commands
from bot.commands.command import Commands
from bot.commands.guest import guest_commands
from bot.commands.host import host_commands
from bot.commands.spreadsheets import SPREADSHEET_COMMANDS
from bot.config import Config
from bot.messages import Address
from bot.runtime.application import Application
from bot.runtime.timers import timed_jobs
from bot.services import reconciling
from bot.services.clock import Clock
from bot.services.venue_runtime import VenueRuntime
from graphs.reader import topics
from graphs.reader.encoder import Encoder


async def find_encoder(house: Config) -> Encoder | None:
    """For the commands that read messages. The first call of all downloads it."""
    from graphs.reader.download import load_encoder

    return await asyncio.to_thread(load_encoder, house.agent.encoder_folder)


@asynccontextmanager
async def open_bot(
    house: Config,
    db: str,
    *,
    model: str | None = None,
    encoder: Encoder | None = None,
    clock: Clock | None = None,
    staff: Sequence[Address] = (),
) -> AsyncIterator[Application]:
    """The whole bot, with no platform attached yet. `staff` adds to the configured addresses."""
    from adapters.weather import MetNorway

    clock = clock or Clock()
    await asyncio.to_thread(topics.warm, house, encoder)
    async with open_database(db) as database:
        memory = await open_memory(database)
        runtime = VenueRuntime(database, house, clock, [*staff_addresses(house), *staff])
        await reconciling.reconcile(runtime)
        forecaster = MetNorway(house.weather, house.venue, clock.now)
        agent, agent_commands = await build_agent(runtime, memory, forecaster, model, encoder)
        commands = [
            *guest_commands(agent.converse),
            *host_commands(runtime),
            *SPREADSHEET_COMMANDS,
            *agent_commands,
            *admin_commands(lambda: app.health()),
        ]
        app: Application = Application(
            runtime, Commands(commands), agent, timed_jobs(runtime, forecaster)
        )
        try:
            await app.worker.open()
            yield app
        finally:
            await app.close()


@asynccontextmanager
async def scratch_bot(house: Config) -> AsyncIterator[Application]:
    """The bot on a scratch database, for commands that only look at how it is set up."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_bot(house, f"{folder}/scratch.db", model="none") as app:
            yield app


def staff_addresses(house: Config) -> list[Address]:
    """Each platform's staff channel or, where it has none, the DMs of its staff users."""
    addresses = []
    for registration in PLATFORMS:
        platform, settings = registration.name, registration.settings(house)
        if settings.staff_channel:
            addresses.append(Address(platform=platform, channel=settings.staff_channel))
        else:
            addresses += [Address(platform=platform, user=user) for user in settings.staff_users]
    return addresses
