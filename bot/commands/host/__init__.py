"""The staff's commands."""

from collections.abc import Awaitable, Callable

from bot.commands.command import Command
from bot.commands.host import looking
from bot.services.office import Office


def host_commands(office: Office) -> list[Command]:
    return [*looking.COMMANDS]


def host_jobs(office: Office) -> list[Callable[[], Awaitable[None]]]:
    return []


async def suggest(office: Office, kind: str, typed: str) -> list[tuple[str, str]]:
    return []
