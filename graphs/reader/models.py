"""The two trained models: a tagger that finds the values, and a classifier that names the act."""

import gzip
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Self

import pycrfsuite

from graphs.reader import features
from graphs.reader.context import Cue
from graphs.reader.kinds import FIGURES
from graphs.reader.tokens import MOST_TOKENS, TRAINED, UNKNOWN, Token, lexicon

KNOWN_DOUBT = 4  # a guess that would replace a value must be so many times likelier
MOST_UNKNOWN = 0.4  # of a message's words; more, and it is probably another language


@dataclass(frozen=True)
class Span:
    tag: str
    first: int
    stop: int


@dataclass(frozen=True)
class Tagged:
    text: str
    tokens: Sequence[Token]
    tags: Sequence[str]
    odds: Sequence[float]  # of each tag
    outside_chances: Mapping[str, Sequence[float]]  # each token's, of a value that went untagged

    @property
    def untagged(self) -> list[Token]:
        return [token for token, tag in zip(self.tokens, self.tags, strict=True) if tag == "O"]

    @property
    def familiar(self) -> bool:
        strange = sum(token.word == UNKNOWN and token.text.isalpha() for token in self.untagged)
        size = len(self.tokens)
        return size < MOST_TOKENS and strange < size and strange <= max(1, MOST_UNKNOWN * size)

    @property
    def certainty(self) -> float:
        """The odds of the least certain tag on anything that could be a value."""
        tagged = zip(self.tokens, self.tags, self.odds, strict=True)
        return min(
            (
                odds
                for token, tag, odds in tagged
                if token.kind in FIGURES
                or (token.kind in ("kin", "kins", "me") and tag not in ("ask", "note"))
            ),
            default=1.0,
        )

    def spans(self, *tags: str) -> list[Span]:
        runs = (
            (tag, [n for n, _ in run]) for tag, run in groupby(enumerate(self.tags), lambda t: t[1])
        )
        return [Span(tag, run[0], run[-1] + 1) for tag, run in runs if tag in tags]

    def quote(self, span: Span) -> str:
        """The guest's own words."""
        words = self.text[self.tokens[span.first].start : self.tokens[span.stop - 1].end]
        return words.strip(" \n,;:-")


class _Model(pycrfsuite.Tagger):  # type: ignore[misc]
    def load(self, name: str) -> Self:
        # The library reads these bytes in place, so they must live as long as it does.
        self.weights = gzip.decompress((TRAINED / f"{name}.crfsuite.gz").read_bytes())
        self.open_inmemory(self.weights)
        return self


@cache
def _model(name: str) -> _Model:
    return _Model().load(name)


def tag(text: str, cue: Cue) -> Tagged:
    tokens, model = lexicon().tokens(text), _model("tags")
    tags = model.tag(features.of_tokens(tokens, cue))
    odds = [model.marginal(tag, n) for n, tag in enumerate(tags)]
    chances = {
        value: [
            model.marginal(value, n) / (KNOWN_DOUBT if value in cue.known else 1)
            for n in range(len(tags))
        ]
        for value in ("day", "time", "party")
        if value not in tags and (not cue.booked or cue.asked == value or cue.proposing == "book")
    }
    return Tagged(text, tokens, tags, odds, chances)


def acts(message: Tagged, cue: Cue) -> dict[str, float]:
    """The probability of each thing that the guest could be doing."""
    model = _model("acts")
    model.set([features.of_message(message.tokens, message.tags, cue)])
    return {act: model.marginal(act, 0) for act in model.labels()}
