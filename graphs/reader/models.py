"""The two trained models: a tagger that finds the values, and a classifier that names the act."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Self

import pycrfsuite

from graphs.reader import features
from graphs.reader.context import Cue
from graphs.reader.kinds import FIGURES
from graphs.reader.tokens import TRAINED, Token, lexicon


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
    return Tagged(text, tokens, tags, [model.marginal(tag, n) for n, tag in enumerate(tags)])


def acts(message: Tagged, cue: Cue) -> dict[str, float]:
    """The probability of each thing that the guest could be doing."""
    model = _model("acts")
    model.set([features.of_message(message.tokens, message.tags, cue)])
    return {act: model.marginal(act, 0) for act in model.labels()}
