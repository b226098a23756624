"""A message as clauses, each with its role: part of the request, a need, a question, and so on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from bot.parsing.spelling import vocabulary
from graphs.reader import features
from graphs.reader.context import Cue
from graphs.reader.encoder import Encoder, Vector
from graphs.reader.heads import Odds, head
from graphs.reader.kinds import FIGURES
from graphs.reader.tagger import PROSE, Span, Tagged

MOST_CLAUSES = 40  # the last takes in the rest
MOST_ENCODED = 800  # characters; later clauses are judged by their words alone
CALL_COST = 25  # the encoder's own time for each text, in characters

NOTES = ("need", "note")
QUESTIONS = ("ask", "diet")  # a question about a diet is also worth noting
PAST = ("illness", "lost", "complaint", "visit")

_MARKS = ("stop", "pause")
_OPENERS = frozenset(vocabulary("but so because cuz since btw although though"))
_SUBJECTS = frozenset(vocabulary("'i 'we 'id 'he 'she 'it 'its 'there were owner can want must"))
_DATED = FIGURES | {"month", "year", "th", "pm"}


@dataclass(frozen=True)
class Clause:
    span: Span
    text: str
    meaning: Vector | None
    odds: Odds
    has_values: bool

    @property
    def role(self) -> str:
        return max(self.odds, key=self.odds.__getitem__)

    def chance(self, *roles: str) -> float:
        return sum(self.odds[role] for role in roles)


def clauses_of(message: Tagged, encoder: Encoder | None) -> list[Clause]:
    clauses, spent = [], 0
    for span in split(message):
        text = message.quote(span)
        spent += len(text) + CALL_COST
        meaning = encoder.embed(text) if encoder and spent <= MOST_ENCODED else None
        odds = head("roles").odds(meaning, features_of(message, span))
        has_values = not PROSE.issuperset(message.tags[span.first : span.stop])
        clauses.append(Clause(span, text, meaning, odds, has_values))
    return clauses


def features_of(message: Tagged, span: Span) -> list[str]:
    tags = ["O" if tag in PROSE else tag for tag in message.tags[span.first : span.stop]]
    return features.of_message(message.tokens[span.first : span.stop], tags, Cue())


def split(message: Tagged) -> list[Span]:
    """At marks and conjunctions and, for those who type none, where the values end."""
    starts = [0, *islice(_starts(message), MOST_CLAUSES - 1), len(message.tokens)]
    spans = (Span("O", first, stop) for first, stop in pairwise(starts))
    return [s for s in spans if any(t.kind not in _MARKS for t in message.tokens[s.first : s.stop])]


def _starts(message: Tagged) -> Iterator[int]:
    tokens, tags, last = message.tokens, message.tags, 0
    for n, (before, token) in enumerate(pairwise(tokens), 1):
        if token.kind in _MARKS or (tags[n] == tags[n - 1] and tags[n] not in PROSE):
            continue
        after = [t.kind for t in tokens[n + 1 : n + 2]]
        opens = token.word in _OPENERS or (token.word == "and" and _SUBJECTS.intersection(after))
        if (
            before.kind == "stop"
            or _after_pause(message, n)
            or _runs_on(message, n)
            or (opens and n > last + 1)
        ):
            yield (last := n)


def _after_pause(message: Tagged, n: int) -> bool:
    """Not in "Friday, 7pm", "step-free" or "Adults: 2"."""
    mark, token = message.tokens[n - 1 : n + 1]
    if n < 2 or mark.kind != "pause" or mark.word == ":":
        return False
    before, sides = message.tokens[n - 2], {message.tags[n - 2], message.tags[n]}
    figures = {before.kind, token.kind} <= _DATED and sides <= PROSE
    hyphen = mark.word != "," and before.end + 1 == token.start
    return not (figures or hyphen or sides.isdisjoint(PROSE))


def _runs_on(message: Tagged, n: int) -> bool:
    """Whether a remark follows the last value of a clause with no mark between them."""
    if message.tags[n - 1] in PROSE:
        return message.tags[n] == "ask" and message.tags[n - 1] != "ask"
    ahead = (m for m in range(n, len(message.tokens)) if message.tokens[m].kind in _MARKS)
    rest = message.tags[n : next(ahead, None)]
    return len(rest) > 1 and message.tokens[n].word != "of" and PROSE.issuperset(rest)


def with_roles(message: Tagged, clauses: Sequence[Clause]) -> Tagged:
    """Tag each note and question whole. The tagger knows their shapes, but not their meaning."""
    tags = list(message.tags)
    for clause in clauses:
        for n in range(clause.span.first, clause.span.stop):
            if clause.chance(*QUESTIONS) > 0.5 and tags[n] in PROSE:
                tags[n] = "ask"
            elif clause.chance(*NOTES) > 0.5 and not clause.has_values:
                tags[n] = "note"
            elif tags[n] == "ask":
                tags[n] = "O"
    return replace(message, tags=tags)
