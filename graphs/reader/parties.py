"""Where a party begins and ends. Part of a list of guests would seat too few."""

import re
from collections.abc import Callable
from dataclasses import replace

from graphs.reader.tagger import Span, Tagged
from graphs.reader.tokens import written

# Patterns over the kinds of the tokens beside a party, each followed by a space.
_GUEST = r"(?:(?:small |owner |'the |'an? |another )(?:kins? |set |<\?> )|me )"
_BEFORE = re.compile(
    rf"(?:^|(?<='for )|(?<=pause )|(?<=value ))(?:{_GUEST}pause )*{_GUEST}(?:'and |'plus )$"
)
_AFTER = re.compile(
    rf"(?:'of (?:owner|'the) \S+ )?(?:(?:'and |'plus |'besides |'in 'addition 'to ){_GUEST})+"
    r"(?=$|stop|pause|value|'on|'at|'for|please)"
)
_US = re.compile(r"(?<='the )(?:set|small) 'of us ")


def trimmed(message: Tagged) -> Tagged:
    """In "4 people my son has an allergy", the party stops before "my"."""
    tags = list(message.tags)
    for span in message.spans("party"):
        if message.tokens[span.stop - 1].kind == "owner" and tags[span.stop :][:1] == ["note"]:
            tags[span.stop - 1] = "note"
    return replace(message, tags=tags)


def completed(message: Tagged, countable: Callable[[str], object]) -> Tagged:
    """Each party with the rest of its number ("twenty-two") and of its list ("and 5 visitors")."""
    tags, spans = list(message.tags), message.spans("party")
    if not spans and (us := _US.search(everything := _kinds(message, 0, len(tags)))):
        first = everything.count(" ", 0, us.start())
        spans = [Span("party", first, first + 3)]
    for span in spans:
        whole = Span("party", _first(message, span), span.stop)
        if after := _AFTER.match(_kinds(message, span.stop, len(tags))):
            whole = replace(whole, stop=span.stop + len(after[0].split()))
        if countable(message.quote(whole)):
            tags[whole.first : whole.stop] = ["party"] * (whole.stop - whole.first)
    return replace(message, tags=tags)


def _first(message: Tagged, span: Span) -> int:
    said = written(message.tokens[: span.first])
    tens = span.first - 1 - (said[-1:] == ["-"])
    if tens >= 0 and said[tens] in ("twenty", "thirty"):
        minutes = tens and message.tokens[tens - 1].kind == "small"  # "seven thirty two people"
        return tens if message.tokens[span.first].kind == "small" and not minutes else span.first
    company = message.tokens[span.stop - 1].kind in ("kin", "kins")
    if said[-1:] == ["with"] and company and [span] == message.spans("party"):
        return span.first - 1  # "with two friends" is three
    before = _BEFORE.search(_kinds(message, 0, span.first))
    return span.first - len(before[0].split()) if before else span.first


def _kinds(message: Tagged, first: int, stop: int) -> str:
    marked = zip(message.tokens[first:stop], message.tags[first:stop], strict=True)
    return "".join(f"{t.kind if tag in ('O', 'party') else 'value'} " for t, tag in marked)
