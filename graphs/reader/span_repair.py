"""Checking the tagger's spans against the grammars, and mending those that they cannot read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

from bot import parsing
from bot.parsing.spelling import vocabulary
from graphs.reader.chunks import Chunk, chunks
from graphs.reader.kinds import FIGURES
from graphs.reader.parties import completed, trimmed
from graphs.reader.tagger import MOST_TAGGED, VALUES, Span, Tagged
from graphs.reader.tokens import written

Grammar = Callable[[str], object]

ANY_PARTY = 50  # a stand-in, to learn whether a relative phrase can be read
WORTH_A_GUESS = 0.05  # the guest sees the guess in the summary

_TAG_FOR = {"DAY": "day", "TIME": "time", "HEADS": "party", "COMPANY": "party"}
_GIVEN_UP = frozenset(
    vocabulary("not from instead than rather my our booking reservation one table res")
)


def recounted(message: Tagged) -> Tagged:
    """A clause that the grammar reads as a step in the headcount is one: "plus one!"."""
    if message.spans("party", "more", "fewer", "figure"):
        return message
    marks = [n for n, token in enumerate(message.tokens) if token.kind in ("stop", "pause")]
    for mark, stop in pairwise([-1, *marks, len(message.tokens)]):
        first, tags = mark + 1, list(message.tags)
        if set(tags[first:stop]) != {"O"} or message.tokens[first].kind == "another":
            continue
        said = message.quote(Span("O", first, stop))
        if not parsing.party(said) and (size := parsing.party(said, current=ANY_PARTY)):
            tags[first:stop] = ["more" if size > ANY_PARTY else "fewer"] * (stop - first)
            return replace(message, tags=tags)
    return message


def mended(message: Tagged, grammars: Mapping[str, Grammar]) -> Tagged:
    message = trimmed(message)
    chunked, tags = chunks(message.tokens[:MOST_TAGGED]), list(message.tags)
    for span in message.spans(*grammars):
        if span.stop > MOST_TAGGED or grammars[span.tag](message.quote(span)):
            continue
        rest = (
            message.quote(replace(span, first=span.first + 1)) if span.stop > span.first + 1 else ""
        )
        headed = message.tokens[span.first].kind == "small" and "party" not in tags
        if span.tag == "day" and headed and grammars["day"](rest):  # "for two April ninth"
            tags[span.first] = "party"
        else:
            _retag(message, span, list(dict.fromkeys(chunked[span.first : span.stop])), tags)
    for first, second in pairwise(message.spans("old")):
        gap = " ".join(written(message.tokens[first.stop : second.first]))
        if gap.startswith(("rather than", "instead of")):
            value = _TAG_FOR.get(chunked[first.first].shape, "old")
            tags[first.first : first.stop] = [value] * (first.stop - first.first)
    for chunk in dict.fromkeys(chunked):
        value = _overlooked(message, chunk, tags) or _halved(message, chunk, tags)
        if value and grammars[value](message.quote(Span(value, chunk.first, chunk.stop))):
            tags[chunk.first : chunk.stop] = [value] * (chunk.stop - chunk.first)
    return completed(replace(message, tags=tags), grammars["party"])


def renewed(message: Tagged) -> Tagged:
    """In a change to a guest's only booking, a value needn't say which booking: it may be new.

    So it is at the end of "change it to 6 at 5:30", and in "change my booking for March 25".
    """
    given = message.spans(*set(message.tags) - {"O", "old", "ask"})
    tags, words = list(message.tags), written(message.tokens)
    old = [
        c for c in dict.fromkeys(chunks(message.tokens)) if set(tags[c.first : c.stop]) == {"old"}
    ]
    for chunk in old:
        before = [word for word in words[: chunk.first] if word not in ("the", "on")][-1:]
        after = [word for word in words[chunk.stop :] if word.isalnum()]
        value = _TAG_FOR.get(chunk.shape)
        if not value or value in tags or not _GIVEN_UP.isdisjoint([*before, *after[:1]]):
            continue
        follows_new = any(s.stop == chunk.first - 1 for s in given) and "to" in words[: chunk.first]
        alone = not given and (before == ["for"] or after[-2:] == ["to", "that"])
        if follows_new or alone:
            tags[chunk.first : chunk.stop] = [value] * (chunk.stop - chunk.first)
    return replace(message, tags=tags)


def _overlooked(message: Tagged, chunk: Chunk, tags: list[str]) -> str:
    """A value that the message seems to lack, and that the tagger thought this chunk might be."""
    shaped = _TAG_FOR.get(chunk.shape)
    least = WORTH_A_GUESS if shaped else 4 * WORTH_A_GUESS
    if not (shaped or chunk.shape in FIGURES) or set(tags[chunk.first : chunk.stop]) - {"O", "old"}:
        return ""
    guesses = [
        (max(chances[chunk.first : chunk.stop]), value)
        for value, chances in message.outside_chances.items()
        if value in VALUES and value not in tags and shaped in (value, None)
    ]
    return max([(least, ""), *guesses])[1]


def _halved(message: Tagged, chunk: Chunk, tags: list[str]) -> str:
    """Half of "last Friday" is another day, and half of a list of guests would seat too few."""
    inside, tokens = set(tags[chunk.first : chunk.stop]), message.tokens[chunk.first : chunk.stop]
    if chunk.shape == "DAY":
        return "day" if inside == {"day", "O"} and tags[chunk.first] == "O" else ""
    if all(token.kind in ("me", "'i", "pause", "'and") for token in tokens):
        return ""  # "Excuse me, I ..." lists nobody
    speaker = any(token.kind == "me" for token in tokens)
    counted = inside == {"party", "O"} or (speaker and inside == {"O"} and "party" not in tags)
    return "party" if counted and (chunk.shape == "COMPANY" or tokens[-1].kind == "set") else ""


def _retag(message: Tagged, span: Span, parts: list[Chunk], tags: list[str]) -> None:
    """Let each chunk's shape decide. A bare number is whichever of party and time is left."""
    kinds = {token.kind for token in message.tokens[span.first : span.stop]}
    if span.tag == "party" and not kinds.isdisjoint({"me", "kin", "kins"}):
        return  # guests that cannot be counted: part of them is not the party
    if span.tag == "party" and len(parts) > 1 and parsing.times(message.quote(span)):
        tags[span.first : span.stop] = ["time"] * (span.stop - span.first)  # "three forty five"
        return
    figures = [part for part in parts if part.shape in FIGURES or part.shape in _TAG_FOR]
    if len(figures) == 1 and _TAG_FOR.get(figures[0].shape, span.tag) == span.tag:
        return  # "9pm EST" is not 9pm
    for part in parts:
        shaped = "O" if part.shape not in FIGURES else span.tag
        tags[part.first : part.stop] = [_TAG_FOR.get(part.shape, shaped)] * (part.stop - part.first)
    for part in parts:
        others = tags[: part.first] + tags[part.stop :]
        if part.shape in ("small", "number") and span.tag in others and len(parts) > 1:
            tags[part.first] = next((tag for tag in ("party", "time") if tag not in others), "O")
