"""Puts the agent together: its model, its tools and the commands that go with them."""

import sys
from functools import partial
from pathlib import Path

from langgraph.checkpoint.base import BaseCheckpointSaver

from adapters.models import find_model
from bot import config as configs
from bot.chat import SetupError
from bot.cli.venue import CONFIG
from bot.clock import Clock
from bot.commands.agent import agent_commands
from bot.commands.command import Command
from bot.config import Config
from bot.domain.weather import Forecaster
from bot.services.office import Office
from bot.wording import agent as say
from graphs import conversation, outing
from graphs.concierge.outings import Planner
from graphs.conversation import Host
from graphs.model.line import examine
from graphs.model.switch import Switch
from graphs.toolkit import Toolkit


async def hire_host(
    office: Office, memory: BaseCheckpointSaver[str], forecaster: Forecaster, model: str | None
) -> tuple[Host, list[Command]]:
    toolkit, switch, planner = _equip(office.house, forecaster)
    await switch.start(office, model)
    return Host(memory, toolkit, switch, planner), agent_commands(planner.plan, switch)


async def draw_graphs(config: Path | None) -> None:
    from adapters.weather import MetNorway

    house = configs.load(config or (CONFIG if CONFIG.exists() else configs.EXAMPLE))
    forecaster = MetNorway(house.weather, house.venue, Clock().now)
    graphs = {
        "The conversation": conversation.build(*_equip(house, forecaster)).compile().get_graph(),
        "The outing planner": outing.build(house, forecaster).get_graph(),
    }
    drawn = (
        f"%% {name}\n{graph.draw_mermaid(with_styles=False)}" for name, graph in graphs.items()
    )
    sys.stdout.write("\n".join(drawn))


async def examine_model(house: Config, model: str | None) -> tuple[bool, str]:
    """Whether the model answers the real prompt, and if not, what to do about it."""
    try:
        briefing = Toolkit(house).guest
        found = find_model(house, model or house.agent.model)
    except SetupError as problem:
        return False, str(problem)
    if found is None:
        return True, say.NO_MODEL
    trouble = await examine(found, house.agent, briefing)
    return not trouble, trouble or say.model_status(found.label, "", answered=True)


def _equip(house: Config, forecaster: Forecaster) -> tuple[Toolkit, Switch, Planner]:
    toolkit = Toolkit(house)
    switch = Switch(partial(find_model, house), toolkit.guest)
    return toolkit, switch, Planner(forecaster, switch)
