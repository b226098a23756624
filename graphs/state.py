"""What the conversation graph carries. Only `messages` is left when a turn ends."""

from dataclasses import dataclass
from typing import Annotated, TypedDict

from langchain_core.messages import AnyMessage

from bot.services.turn import Situation, Turn


def extend(steps: list[AnyMessage], more: list[AnyMessage] | None) -> list[AnyMessage]:
    return [] if more is None else [*steps, *more]


class State(TypedDict, total=False):
    messages: list[AnyMessage]  # the thread's memory: what was said, most recent last
    steps: Annotated[list[AnyMessage], extend]  # this turn's tool calls and results


@dataclass
class Context:
    """Who is speaking, and the way to the book. It is never checkpointed."""

    turn: Turn
    situation: Situation
