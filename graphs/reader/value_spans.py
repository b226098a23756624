"""From tagged spans to one phrase for each detail, checked against the grammars."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import time
from functools import partial
from itertools import pairwise

from bot import parsing
from bot.domain.intents import Book, Details
from bot.parsing.party_phrases import UNITS
from bot.parsing.spelling import MENTION, vocabulary
from graphs.reader import company, names, whole_days
from graphs.reader.areas import area
from graphs.reader.clauses import Clause
from graphs.reader.context import ReaderContext
from graphs.reader.kinds import FIGURES
from graphs.reader.leftovers import without_distractions
from graphs.reader.span_repair import ANY_PARTY, Grammar, mended, recounted, renewed
from graphs.reader.tagger import Span, Tagged
from graphs.reader.tokens import UNKNOWN, written

# Between two values, these say that the second replaces the first.
_SECOND_THOUGHTS = frozenset(
    vocabulary("no wait actually sorry mean meant rather make scratch oops instead correction *")
    + vocabulary("jk well say hmm so sry soz edit")
)
_INTRODUCES = frozenset(
    vocabulary("under name names surname im am this its as for use spelled me behalf")
)
_HEADCOUNT = frozenset(vocabulary("headcount count party group guests people"))
_TODAY = frozenset(vocabulary("this today tonight"))
_A_WEEK_ON = ("next one", "one after", "following one")
_ANY_TIME = time(12)  # a stand-in, to learn whether a relative phrase can be read


@dataclass(frozen=True)
class Values:
    message: Tagged  # with its tags mended
    details: Details
    which: str  # words that point at an existing booking
    flexibility: str
    clear: bool  # every phrase can be read, and none contradicts another


def _grammars(context: ReaderContext) -> dict[str, Grammar]:
    today, country = context.today, context.house.venue.country
    return {
        "day": partial(
            parsing.days, today=today, day_first=context.day_first, current=today, country=country
        ),
        "time": partial(parsing.times, current=_ANY_TIME, now=_ANY_TIME),
        "party": partial(parsing.party, current=ANY_PARTY),
    }


def plain_answer(text: str, context: ReaderContext) -> Book | None:
    """A message that is the day or the time asked for, and nothing else, needs no more reading."""
    phrase = text.strip(" .!")
    if context.asked not in ("day", "time") or "@" in phrase or _is_from_now(phrase):
        return None
    readers = [key for key, grammar in _grammars(context).items() if grammar(phrase)]
    dates_a_time = context.asked == "time" and not _TODAY.isdisjoint(phrase.casefold().split())
    if readers != [context.asked] or "?" in phrase or dates_a_time:
        return None
    return Book(day=phrase) if context.asked == "day" else Book(time=phrase)


def _retagged(message: Tagged, clauses: Sequence[Clause], context: ReaderContext) -> Tagged:
    if context.bookings or "party" in context.known:
        message = recounted(message)
    if context.bookings == 1 and any(t.kind in ("change", "move") for t in message.tokens):
        message = renewed(message)
    country, wanted = context.house.venue.country, "day" not in context.known
    message = mended(whole_days.with_holidays(message, country, wanted=wanted), _grammars(context))
    return whole_days.widened(without_distractions(message, clauses))


def values(tagged: Tagged, clauses: Sequence[Clause], context: ReaderContext) -> Values:
    message, grammars = _retagged(tagged, clauses, context), _grammars(context)
    found, clear = {}, message.tags == tagged.tags
    message, listed = company.listed(message)
    message, framed = names.named(message, context)
    for key, grammar in grammars.items():
        spans = [span for span in message.spans(key) if _holds_value(message, span, context)]
        if key == "day" and key in context.known and context.asked not in ("day", "confirm"):
            spans = [s for s in spans if not _passing_mention(tagged, s)]
        found[key], settled = _settle(message, spans, grammar)
        clear &= settled and len(spans) == len(message.spans(key))
    found["day"] = whole_days.in_either_month(message, found["day"])
    old = " ".join(map(message.quote, message.spans("old")))
    if old and found["day"].casefold() in _A_WEEK_ON and "day" not in context.known:
        found["day"] = f"a week after {old}"  # "not this Saturday, the next one"
    for key, phrase in _moves(message):
        found[key] = found[key] or phrase
    found["party"] = listed or company.doubted(
        message, _headcount(message, found["party"], context)
    )
    clear &= all(grammars[key](phrase) for key, phrase in found.items() if phrase)
    clear &= not (message.spans("more") and message.spans("fewer"))
    if _is_from_now(found["day"]) and not found["time"]:
        found["day"], found["time"] = "", found["day"]
    if _is_from_now(found["time"]):
        found["day"] = found["day"] or "today"
    elif len(parsing.times(found["time"])) > 1:
        found["time"] = _with_period(message, found["time"])
    for key in "phone", "figure":
        found[key] = "".join(map(message.quote, message.spans(key)[-1:]))
    if found["figure"] and not found["party"] and _HEADCOUNT.intersection(written(message.tokens)):
        found["party"], found["figure"] = found["figure"], ""
    found["name"] = _name(message, context) or framed
    details = Details(**found, area=area(message, context.house))
    flexibility = " ".join(map(message.quote, message.spans("flex")))
    return Values(message, details, old, flexibility, clear)


def terms(details: Details) -> Details:
    """The details that a table depends on."""
    return replace(details, notes="", name="", phone="")


def _is_from_now(phrase: str) -> bool:
    return bool(parsing.times(phrase, now=_ANY_TIME)) and not parsing.times(phrase)


def _holds_value(message: Tagged, span: Span, context: ReaderContext) -> bool:
    """One relative is not the whole party, unless that was the question. "Fridays" is no day."""
    if span.tag == "day" and (said := message.quote(span)).isalpha() and said.endswith("days"):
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
        name, after = spans[-1], message.tokens[spans[-1].stop : spans[-1].stop + 1]
        surname = any(
            t.text.istitle() and t.text.casefold() != t.word and t.text.isalpha() for t in after
        )
        return message.quote(replace(name, stop=name.stop + surname))
    head, *rest = (token for token in message.tokens if token.word != ",")
    heads_a_party = written(rest[:2]) == ["party", "of"]  # "Kowalczyk, party of 9"
    return head.text if heads_a_party and head.word == UNKNOWN and head.text.istitle() else ""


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
    before, minus, after = message.text.partition(f"-{party}")
    if party and minus and before.split()[-1:] in ([], ["for"], ["of"]) and "\n" not in after:
        return minus
    words = written(message.tokens)
    for groups in (f"{n} {of}" for n, of in pairwise(words) if of in ("families", "groups")):
        if "each" in words and groups not in party and parsing.party(f"{groups} of {party}"):
            return f"{groups} of {party}"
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
    was = parsing.party(party or "".join(map(message.quote, message.spans("old")[-1:])))
    return str(parsing.party(change, current=was) or party or said)  # "8, but 1 dropped out"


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
    listed = message.quote(replace(spans[0], stop=spans[-1].stop))
    if spans[0].tag == "party" and message.tokens[spans[0].first].kind == "me":
        return listed, bool(grammar(listed))  # "me, priya, tom, and his gf"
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
