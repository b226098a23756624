"""Which of the owner's passages answers a question, and whether that can be trusted."""

import re
from itertools import islice

import numpy as np

from bot.domain.house import House
from bot.domain.intents import AskVenue
from bot.domain.passages import BUILT_IN, Question
from graphs.reader.context import ReaderContext
from graphs.reader.encoder import Encoder
from graphs.reader.meaning import index_of

MOST_QUESTIONS = 5  # in a message; the rest go to staff
LONGEST_PAIR = 150  # characters; in a longer question, an "and" is only its story
LEAST = 0.3  # a passage that scores less is not shown
CLOSE = 0.08  # a runner-up this near the best is shown with it, if that is doubtful
SURE = 0.4  # enough, if every word of the question is accounted for
PLAINLY = 0.48  # enough even if not
ABOUT_FOOD = 0.25
KEYWORD, OVERLAP = 0.2, 0.1  # added for one of the owner's keywords, and for sharing every word


def warm(house: House, encoder: Encoder | None) -> None:
    if encoder:
        index_of(house.passages + BUILT_IN, encoder)


def questions(text: str, context: ReaderContext) -> list[AskVenue]:
    """One request for each passage asked about, and one for whatever none answers."""
    worded = (part.strip() for part in re.findall(r"[^?]+\??", text) if re.search(r"\w", part))
    asked = [ask for part in islice(worded, MOST_QUESTIONS) for ask in _answers(part, context)]
    found: dict[str, AskVenue] = {}
    for ask in [*asked, *map(AskVenue, islice(worded, 1))]:
        if ask.topic not in found or ask.doubtful:
            found[ask.topic] = ask
    return list(found.values())


def _answers(text: str, context: ReaderContext) -> list[AskVenue]:
    """Two halves are two questions if each has a sure answer and no allergy spans them."""
    halves = text.split(" and ", maxsplit=2)
    if len(halves) > 1 and len(text) <= LONGEST_PAIR and not Question(text).is_dietary:
        asks = [_answer(half, context) for half in halves]
        if all(ask.is_answered for ask in asks):
            return asks
    return [_answer(text, context)]


def _answer(text: str, context: ReaderContext) -> AskVenue:
    question, passages = Question(text), context.house.passages + BUILT_IN
    meaning = index_of(passages, context.encoder).meaning(text) if context.encoder else None
    keyed = np.array([question.names(passage) for passage in passages])
    shared = np.array([question.overlap(passage) for passage in passages])
    fits = meaning.scores + OVERLAP * shared if meaning else shared
    scores = np.where(keyed, np.maximum(fits + KEYWORD, LEAST), fits)
    if not question.may_be_shown(passages[scores.argmax()]):
        # Another dish's "nut free" would mislead, but what is filed under the allergen does not.
        scores *= [question.is_the_subject_of(passage) for passage in passages]
    first, second = np.argsort(-scores, kind="stable")[:2]
    best, score = passages[first], scores[first]
    if score < LEAST:
        return AskVenue(text)
    lacking = question.lacking(best)
    # Where food is concerned any word may be what the guest can't eat, so none is overlooked.
    if meaning and not question.is_dietary and meaning.food[first] < ABOUT_FOOD:
        plainly = fits[first] >= PLAINLY and best not in BUILT_IN
        lacking = frozenset() if plainly else lacking - meaning.usual
    if not lacking and (keyed[first] or score >= SURE):
        return AskVenue(text, best.topic)
    close = scores[second] >= max(LEAST, score - CLOSE) and not question.is_dietary
    return AskVenue(text, best.topic, doubtful=True, also=passages[second].topic if close else "")
