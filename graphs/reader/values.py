"""From tagged spans to one phrase for each detail, checked against the grammars."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import time

from bot import phrases
from bot.phrases.spelling import vocabulary
from bot.requests import Details
from graphs.reader import notes
from graphs.reader.context import Context
from graphs.reader.kinds import FIGURES
from graphs.reader.mending import Grammar, mended
from graphs.reader.models import Span, Tagged
from graphs.reader.tokens import written

# Between two values, these say that the second replaces the first.
_SECOND_THOUGHTS = frozenset(
    vocabulary("no wait actually sorry mean meant rather make scratch oops instead correction *")
)
_INTRODUCES = frozenset(vocabulary("under name names surname im am this its as for use spelled me"))
_ANY_TIME, _ANY_PARTY = time(12), 50  # stand-ins, to learn whether a relative phrase can be read


@dataclass(frozen=True)
class Values:
    details: Details
    which: str  # words that point at an existing booking
    flexibility: str
    clear: bool  # every phrase can be read, and none contradicts another


def values(tagged: Tagged, context: Context) -> Values:
    today, day_first = context.today, context.day_first
    grammars: dict[str, Grammar] = {
        "day": lambda p: phrases.days(p, today, day_first=day_first, current=today),
        "time": lambda p: phrases.times(p, current=_ANY_TIME, now=_ANY_TIME),
        "party": lambda p: phrases.party(p, current=_ANY_PARTY),
    }
    message = mended(tagged, grammars)
    found, clear = {}, message.tags == tagged.tags
    for key, grammar in grammars.items():
        spans = [span for span in message.spans(key) if _holds_value(message, span, context)]
        found[key], settled = _settle(message, spans, grammar)
        clear &= settled and len(spans) == len(message.spans(key))
    for key, phrase in _relative(message, context):
        clear &= bool(found[key] or grammars[key](phrase))
        found[key] = found[key] or phrase  # "one more, so 5 in all" needs no arithmetic
    for span in message.spans("guests")[:1]:  # "I'm taking my parents"
        found["party"] = f"{found['party'] or 'me'} and {message.quote(span)}"
        clear &= bool(grammars["party"](found["party"]))
    clear &= not (message.spans("more") and message.spans("fewer"))
    if re.match(r"in .*(hour|min)|.* from now$", found["time"], re.IGNORECASE):
        found["day"] = found["day"] or "today"
    elif len(phrases.times(found["time"])) > 1:
        found["time"] = _with_period(message, found["time"])
    for key in "phone", "figure":
        found[key] = "".join(map(message.quote, message.spans(key)[-1:]))
    names = [span for span in message.spans("name") if _introduced(message, span, context)]
    found["name"] = "".join(map(message.quote, names[-1:]))
    details = Details(**found, notes=notes.notes(message), area=notes.area(message, context.house))
    if details.area and len(details.notes.split()) <= 4 and not notes.needs(details.notes):
        details = replace(details, notes="")  # it only named the area
    flexibility = " ".join(map(message.quote, message.spans("flex")))
    return Values(details, " ".join(map(message.quote, message.spans("old"))), flexibility, clear)


def _holds_value(message: Tagged, span: Span, context: Context) -> bool:
    """One relative is not the whole party, unless that was the question."""
    kinds = [token.kind for token in message.tokens[span.first : span.stop]]
    lone = kinds[0] == "owner" and {"me", "'i", "'and", "'plus", *FIGURES}.isdisjoint(kinds)
    return not (span.tag == "party" and lone and context.asked != "party")


def _introduced(message: Tagged, span: Span, context: Context) -> bool:
    """A word that we don't know is a name only if it was asked for, offered, or heads a list."""
    before = written(message.tokens[max(span.first - 5, 0) : span.first])
    after = written(message.tokens[span.stop : span.stop + 3])
    heads_list = not before and after[:1] in ([","], ["-"], ["here"]) and message.spans("party")
    offered = not _INTRODUCES.isdisjoint(before) or not {"name", "family"}.isdisjoint(after)
    return context.asked == "name" or offered or bool(heads_list)


def _relative(message: Tagged, context: Context) -> Iterator[tuple[str, str]]:
    """Changes such as "push it back an hour", restated as the grammars read them."""
    for span in message.spans("later", "earlier"):
        in_days = any(token.kind == "span" for token in message.tokens[span.first : span.stop])
        yield "day" if in_days else "time", f"{message.quote(span)} {span.tag}"
    for span in message.spans("more", "fewer")[-1:]:
        counted = context.bookings or "party" in context.known  # else there is nothing to add to
        yield "party", f"{message.quote(span)} {span.tag}" if counted else message.quote(span)


def _settle(message: Tagged, spans: list[Span], grammar: Grammar) -> tuple[str, bool]:
    """The phrase that stands when a message gives several, and whether that is beyond doubt."""
    said = [message.quote(span) for span in spans]
    if len(said) <= 1:
        return "".join(said), all(map(grammar, said))
    gap = written(message.tokens[spans[-2].stop : spans[-1].first])
    if gap == ["or"]:
        return " or ".join(said[-2:]), True
    corrected = len(gap) < 8 and not _SECOND_THOUGHTS.isdisjoint(gap)
    if corrected or all(grammar(phrase) == grammar(said[-1]) for phrase in said):
        return said[-1], bool(grammar(said[-1]))
    whole = (" and " if spans[0].tag == "party" else " ").join(said)
    meant = grammar(whole)
    if spans[0].tag == "day" and isinstance(meant, list) and len(meant) == 1:
        return whole, True  # "Friday at 7, the 19th"
    kinds = [{token.kind for token in message.tokens[s.first : s.stop]} for s in spans]
    if meant and "kins" in kinds[-1] and "adults" in said[0].casefold():
        return whole, False
    likeliest = max(
        zip(spans, said, strict=True),
        key=lambda pair: (bool(grammar(pair[1])), round(message.odds[pair[0].first], 2)),
    )
    return likeliest[1], False


def _with_period(message: Tagged, hour: str) -> str:
    """In "tonight at 10" the day says which ten."""
    words = written(message.tokens)
    for span in message.spans("day", "time"):
        for n in range(max(span.first - 2, 0), min(span.stop + 1, len(words))):
            period = message.tokens[n].kind == "period" or words[n] in ("tonight", "dinner")
            phrase = f"{hour} {message.tokens[n].text}"
            if period and words[n - 1] != "good" and phrases.times(phrase):
                return phrase
    return hour
