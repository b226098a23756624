"""Puts the agent together: its model, its tools and the commands that go with them."""

from langgraph.checkpoint.base import BaseCheckpointSaver

from bot.commands.command import Command
from bot.domain.weather import Forecaster
from bot.services.office import Office
from graphs.conversation import Host


async def hire_host(
    office: Office, memory: BaseCheckpointSaver[str], forecaster: Forecaster, model: str | None
) -> tuple[Host, list[Command]]:
    return Host(memory), []
