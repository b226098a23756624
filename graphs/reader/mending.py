"""Checking the tagger's spans against the grammars, and mending those that they cannot read."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from graphs.reader.chunks import Chunk, chunks
from graphs.reader.kinds import FIGURES
from graphs.reader.models import Span, Tagged

Grammar = Callable[[str], object]

_TAG_FOR = {"DAY": "day", "TIME": "time", "HEADS": "party", "COMPANY": "party"}


def mended(message: Tagged, grammars: Mapping[str, Grammar]) -> Tagged:
    chunked, tags = chunks(message.tokens), list(message.tags)
    for span in message.spans(*grammars):
        if not grammars[span.tag](message.quote(span)):
            _retag(message, span, list(dict.fromkeys(chunked[span.first : span.stop])), tags)
    for chunk in dict.fromkeys(chunked):
        whole = Span("party", chunk.first, chunk.stop)
        inside = set(tags[chunk.first : chunk.stop])
        speaker = any(token.kind == "me" for token in message.tokens[chunk.first : chunk.stop])
        # Half of a list of guests, or the three of "three couples", would seat too few.
        counted = inside == {"party", "O"} or (speaker and inside == {"O"} and "party" not in tags)
        listed = chunk.shape == "COMPANY" or message.tokens[chunk.stop - 1].kind == "set"
        if listed and counted and grammars["party"](message.quote(whole)):
            tags[chunk.first : chunk.stop] = ["party"] * (chunk.stop - chunk.first)
    return replace(message, tags=tags)


def _retag(message: Tagged, span: Span, parts: list[Chunk], tags: list[str]) -> None:
    """Let each chunk's shape decide. A bare number is whichever of party and time is left."""
    kinds = {token.kind for token in message.tokens[span.first : span.stop]}
    if span.tag == "party" and not kinds.isdisjoint({"me", "kin", "kins"}):
        return  # guests that cannot be counted: part of them is not the party
    for part in parts:
        shaped = "O" if part.shape not in FIGURES else span.tag
        tags[part.first : part.stop] = [_TAG_FOR.get(part.shape, shaped)] * (part.stop - part.first)
    for part in parts:
        others = tags[: part.first] + tags[part.stop :]
        if part.shape in ("small", "number") and span.tag in others and len(parts) > 1:
            tags[part.first] = next((tag for tag in ("party", "time") if tag not in others), "O")
