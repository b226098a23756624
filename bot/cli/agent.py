"""Puts the agent together: its model, its tools and the commands that go with them."""

import sys
from functools import partial
from pathlib import Path

from langgraph.checkpoint.base import BaseCheckpointSaver

from adapters.models import find_model
from bot import config as configs
from bot.cli.venue import CONFIG
from bot.commands.agent import agent_commands
from bot.commands.command import Command
from bot.config import Config
from bot.domain.weather import Forecaster
from bot.errors import SetupError
from bot.services.clock import Clock
from bot.services.venue_runtime import VenueRuntime
from bot.wording import model_text
from graphs import conversation, outing
from graphs.conversation import ConversationAgent
from graphs.model.client import examine
from graphs.model.selector import ModelSelector
from graphs.reader.encoder import Encoder
from graphs.tools.outings import Planner
from graphs.tools.toolkit import Toolkit


async def build_agent(
    runtime: VenueRuntime,
    memory: BaseCheckpointSaver[str],
    forecaster: Forecaster,
    model: str | None,
    encoder: Encoder | None,
) -> tuple[ConversationAgent, list[Command]]:
    toolkit, selector, planner = _equip(runtime.house, forecaster)
    await selector.start(runtime, model)
    agent = ConversationAgent(memory, toolkit, selector, planner, encoder)
    return agent, agent_commands(planner.plan, selector)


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
        return True, model_text.NO_MODEL
    trouble = await examine(found, house.agent, briefing)
    return not trouble, trouble or model_text.model_status(found.label, "", answered=True)


def _equip(house: Config, forecaster: Forecaster) -> tuple[Toolkit, ModelSelector, Planner]:
    toolkit = Toolkit(house)
    selector = ModelSelector(partial(find_model, house), toolkit.guest)
    return toolkit, selector, Planner(forecaster, selector)
