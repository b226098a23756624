"""From tagged spans to one phrase for each detail, checked against the grammars."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import time

from bot import parsing
from bot.domain.intents import Details
from bot.parsing.party_phrases import UNITS
from bot.parsing.spelling import MENTION, vocabulary
from graphs.reader import company, names, notes
from graphs.reader.context import ReaderContext
from graphs.reader.kinds import FIGURES
from graphs.reader.models import Span, Tagged
from graphs.reader.span_repair import ANY_PARTY, Grammar, mended
from graphs.reader.tokens import UNKNOWN, written

# Between two values, these say that the second replaces the first.
_SECOND_THOUGHTS = frozenset(
    vocabulary("no wait actually sorry mean meant rather make scratch oops instead correction *")
    + vocabulary("jk well say hmm so")
)
_INTRODUCES = frozenset(
    vocabulary("under name names surname im am this its as for use spelled me behalf")
)
_SOON = re.compile(r"in .*(hour|min)|.*(hour|min)\w* from now$|(right )?now$", re.IGNORECASE)
_HEADCOUNT = re.compile(r"\b(?:head ?count|party|group|number of|guests|people)\b", re.IGNORECASE)
_HEADED = re.compile(r"([A-Z][a-z]+),? party of\b")  # "Kowalczyk, party of 9"
_GROUPS = re.compile(r"\b(\w+ (?:families|groups))\b.{0,20}\beach\b", re.IGNORECASE)
_ANY_TIME = time(12)  # a stand-in, to learn whether a relative phrase can be read


@dataclass(frozen=True)
class Values:
    details: Details
    which: str  # words that point at an existing booking
    flexibility: str
    clear: bool  # every phrase can be read, and none contradicts another


def values(tagged: Tagged, context: ReaderContext) -> Values:
    today, day_first = context.today, context.day_first
    grammars: dict[str, Grammar] = {
        "day": lambda p: parsing.days(p, today, day_first=day_first, current=today),
        "time": lambda p: parsing.times(p, current=_ANY_TIME, now=_ANY_TIME),
        "party": lambda p: parsing.party(p, current=ANY_PARTY),
    }
    message = mended(tagged, grammars)
    found, clear = {}, message.tags == tagged.tags
    message, listed = company.listed(message)
    message, framed = names.named(message, context)
    for key, grammar in grammars.items():
        spans = [span for span in message.spans(key) if _holds_value(message, span, context)]
        if key == "day" and key in context.known and context.asked not in ("day", "confirm"):
            spans = [s for s in spans if not _passing_mention(tagged, s)]
        found[key], settled = _settle(message, spans, grammar)
        clear &= settled and len(spans) == len(message.spans(key))
    for key, phrase in _moves(message):
        found[key] = found[key] or phrase
    found["party"] = listed or company.doubted(
        message, _headcount(message, found["party"], context)
    )
    clear &= all(grammars[key](phrase) for key, phrase in found.items() if phrase)
    clear &= not (message.spans("more") and message.spans("fewer"))
    if _SOON.match(found["day"]) and not found["time"]:
        found["day"], found["time"] = "", found["day"]
    if _SOON.match(found["time"]):
        found["day"] = found["day"] or "today"
    elif len(parsing.times(found["time"])) > 1:
        found["time"] = _with_period(message, found["time"])
    for key in "phone", "figure":
        found[key] = "".join(map(message.quote, message.spans(key)[-1:]))
    if found["figure"] and not found["party"] and _HEADCOUNT.search(message.text):
        found["party"], found["figure"] = found["figure"], ""
    found["name"] = _name(message, context) or framed
    details = Details(**found, notes=notes.notes(message), area=notes.area(message, context.house))
    if details.area and notes.only_names_an_area(details.notes):
        details = replace(details, notes="")
    flexibility = " ".join(map(message.quote, message.spans("flex")))
    return Values(details, " ".join(map(message.quote, message.spans("old"))), flexibility, clear)


def terms(details: Details) -> Details:
    """The details that a table depends on."""
    return replace(details, notes="", name="", phone="")


def _holds_value(message: Tagged, span: Span, context: ReaderContext) -> bool:
    """One relative is not the whole party, unless that was the question. "Fridays" is no day."""
    if span.tag == "day" and re.fullmatch(r"\w{3,}days", message.quote(span), re.IGNORECASE):
        return context.asked == "day"
    if not UNITS.isdisjoint(written(message.tokens[span.first : span.stop + 1])):
        return False
    kinds = [token.kind for token in message.tokens[span.first : span.stop]]
    lone = kinds[0] == "owner" and {"me", "'i", "'and", "'plus", *FIGURES}.isdisjoint(kinds)
    return not (span.tag == "party" and lone and context.asked != "party")


def _passing_mention(tagged: Tagged, span: Span) -> bool:
    """The "today" of "awful weather today" is a guess, and must not replace the day given."""
    return tagged.tokens[span.first].kind == "near" and tagged.tags[span.first] != "day"


def _name(message: Tagged, context: ReaderContext) -> str:
    spans = [span for span in message.spans("name") if _introduced(message, span, context)]
    if spans and not MENTION.search(message.quote(spans[-1])):
        return message.quote(spans[-1])
    head = message.tokens[0].word == UNKNOWN and _HEADED.match(message.text)
    return head[1] if head else ""


def _introduced(message: Tagged, span: Span, context: ReaderContext) -> bool:
    """A word that we don't know is a name only if it was asked for, offered, or heads a list."""
    before = written(message.tokens[max(span.first - 5, 0) : span.first])
    after = written(message.tokens[span.stop : span.stop + 3])
    heads_list = not before and after[:1] in ([","], ["-"], ["here"]) and message.spans("party")
    offered = not _INTRODUCES.isdisjoint(before) or not {"name", "family"}.isdisjoint(after)
    return context.asked == "name" or offered or bool(heads_list)


def _moves(message: Tagged) -> Iterator[tuple[str, str]]:
    """Changes such as "push it back an hour", restated as the grammars read them."""
    for span in message.spans("later", "earlier"):
        in_days = any(token.kind == "span" for token in message.tokens[span.first : span.stop])
        yield "day" if in_days else "time", f"{message.quote(span)} {span.tag}"


def _headcount(message: Tagged, party: str, context: ReaderContext) -> str:
    """The party, with those who are brought along, join or drop out."""
    if party and re.search(rf"(?:^|\b(?:for|of) )-{re.escape(party)}(?!.*\n)", message.text):
        return f"-{party}"
    if (groups := _GROUPS.search(message.text)) and parsing.party(f"{groups[1]} of {party}"):
        return party if groups[1] in party else f"{groups[1]} of {party}"
    spans = message.spans("old", "party", "guests", "more", "fewer")
    steps = [span for span in spans if span.tag not in ("old", "party")]
    if not steps:
        return party
    step, said = steps[-1], message.quote(steps[-1])
    if spans[-1].tag == "party":
        return party  # "one more, so 5 in all" needs no arithmetic
    if step.tag == "guests":  # "I'm taking my parents"
        return f"{party or 'me'} plus {said}"
    change = f"{said} {step.tag}"
    if context.bookings or "party" in context.known:
        return party or change
    before = parsing.party(party or "".join(map(message.quote, message.spans("old")[-1:])))
    return str(parsing.party(change, current=before) or party or said)  # "8, but 1 dropped out"


def _settle(message: Tagged, spans: list[Span], grammar: Grammar) -> tuple[str, bool]:
    """The phrase that stands when a message gives several, and whether that is beyond doubt."""
    said = [message.quote(span) for span in spans]
    if len(said) <= 1:
        return "".join(said), all(map(grammar, said))
    gap = written(message.tokens[spans[-2].stop : spans[-1].first])
    if gap == ["or"]:
        return " or ".join(said[-2:]), True
    after = written(message.tokens[spans[-1].stop : spans[-1].stop + 2])
    totals = not {"total", "altogether", "all"}.isdisjoint(after)
    corrected = totals or not _SECOND_THOUGHTS.isdisjoint(gap[-7:])
    if corrected or all(grammar(phrase) == grammar(said[-1]) for phrase in said):
        return said[-1], bool(grammar(said[-1]))
    if not {"including", "incl", "counting", "whom"}.isdisjoint(gap):
        return said[-2], bool(grammar(said[-2]))
    whole = (" and " if spans[0].tag == "party" else " ").join(said)
    meant = grammar(whole)
    if spans[0].tag == "day" and isinstance(meant, list) and len(meant) == 1:
        return whole, True  # "Friday at 7, the 19th"
    kinds = [{token.kind for token in message.tokens[s.first : s.stop]} for s in spans]
    children = "kins" in kinds[-1] and "adults" in said[0].casefold()
    if meant and spans[0].tag == "party" and (children or gap[-1:] in (["with"], ["plus"])):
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
            if period and words[n - 1] != "good" and parsing.times(phrase):
                return phrase
    return hour
