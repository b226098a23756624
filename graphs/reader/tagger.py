"""The trained tagger, which finds the values in a message."""

import gzip
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import pycrfsuite

from graphs.reader import features
from graphs.reader.context import Cue
from graphs.reader.kinds import FIGURES
from graphs.reader.tokens import TRAINED, UNKNOWN, Token, lexicon

VALUES = ("day", "time", "party")
PROSE = frozenset({"O", "note", "ask", "also"})  # the tags that mark no value
MOST_TAGGED = 200  # tokens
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
        return size <= MOST_TAGGED and strange < size and strange <= max(1, MOST_UNKNOWN * size)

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


class _Model(threading.local):
    """One for each thread, since it holds the message that it last tagged."""

    @cached_property
    def crf(self) -> pycrfsuite.Tagger:
        # The library reads these bytes in place, so they must live as long as it does.
        self.weights = gzip.decompress((TRAINED / "tags.crfsuite.gz").read_bytes())
        crf = pycrfsuite.Tagger()
        crf.open_inmemory(self.weights)
        return crf


_model = _Model()


def tag(text: str, cue: Cue) -> Tagged:
    tokens, crf = lexicon().tokens(text), _model.crf
    tags = crf.tag(features.of_tokens(tokens[:MOST_TAGGED], cue))
    rest = len(tokens) - len(tags)

    def chances(label: str) -> list[float]:
        doubt = KNOWN_DOUBT if label in cue.known else 1
        return [crf.marginal(label, n) / doubt for n in range(len(tags))] + [0] * rest

    odds = [crf.marginal(tag, n) for n, tag in enumerate(tags)]
    wanted = (v for v in VALUES if not cue.booked or cue.asked == v or cue.proposing == "book")
    outside = {value: chances(value) for value in ("also", *(v for v in wanted if v not in tags))}
    return Tagged(text, tokens, tags + ["O"] * rest, odds + [0] * rest, outside)
