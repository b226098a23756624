"""What the conversation graph carries. Only `messages` is left when a turn ends."""

from dataclasses import dataclass
from typing import Annotated, TypedDict

from langchain_core.messages import AnyMessage, ToolCall
from langgraph.channels import UntrackedValue

from bot.domain.figures import Figures
from bot.domain.intents import Intent
from bot.services.turn import Situation, Turn
from graphs import reader
from graphs.reader.encoder import Encoder

ACTED_ON = "desk"  # names a remembered message that changed the draft; checkpoints hold this


@dataclass(frozen=True)
class UnsureReading:
    """A message that the reader passes on to the model."""

    text: str  # less the parts that `settled` answers
    scene: reader.ReaderContext
    fallback: list[Intent]  # the reader's own safe reading
    settled: list[ToolCall]  # sums and outings, which need no model


def extend(steps: list[AnyMessage], more: list[AnyMessage] | None) -> list[AnyMessage]:
    return [] if more is None else [*steps, *more]


class State(TypedDict, total=False):
    messages: list[AnyMessage]  # the thread's memory: what was said, most recent last
    steps: Annotated[list[AnyMessage], extend]  # this turn's tool calls and results
    unsure: Annotated[UnsureReading, UntrackedValue]
    figures: Annotated[Figures | None, UntrackedValue(Figures, guard=False)]


@dataclass
class TurnContext:
    """Who is speaking, and the way to the book. It is never checkpointed."""

    turn: Turn
    situation: Situation
    encoder: Encoder | None


def reader_context_of(situation: Situation, encoder: Encoder | None = None) -> reader.ReaderContext:
    dialogue, draft = situation.dialogue, situation.dialogue.draft
    values = {"day": draft.days, "time": draft.times, "party": draft.party} if draft else {}
    summary = draft.purpose if draft and not (dialogue.offer or dialogue.reminder) else "book"
    return reader.ReaderContext(
        house=situation.fmt.house,
        today=situation.fmt.today,
        asked=dialogue.asked,
        proposing=summary if dialogue.asked == "confirm" else "",
        known=frozenset(name for name, value in values.items() if value),
        bookings=len(situation.upcoming),
        day_first=situation.fmt.day_first,
        encoder=encoder,
    )
