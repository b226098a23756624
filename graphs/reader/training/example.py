"""A labelled message, and the situations in which a guest might send it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from bot.domain.dialogue_state import Question
from graphs.reader.context import Cue, Proposing
from graphs.reader.tagger import VALUES
from graphs.reader.tokens import Token

SITUATIONS = (
    *(*VALUES, "idle", "idle", "booked", "booked", "confirm", "confirm", "amending"),
    *("cancelling", "forgetting", "name", "phone", "what", "which"),
)
_SUMMARIES: dict[str, Proposing] = {
    "confirm": "book",
    "amending": "change",
    "cancelling": "cancel",
    "forgetting": "forget",
}


@dataclass(frozen=True)
class Example:
    text: str
    cue: Cue
    act: str | None  # None: only the tagger learns from it
    labels: tuple[str, ...] | None  # a tag for each character; None: only the heads learn

    def tags(self, tokens: Sequence[Token]) -> list[str]:
        assert self.labels
        return [self.labels[token.start] for token in tokens]


def cue_for(situation: str, rng: random.Random) -> Cue:
    everything = frozenset(VALUES)
    if situation == "any":
        return cue_for(rng.choice(SITUATIONS), rng)
    if situation == "drafting":
        return cue_for(rng.choice([*VALUES, "confirm", "confirm", "name", "phone"]), rng)
    if situation in ("idle", "booked"):
        return Cue(booked=situation == "booked")
    if situation in _SUMMARIES:
        booked = situation != "confirm" or rng.random() < 0.25
        return Cue("confirm", _SUMMARIES[situation], everything, booked)
    asked = cast(Question, situation)
    if situation in VALUES:
        known = frozenset(v for v in VALUES if v != situation and rng.random() < 0.7)
        return Cue(asked, "", known, rng.random() < 0.2)
    known = frozenset() if situation == "which" else everything
    return Cue(asked, "", known, situation in ("which", "what"))
