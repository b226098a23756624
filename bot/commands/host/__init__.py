"""The staff's commands."""

from dataclasses import replace

from bot.commands.command import Command
from bot.commands.host import answering, booking, closing, door, lookups
from bot.commands.host.argument_parser import ArgumentParser
from bot.services.venue_runtime import VenueRuntime

HYPHENATED = {"host walkin": "host walk-in", "host noshow": "host no-show"}


def host_commands(runtime: VenueRuntime) -> list[Command]:
    sort = ArgumentParser(runtime)
    commands = [
        *lookups.COMMANDS,
        *booking.commands(sort),
        *door.commands(sort),
        *closing.commands(sort),
        *answering.COMMANDS,
    ]
    hyphenated = (c for c in commands if c.name in HYPHENATED)
    return [*commands, *(replace(c, name=HYPHENATED[c.name], listed=False) for c in hyphenated)]
