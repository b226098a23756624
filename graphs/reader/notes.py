"""Allergies, access needs and wishes, in the guest's own words.

A missed allergy costs far more than a needless note, so needs are found by a word list and not
left to the tagger.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from bot.domain.house import House
from bot.services.guests.drafting import ANYWHERE
from graphs.reader.context import Cue
from graphs.reader.models import Span, Tagged, tag

ALLERGEN = re.compile(
    r"\b(?:(?:pea|wal|hazel|coco|chest|tree ?|pine ?)?nut|almond|cashew|pecan|pistachio|gluten"
    r"|wheat|dairy|lactose|milk|egg|soya?|sesame|shell ?fish|seafood|fish|shrimp|prawn|crustacean"
    r"|mollus[ck]|mustard|celery|lupin|sul(?:ph|f)ite|msg|c(?:o?e|oe)liac)(?=s?\b)",
    re.IGNORECASE,
)
ALLERGY = re.compile(
    r"\b(?:al+[ea]r?[gj](?!ro)|al+re?g|intol+er|anaph[yi]l|epi[- ]?pen)", re.IGNORECASE
)
_NEED = re.compile(
    rf"{ALLERGEN.pattern}|{ALLERGY.pattern}|\b(?:"
    r"vegan|veg[ei]t[ae]r|veggie|pesc[ae]tar|plant[- ]based|halal|kosher|jain\b|keto\b|fodmap"
    r"|diet|diabet|pregnan|crohn|ibs\b|sensitiv|reacts? (?:badly )?to|reaction|(?:is|are|m|re) gf\b"
    r"|(?:can\W?t|can ?not|do(?:es)?(?:n\W?t| not)|mustn\W?t|must not) (?:eat|tolerate|digest)"
    r"(?! (?:at|until|till|before|after|out|then|that|there|on)\b)"
    r"|(?:can\W?t|can ?not) have (?!an?\b|the\b|it\b)|no (?:pork|meat|beef|onion|garlic)"
    r"|wheel ?c?h|accessib|step[- ]free|stairs|no steps|ramp\b|mobility|disab|handicap|crutch"
    r"|walker\b(?<=a walker)|walking (?:frame|stick|aid)|cane\b|rollator|blind\b|deaf|hearing"
    r"|impair|autis|epilep|(?:guide|service|assistance|support) (?:dog|animal)|high ?chair|booster"
    r")",
    re.IGNORECASE,
)
_WISH = re.compile(
    r"\b(?:birthday|b-?day|anniversar|engagement|graduat|retirement|promotion|honeymoon|celebrat|propos(?:e|ing)"
    r"|booth|window|quiet|corner|stroller|pram|buggy|cake|outside|outdoor|terrace|patio)",
    re.IGNORECASE,
)
_COURTESY = re.compile(r"\b(?:please|pls|plz|thanks?|thx|add|note)\b|\?", re.IGNORECASE)
_PREAMBLE = re.compile(
    r"\b(?:(?:can|could) (?:you|u) |please |pls ){0,3}(?:add|make|put|leave) a note"
    r"(?: (?:to|on) (?:my|our|the) (?:booking|reservation))? that ",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?:[^.!?;,\n|]|(?<=\d)[.,](?=\d))+[?]?")
_QUESTION = re.compile(r"\s*(?:and |also )?(?:do|does|is|are|what|any)\b|.*\?", re.IGNORECASE)
_PERSONAL = re.compile(r"\b(?:i\W?m|i (?:am|have|need)|my|we|our|us|s?he|has)\b|\d", re.IGNORECASE)
_NEGATED = re.compile(
    r"\b(?:not|no|never|anywhere but|except|avoid|do(?:es)?n\W?t)(?: [\w']+){0,4} ?$", re.IGNORECASE
)
_BESIDE = re.compile(r"\b(?:near|by|away from|next to) (?:the )?$", re.IGNORECASE)
_INDIFFERENT = re.compile(
    r"(?:^|\b(?:sit|seat|us|sorry|actually|ok|no|then|just)\b|[,.!]) ?(?:anywhere|wherever)\b"
    r"(?! (?:else|near|by|but))|\bany (?:table|seat|spot|area) (?:is|will|works)"
    r"|\b(?:mind|care) where|\bno (?:seating )?preference"
    r"|\bin(?:side|doors)? or out|\bout(?:side|doors)? or in",
    re.IGNORECASE,
)
_OUTDOORS = r"outside|outdoors?|al ?fresco|open air|terrace|patio|garden"
_VALUES = ("day", "time", "party", "name", "phone")


@lru_cache(maxsize=2)  # several steps of one turn ask
def needs(text: str) -> str:
    """The clauses that state an allergy, a diet or an access need."""
    return _quoted(text, list(_clauses(tag(text, Cue()), _NEED))) if _NEED.search(text) else ""


def notes(message: Tagged) -> str:
    """Needs, what the tagger took for a note, and any plain wish that came with the details."""
    wishes = [_to_clause_end(message, span) for span in message.spans("note")]
    if message.spans("day", "time", "party"):
        asking = any(_QUESTION.match(message.quote(span)) for span in message.spans("ask"))
        read = _positions(message, "note", "name", *["ask"] * asking)
        wishes += [c for c in _clauses(message, _WISH) if read.isdisjoint(range(*c))]
    return _quoted(message.text, [*wishes, *_clauses(message, _NEED)])


def area(message: Tagged, house: House) -> str:
    """The one area that the guest asks for, or "anywhere" if they take a wish back."""
    outdoor = [name for name in house.areas if name.casefold() in house.venue.outdoor_areas]
    names = {_OUTDOORS: outdoor[0]} if outdoor else {}
    names |= {re.escape(name): name for name in house.areas}
    aside, wanted = _positions(message, "ask", "name"), set()
    if (found := _INDIFFERENT.search(message.text)) and found.start() not in aside:
        return ANYWHERE
    for pattern, name in names.items():
        for found in re.finditer(rf"(?<!@)\b(?:{pattern})\b", message.text, re.IGNORECASE):
            lead = message.text[max(found.start() - 60, 0) : found.start()]
            if found.start() not in aside and not _BESIDE.search(lead):
                wanted.add(ANYWHERE if _NEGATED.search(lead) else name)
    wanted = wanted - {ANYWHERE} or wanted
    return wanted.pop() if len(wanted) == 1 else ""


def is_need_or_wish(words: str) -> bool:
    return bool(_NEED.match(words) or _WISH.match(words))


def only_names_an_area(note: str) -> bool:
    """A refusal, such as "no terrace", says more than "anywhere" does, so staff should see it."""
    return len(note.split()) <= 4 and not (_NEED.search(note) or _NEGATED.search(note))


def _to_clause_end(message: Tagged, span: Span) -> tuple[int, int]:
    """A note runs on to the next mark or value: too much of it is better than too little."""
    tokens, last = message.tokens, span.stop - 1
    ends = (
        n
        for n in range(span.stop, len(tokens))
        if message.tags[n] != "O" or tokens[n].kind in ("stop", "pause", "please", "thanks")
    )
    stop = next(ends, len(tokens))
    runs_on = tokens[last].kind not in ("stop", "pause") and stop - span.stop > 2
    return tokens[span.first].start, tokens[stop - 1 if runs_on else last].end


def _positions(message: Tagged, *tags: str) -> set[int]:
    tagged = zip(message.tokens, message.tags, strict=True)
    return {n for token, tag in tagged if tag in tags for n in range(token.start, token.end)}


def _clauses(message: Tagged, words: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """Where the guest says something with one of these words, rather than only asking."""
    text = message.text
    if not words.search(text):
        return
    values, listing = _positions(message, *_VALUES), False
    personal = _PERSONAL.search(text)
    for clause in _CLAUSE.finditer(text):
        start, end = clause.span()
        hits = [found.start() for found in words.finditer(text, start, end)]
        taken = [n for n in range(start, end) if n in values]
        if hits and (personal or not _QUESTION.match(clause[0])):
            # Leave out the booking's own details where they only run into the clause.
            far = start + len("".join(text[start : hits[0]].rsplit(maxsplit=3)[:-3]))
            before = [n + 1 for n in taken if n < far]
            yield max(before, default=start), end
            listing = words is _NEED
        elif listing and text[start - 1] == "," and not (taken or _COURTESY.search(clause[0])):
            yield start, end  # "allergic to kiwi, mango and papaya"
        else:
            listing = False


def _quoted(text: str, extents: list[tuple[int, int]]) -> str:
    merged: list[list[int]] = []
    for start, end in sorted(extents):
        if merged and start <= merged[-1][1] + 2:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    said = (_PREAMBLE.sub("", text[start:end]).strip(" \n,.;:/-") for start, end in merged)
    return "; ".join(filter(None, said))
