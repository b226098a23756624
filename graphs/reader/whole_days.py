"""A day is read whole or not at all: the "Sunday" of "Easter Sunday" is another day."""

from dataclasses import replace

from bot import parsing
from bot.parsing.spelling import vocabulary
from graphs.reader.tagger import Tagged

MOST_CHARS = 1000

_DATED = frozenset(vocabulary("weekday month th span near year 'month 'weekend 'eve"))
_LEADING = frozenset(vocabulary("ordinal 'next 'last 'following"))
_LINKS = frozenset(vocabulary("'the 'of 'after 'before 'from 'in 'a 'or 'this small number"))


def with_holidays(message: Tagged, country: str, *, wanted: bool) -> Tagged:
    """A holiday is the day, unless it is only the occasion: "our Christmas do on the 12th"."""
    tags = list(message.tags)
    for start, end in parsing.holiday_spans(message.text[:MOST_CHARS], country):
        inside = [n for n, token in enumerate(message.tokens) if start <= token.start < end]
        first, stop = min(inside, default=0), max(inside, default=-1) + 1
        linked = first > 0 and message.tokens[first - 1].word in ("after", "before", "of")
        lead = range(max(first - 1 - 2 * linked, 0), first)  # "the second night of Passover"
        first = next((n for n in lead if tags[n] == "day"), first)
        if tags[first] in ("name", "old") or tags[first - 1 : first] == ["name"]:
            continue
        alone = "day" not in message.tags and (wanted or tags[first] == "O")
        if alone or "day" in tags[first : stop + 1]:
            tags[first:stop] = ["day"] * (stop - first)
    return replace(message, tags=tags)


def widened(message: Tagged) -> Tagged:
    """Each day with the date words that adjoin it: "Friday of the week after next"."""
    tags = list(message.tags)
    for span in message.spans("day"):
        first = _reach(message, range(span.first - 1, -1, -1), span.first)
        last = _reach(message, range(span.stop, len(tags)), span.stop - 1)
        tags[first : last + 1] = ["day"] * (last + 1 - first)
    return replace(message, tags=tags)


def in_either_month(message: Tagged, day: str) -> str:
    """ "We're here in June. The 22nd?" has two readings, so the guest is asked."""
    months = [t.text for t in message.untagged if t.kind == "month" and t.text != "may"]
    is_bare = day[:-2].isdecimal() and day[-2:].isalpha()
    return f"{day} or {months[0]} {day}" if is_bare and months else day


def _reach(message: Tagged, outwards: range, edge: int) -> int:
    """The farthest date word that only links separate from the edge."""
    kinds = ["", *(token.kind for token in message.tokens), ""]
    for n in outwards:
        before, kind, after = kinds[n : n + 3]
        counts = kind in ("small", "number") and after in ("span", "th", "'or")
        counts |= (
            kind in ("small", "ordinal") and before == "number" and outwards.step > 0
        )  # "twenty one"
        leads = kind in _LEADING and (outwards.step < 0 or before == "'after")
        if message.tags[n] not in ("O", "day") and not (counts and after == "span"):
            break
        if message.tags[n] == "day" or kind in _DATED or counts or leads:
            edge = n
        elif kind not in _LINKS | _LEADING:
            break
    return edge
