"""The reservation tools. Each returns an intent in the guest's phrases; none commits."""

import re
from dataclasses import asdict
from typing import Any, get_args

from langchain_core.messages import ToolCall
from langchain_core.tools import BaseTool, StructuredTool

from bot.domain.ids import new_token
from bot.domain.intents import Intent


def tool_name(kind: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


def call(name: str, args: dict[str, Any]) -> ToolCall:
    return ToolCall(name=name, args=args, id=new_token())


def call_for(intent: Intent) -> ToolCall:
    return call(tool_name(type(intent)), asdict(intent))


def _tool(kind: type[Intent]) -> BaseTool:
    async def hand_over(**phrases: Any) -> tuple[str, Intent]:
        return "Passed to the desk.", kind(**phrases)

    return StructuredTool(
        name=tool_name(kind),
        args_schema={"type": "object"},
        coroutine=hand_over,
        response_format="content_and_artifact",
    )


RESERVATION_TOOLS = [_tool(kind) for kind in get_args(Intent)]
