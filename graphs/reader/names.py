"""Whose name a booking goes under: "book Jones for 4", "put the Smiths down", "for Mrs Patel"."""

import re
from dataclasses import replace

from bot.phrases.spelling import vocabulary
from graphs.reader.context import Context
from graphs.reader.models import Span, Tagged
from graphs.reader.tokens import UNKNOWN, Token, lexicon, spelt

# A letter for each token: B a verb of booking, P "in" or "down", F "for", T "the", A "a", V a value
# or the word before one, H a title, N a name, n an unknown word, m a month, & "and", - a hyphen.
_LETTERS = {"book": "B", "'put": "B", "'in": "P", "'down": "P"}
_LETTERS |= {"'for": "F", "'the": "T", "'a": "A", "title": "H", "'and": "&"}
_LETTERS |= dict.fromkeys(["'on", "'at", "pause", "stop", "please"], "V")
_WORDS = {"pencil": "B"} | dict.fromkeys(vocabulary("de da di del van von der le la bin"), "n")
_TITLED = "(?:H&)?H[Nn]{1,3}"
_NAME = f"{_TITLED}|(?:N|m(?=n*N))(?:[-n]{{0,2}}N){{0,3}}"
_FRAMES = f"BP?T?({_NAME})(?=[PFAV]|$)", "BT?(n{1,2})P", f"F({_TITLED})(?=[FV]|$)"
# Staff book for others as a rule. From a guest, "book sushi" and "a table for Soho" name nobody.
_STAFF_FRAMES = f"FT?({_NAME})(?=[FV]|$)", "BP?T?(n{1,2})(?=[FAV])", f"^T?({_NAME})(?=FV)"
_FEASTS = frozenset(
    vocabulary("""christmas xmas easter valentines halloween thanksgiving diwali eid hanukkah
    passover ramadan nye""")
)
_POSSESSIVE = re.compile(r"(?:['’]s|s['’]) +(?!name|family|behalf)\w", re.IGNORECASE)


def named(message: Tagged, context: Context) -> tuple[Tagged, str]:
    """The name that the sentence's shape points to, and the message with its tags put right."""
    tags = list(message.tags)
    for span in message.spans("name"):
        if context.asked != "name" and _is_an_occasion(message, span):
            tags[span.first : span.stop] = ["O"] * (span.stop - span.first)
    message = replace(message, tags=tags)
    if not (span_found := _framed(message, context)):
        return message, ""
    first, stop = span_found.first, span_found.stop
    tags = [*tags[:first], *["name"] * (stop - first), *tags[stop:]]
    return replace(message, tags=tags), message.quote(span_found)


def _framed(message: Tagged, context: Context) -> Span | None:
    house = context.house
    ours = " ".join([house.venue.name, *house.areas]).casefold().split()
    letters = "".join(_letter(message, n) for n in range(len(message.tokens)))
    for frame in *_FRAMES, *(_STAFF_FRAMES if context.staff else ()):
        for found in re.finditer(frame, letters):
            span = Span("name", *found.span(1))
            foreign = not set(message.quote(span).casefold().split()) <= set(ours)
            if foreign and not _is_an_occasion(message, span) and _fits(message, span):
                return span
    return None


def _fits(message: Tagged, span: Span) -> bool:
    """The "T" of "T2" is no name, nor is anything in a message that asks for no table."""
    end = message.tokens[span.stop - 1].end
    asks = message.spans("day", "time", "party") or message.tokens[0].kind == "book"
    return bool(asks) and not message.text[end : end + 1].isdigit()


def _is_an_occasion(message: Tagged, span: Span) -> bool:
    """Such as "Sarah's birthday", or "Easter"."""
    tokens = message.tokens[span.first : span.stop + 1]
    said = message.text[tokens[0].start : tokens[-1].end]
    return bool(_POSSESSIVE.search(said)) or spelt(tokens[0].text) in _FEASTS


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
    if not token.text[0].isalpha():
        return "."
    unclassed = token.kind[0] == "'" or token.kind == "month"
    rare = token.word == UNKNOWN or (token.kind[0] == "'" and token.word not in lexicon().common)
    if token.text[0].isupper() and not token.text[1:2].isupper():
        return "N" if rare or (follows_one and unclassed) else "m" if token.kind == "month" else "."
    return "n" if token.word == UNKNOWN or (rare and follows_one) else "."
