"""Every tool that the graph can run, and those of them that a sender's model is offered."""

from collections.abc import Sequence
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from bot.config import Config
from bot.messages import Reply
from graphs.model.calls import reservation_schemas
from graphs.prompts import Briefing, schema
from graphs.tools import arithmetic, figures, own_tools
from graphs.tools.reservations import RESERVATION_TOOLS

SUMS = [arithmetic.calculate, arithmetic.split_bill]
SUM_SCHEMAS = [
    schema("calculate", "Do a sum", expression=()),
    schema("split_bill", "Split a bill", amount=(), people=(), tip_percent=()),
]
OUTING_SCHEMA = schema("plan_outing", "Suggest things to do nearby")


class Toolkit:
    def __init__(self, house: Config) -> None:
        agent, seconds = house.agent, house.agent.tool_timeout_seconds
        built_in = [
            *RESERVATION_TOOLS,
            *map(_answering, SUMS),
            figures.fetch_figures,
            figures.draw_chart,
        ]
        taken = {"other", "plan_outing", *_names(built_in)}
        for_guests = own_tools.load(agent.guest_tools, seconds, taken, private=False)
        taken |= _names(for_guests)
        for_staff = own_tools.load(agent.staff_tools, seconds, taken, private=True)
        self.tools = [*built_in, *for_guests, *for_staff]
        self.own = _names([*for_guests, *for_staff])
        common = [
            *reservation_schemas(house),
            *SUM_SCHEMAS,
            *[OUTING_SCHEMA] * bool(house.places),
            *map(convert_to_openai_tool, for_guests),
        ]
        self.guest = Briefing(common)
        self.staff = Briefing(
            [*common, *figures.SCHEMAS, *map(convert_to_openai_tool, for_staff)], staff=True
        )


def _names(tools: Sequence[BaseTool]) -> set[str]:
    return {tool.name for tool in tools}


def _answering(tool: BaseTool) -> BaseTool:
    """A tool whose result is the guest's answer, so that the model need not be asked again."""

    async def answer(**args: Any) -> tuple[str, Reply]:
        text = await tool.ainvoke(args)
        return text, Reply(text=text)

    return StructuredTool(
        name=tool.name,
        args_schema=tool.tool_call_schema,
        coroutine=answer,
        response_format="content_and_artifact",
    )
