"""Whose name a booking goes under: "book Jones for 4", "put the Smiths down", "for Mrs Patel"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.parsing.spelling import vocabulary
from graphs.reader.context import ReaderContext
from graphs.reader.kinds import FIGURES
from graphs.reader.tagger import Span, Tagged
from graphs.reader.tokens import UNKNOWN, Token, lexicon

# A letter for each token: B a verb of booking, P "in" or "down", F "for", T "the", A "a", V a value
# or the word before one, H a title, N a name, n an unknown word, m a month, & "and", - a hyphen.
_LETTERS = {"book": "B", "'put": "B", "'in": "P", "'down": "P"}
_LETTERS |= {"'for": "F", "'the": "T", "'a": "A", "title": "H", "'and": "&"}
_LETTERS |= dict.fromkeys(["'on", "'at", "pause", "stop", "please"], "V")
_WORDS = {"pencil": "B"} | dict.fromkeys(vocabulary("de da di del van von der le la bin"), "n")
_TITLED = "(?:H&)?H[Nn]{1,3}"
_NAME = f"{_TITLED}|(?:N|m(?=n*N))(?:[-n]{{0,2}}N){{0,3}}"
_FRAMES = f"BP?({_TITLED})(?=[PFAV]|$)", f"F({_TITLED})(?=[FV]|$)"
# Staff book for others as a rule. From a guest, "Book Window" and "a table for Soho" name nobody.
_STAFF_FRAMES = f"BP?T?({_NAME}|n{{1,2}})(?=[PFAV]|$)", f"FT?({_NAME})(?=[FV]|$)"
_NOBODY = frozenset(vocabulary("maitred caller customer client guest lady gentleman deposit tbl"))
_POSSESSIVE = re.compile(r"(?:['’]s|s['’]) +(?!name|family|behalf)\w", re.IGNORECASE)


def named(message: Tagged, context: ReaderContext) -> tuple[Tagged, str]:
    """The name that the sentence's shape points to, and the message with its tags put right."""
    message = parted(message) if context.staff else message
    tags = list(message.tags)
    for span in message.spans("name"):
        if context.asked != "name" and _is_an_occasion(message, span):
            tags[span.first : span.stop] = ["O"] * (span.stop - span.first)
    message = replace(message, tags=tags)
    frames = *_FRAMES, *(_STAFF_FRAMES if context.staff else ())
    if not (span_found := next(_framed(message, context, frames), None)):
        return message, ""
    first, stop = span_found.first, span_found.stop
    tags = [*tags[:first], *["name"] * (stop - first), *tags[stop:]]
    return replace(message, tags=tags), message.quote(span_found)


def caller(message: Tagged, context: ReaderContext) -> str:
    """In staff's new booking, a capitalised word that has no other use is the name."""
    if any(
        token.kind in ("me", "move", "change") or token.word == "my" for token in message.tokens
    ):
        return ""  # their own table, or not a new one
    return next(map(message.quote, _framed(message, context, [f"({_NAME})"])), "")


def parted(message: Tagged) -> Tagged:
    """The tagger takes "4 Jones" for a party, like "4 Adults"."""
    tags = list(message.tags)
    for span in message.spans("party"):
        size, *after = message.tokens[span.first : span.stop]
        if size.kind in FIGURES and all(_as_a_name(token, False) == "N" for token in after):
            tags[span.first + 1 : span.stop] = ["O"] * len(after)
    return replace(message, tags=tags)


def _framed(message: Tagged, context: ReaderContext, frames: Iterable[str]) -> Iterator[Span]:
    house = context.house
    ours = " ".join([house.venue.name, *house.areas]).casefold().split()
    letters = "".join(_letter(message, n) for n in range(len(message.tokens)))
    for frame in frames:
        for found in re.finditer(frame, letters):
            span = Span("name", *found.span(1))
            foreign = not set(message.quote(span).casefold().split()) <= set(ours)
            if foreign and not _is_an_occasion(message, span) and _fits(message, span):
                yield span


def _fits(message: Tagged, span: Span) -> bool:
    """The "T" of "T2" is no name, nor is anything in a message that asks for no table."""
    end = message.tokens[span.stop - 1].end
    asks = message.spans("day", "time", "party") or message.tokens[0].kind == "book"
    return bool(asks) and not message.text[end : end + 1].isdigit()


def _is_an_occasion(message: Tagged, span: Span) -> bool:
    """Such as "Sarah's birthday"."""
    tokens = message.tokens[span.first : span.stop + 1]
    said = message.text[tokens[0].start : tokens[-1].end]
    return bool(_POSSESSIVE.search(said))


def _letter(message: Tagged, n: int) -> str:
    token, tag = message.tokens[n], message.tags[n]
    if tag not in ("O", "name"):
        return "V" if tag in ("day", "time", "party", "figure", "phone") else "."
    if token.text == "-" and message.text[token.start - 1 : token.end + 1].count(" ") == 0:
        return "-"
    if token.text.casefold() in _WORDS:
        return _WORDS[token.text.casefold()]
    follows = n > 0 and message.tokens[n - 1].kind in ("title", UNKNOWN)
    return _LETTERS.get(token.kind) or _as_a_name(token, follows)


def _as_a_name(token: Token, follows_one: bool) -> str:
    """A capital makes a name of a word that is rare, or that continues a name: "Mr May"."""
    if not token.text[0].isalpha() or token.text.casefold() in _NOBODY:
        return "."
    unclassed = token.kind[0] == "'" or token.kind == "month"
    rare = token.word == UNKNOWN or (token.kind[0] == "'" and token.word not in lexicon().common)
    if token.text[0].isupper() and not token.text[1:2].isupper():
        return "N" if rare or (follows_one and unclassed) else "m" if token.kind == "month" else "."
    return "n" if token.word == UNKNOWN or (rare and follows_one) else "."
