"""From a message to requests, and whether they can be trusted."""

import re
from dataclasses import replace
from itertools import islice

from bot import requests as asks
from bot.requests import Remark, Request
from graphs.reader import deciding, models, topics
from graphs.reader.composing import requests_for, with_needs
from graphs.reader.context import Context, Reading
from graphs.reader.mending import recounted, renewed
from graphs.reader.notes import needs
from graphs.reader.stock import stock_act
from graphs.reader.values import values

SURE_OF_TAGS = 0.7
MOST_JOINTS = 4  # places at which a message is tried as two
LONGEST_PAIR = 300  # characters

UNCLEAR = Remark("unclear")
_JOINT = re.compile(r"[,.;! ]+(?=(?:and|also|then|plus)\b)", re.IGNORECASE)
_SECOND_THOUGHTS = re.compile(r"\b(?:actually|instead|no|wait|sorry|or|but)\b", re.IGNORECASE)


def read(text: str, context: Context) -> Reading:
    reading = _first_of_two(text, context) or _read(text, context)
    return replace(reading, requests=with_needs(reading.requests, needs(text)))


def _first_of_two(text: str, context: Context) -> Reading | None:
    """Two requests in one message must not share their values.

    The desk holds one draft at a time, so the second is taken only after a yes.
    """
    afresh = replace(context, asked="", proposing="", known=frozenset(), bookings=1)
    for joint in islice(_JOINT.finditer(text), MOST_JOINTS * (len(text) <= LONGEST_PAIR)):
        first, rest = _read(text[: joint.start()], context), text[joint.end() :]
        request = first.requests[0]
        agrees = first.requests == (asks.Yes(),) and context.proposing == "book"
        if not (agrees or isinstance(request, asks.Cancel) or _terms(request) == 3):
            continue
        second = _read(rest, afresh).requests
        if not isinstance(second[0], asks.Book) or _SECOND_THOUGHTS.search(rest):
            continue
        if agrees and re.search(r"\b(?:another|second) (?:table|booking|reserv)", rest, re.I):
            return Reading((request, *second), sure=True)
        if not agrees and second[0].day and _terms(second[0]) > 1:
            return first
    return None


def _terms(request: Request) -> int:
    given = (request.day, request.time, request.party) if isinstance(request, asks.Book) else ()
    return sum(map(bool, given))


def _read(text: str, context: Context) -> Reading:
    message = models.tag(text, context.cue)
    if not message.tokens:
        return Reading((UNCLEAR,), sure=True)
    if context.bookings or "party" in context.known:
        message = recounted(message)
    if context.bookings == 1 and any(t.kind in ("change", "move") for t in message.tokens):
        message = renewed(message)
    found = values(message, context)
    stock = stock_act(message)
    if stock and stock != context.proposing:  # else it may agree to the summary on show
        return Reading(tuple(requests_for(stock, found, message, context)), sure=True)
    act, odds = deciding.act_of(message, found, context)
    asked = " ".join(map(message.quote, message.spans("ask"))) or text * (act == "ask")
    questions = topics.questions(asked, context.house)
    requests = (*requests_for(act, found, message, context), *questions)
    # The model cannot commit, so a yes is never passed on to it.
    sure = any(isinstance(request, asks.Yes) for request in requests) or (
        act != "foreign"
        and odds >= deciding.SURE
        and message.certainty >= SURE_OF_TAGS
        and found.clear
        and message.familiar
        and (all(question.topic for question in questions) or not context.house.facts)
    )
    return Reading(requests or (UNCLEAR,), sure=sure and bool(requests))
