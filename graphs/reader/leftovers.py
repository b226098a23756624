"""Accounting for every clause: what is kept for staff, and which figures went unread."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot import parsing
from bot.domain.passages import Question
from graphs.reader.acts import LIKELY
from graphs.reader.chunks import chunks
from graphs.reader.clauses import NOTES, QUESTIONS, Clause
from graphs.reader.kinds import FIGURES
from graphs.reader.tagger import MOST_TAGGED, VALUES, Span, Tagged
from graphs.reader.tokens import UNKNOWN

WORTH_KEEPING = 0.15  # a needless note costs far less than a missed allergy
UNDERSTOOD = 0.75
BEYOND_DOUBT = 0.95

_SHAPES = FIGURES | {"DAY", "TIME", "HEADS", "month"}


def without_distractions(message: Tagged, clauses: Sequence[Clause]) -> Tagged:
    """A value outside the request yields to one inside it: "no beef for two of us"."""
    tags = list(message.tags)
    talk = [c.span for c in clauses if c.role == "talk"]
    asked_for = {tag for span in talk for tag in tags[span.first : span.stop]}
    for clause in clauses:
        idle = clause.chance("other", "ask") > BEYOND_DOUBT
        apart = clause.chance("aside", "signature", "visit") > BEYOND_DOUBT
        apart &= not asked_for.isdisjoint(VALUES)
        for n in range(clause.span.first, clause.span.stop):
            outranked = clause.role != "talk" and tags[n] in asked_for
            if tags[n] in VALUES and (idle or outranked or (apart and tags[n] != "day")):
                tags[n] = "O"
    return replace(message, tags=tags)


def notes(message: Tagged, clauses: Sequence[Clause], *, booking: bool, drafting: bool) -> str:
    """Needs and wishes and, beside a booking, whatever was not understood, as the guest put it."""
    kept = []
    for clause in clauses:
        first, stop = clause.span.first, clause.span.stop
        timing = clause.role == "aside" and any(loose_figures(message, clause))
        unread = clause.chance("talk", "ask", "aside", "signature") < UNDERSTOOD
        if booking or drafting:
            noted = clause.chance(*NOTES, "illness") >= WORTH_KEEPING or _hints(clause, clauses)
        else:
            noted = clause.chance(*NOTES) >= LIKELY
        if noted or (booking and (timing or (unread and _says_something(message, clause)))):
            kept.append(clause.span)
        else:
            kept += [
                Span("note", max(span.first, first), min(span.stop, stop))
                for span in message.spans("note")
                if span.first < stop and span.stop > first
            ]
    return quoted(message, kept)


def _says_something(message: Tagged, clause: Clause) -> bool:
    """More than the tail of a request, such as "works best"."""
    tokens = message.tokens[clause.span.first : clause.span.stop]
    return not clause.has_values and (len(tokens) > 2 or any(t.word == UNKNOWN for t in tokens))


def _hints(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """A question can name the allergen: "anything without sesame? My son is allergic"."""
    terse = any(c.role == "need" and len(c.text.split()) < 5 for c in clauses)
    return clause.role in QUESTIONS and (terse or Question(clause.text).is_dietary)


def quoted(message: Tagged, spans: Iterable[Span]) -> str:
    """Neighbours are quoted as one, so that a list stays a list."""
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].stop == span.first:
            span = replace(joined.pop(), stop=span.stop)
        joined.append(span)
    return "; ".join(filter(None, (message.quote(span).strip(" .()") for span in joined)))


def loose_figures(message: Tagged, clause: Clause) -> Iterator[Span]:
    """Dates, times and numbers that went into no value."""
    first, stop = clause.span.first, min(clause.span.stop, clause.span.first + MOST_TAGGED)
    for chunk in dict.fromkeys(chunks(message.tokens[first:stop])):
        span = Span("O", first + chunk.first, first + chunk.stop)
        said, after = message.quote(span), message.tokens[span.stop : span.stop + 1]
        plain_word = said.casefold() in ("one", "first", "second", "may")
        an_age = any(token.kind == "age" for token in after)
        untagged = set(message.tags[span.first : span.stop]) == {"O"}
        if chunk.shape in _SHAPES and untagged and not (plain_word or an_age):
            yield span


def unread(message: Tagged, clauses: Sequence[Clause], *, strictly: bool) -> str:
    """A figure in the request itself that the tagger cannot rule out as one of its values."""
    spans = (s for c in clauses if c.role == "talk" for s in loose_figures(message, c))
    doubted = (s for s in spans if strictly or min(message.odds[s.first : s.stop]) < UNDERSTOOD)
    party = parsing.party("".join(map(message.quote, message.spans("party")[-1:]))) or -1
    return next((said for said in map(message.quote, doubted) if parsing.party(said) != party), "")
