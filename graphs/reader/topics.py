"""Which of the owner's facts answers a question."""

import re
from functools import lru_cache
from itertools import islice

from bot.domain.house import Fact, House
from bot.domain.intents import AskVenue
from graphs.reader.notes import ALLERGEN, ALLERGY

MOST_QUESTIONS = 50  # as many as the tagger's hundred tokens can hold

_BUILT_IN = [
    Fact(topic=topic, answer="-", keywords=tuple(keywords.split(",")))
    for topic, keywords in {
        "hours": "open,opening,close,closed,closing,shut,last seating,how late,how early",
        "address": "located,location,where are,where is the restaurant,where is it,find you"
        ",directions,postcode,zip code,what street",
        "phone": "telephone,contact,your number,their number,call you,reach you,reach them",
    }.items()
]


def questions(text: str, house: House) -> list[AskVenue]:
    """One request for each topic asked about, and one for whatever no fact answers."""
    found: dict[str, AskVenue] = {}
    worded = (part for part in re.findall(r"[^?]+\??", text) if re.search(r"\w", part))
    for question in islice(worded, MOST_QUESTIONS):
        for topic in _topics(question, house) or [""]:
            found.setdefault(topic, AskVenue(question.strip(), topic))
    return list(found.values())


def _topics(question: str, house: House) -> list[str]:
    if ALLERGEN.search(question) or ALLERGY.search(question):
        return [fact.topic for fact in house.facts if _covers(fact, question)][:1]
    asked = _stems(question)
    named = []
    for part in dict.fromkeys(re.split(r" and |,", asked, maxsplit=MOST_QUESTIONS)):
        scores = [(_score(fact, f" {part} "), fact.topic) for fact in [*house.facts, *_BUILT_IN]]
        score, topic = max(scores, key=lambda scored: scored[0])
        named += [topic] * (score > 0)
    return named


def _score(fact: Fact, asked: str) -> int:
    """Longer matches are more particular: "vegetarian food" is not about "food"."""
    stems = _filed_under(fact.topic, *fact.keywords)
    return sum(len(stem) for stem in stems if f" {stem} " in asked)


@lru_cache(maxsize=1024)
def _filed_under(*keywords: str) -> frozenset[str]:
    return frozenset(map(_stems, keywords))


def _covers(fact: Fact, question: str) -> bool:
    """A fact speaks for an allergen only if the owner filed it under that allergen."""
    filed = " ".join([fact.topic, *fact.keywords]).casefold()
    if asked := set(ALLERGEN.findall(question.casefold())):
        return asked <= set(ALLERGEN.findall(filed))
    return bool(ALLERGY.search(filed)) and not ALLERGEN.search(fact.topic)


def _stems(text: str) -> str:
    words = re.findall(r"\w+", text.casefold())
    return " ".join(re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word) for word in words)
