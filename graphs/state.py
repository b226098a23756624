"""What the conversation graph carries. Only `messages` is left when a turn ends."""

from dataclasses import dataclass
from typing import Annotated, TypedDict

from langchain_core.messages import AnyMessage, ToolCall
from langgraph.channels import UntrackedValue

from bot.domain.figures import Figures
from bot.requests import Request
from bot.services.turn import Situation, Turn
from graphs import reader


@dataclass(frozen=True)
class Doubt:
    """A message that the reader passes on to the model."""

    text: str  # less the parts that `settled` answers
    scene: reader.Context
    fallback: list[Request]  # the reader's own safe reading
    settled: list[ToolCall]  # sums and outings, which need no model


def extend(steps: list[AnyMessage], more: list[AnyMessage] | None) -> list[AnyMessage]:
    return [] if more is None else [*steps, *more]


class State(TypedDict, total=False):
    messages: list[AnyMessage]  # the thread's memory: what was said, most recent last
    steps: Annotated[list[AnyMessage], extend]  # this turn's tool calls and results
    doubt: Annotated[Doubt, UntrackedValue]
    figures: Annotated[Figures | None, UntrackedValue(Figures, guard=False)]


@dataclass
class Context:
    """Who is speaking, and the way to the book. It is never checkpointed."""

    turn: Turn
    situation: Situation


def scene_of(situation: Situation) -> reader.Context:
    talk, draft = situation.talk, situation.talk.draft
    values = {"day": draft.days, "time": draft.times, "party": draft.party} if draft else {}
    summary = draft.purpose if draft and not (talk.offer or talk.reminder) else "book"
    return reader.Context(
        house=situation.voice.house,
        today=situation.voice.today,
        asked=talk.asked,
        proposing=summary if talk.asked == "confirm" else "",
        known=frozenset(name for name, value in values.items() if value),
        bookings=len(situation.upcoming),
        day_first=situation.voice.day_first,
    )
