"""From a message to requests, and whether they can be trusted."""

from dataclasses import replace

from bot import requests as asks
from bot.requests import Remark
from graphs.reader import deciding, models, topics
from graphs.reader.callers import for_a_caller
from graphs.reader.composing import requests_for, with_needs
from graphs.reader.context import Context, Reading
from graphs.reader.mending import recounted, renewed
from graphs.reader.models import Tagged
from graphs.reader.notes import needs
from graphs.reader.pairs import as_two
from graphs.reader.stock import stock_act
from graphs.reader.values import values

SURE_OF_TAGS = 0.7

UNCLEAR = Remark("unclear")


def read(text: str, context: Context) -> Reading:
    message = models.tag(text, context.cue)
    reading = as_two(message, context, _read_part) or _read(message, context)
    return replace(reading, requests=with_needs(reading.requests, needs(text)))


def _read_part(text: str, context: Context) -> Reading:
    return _read(models.tag(text, context.cue), context)


def _read(message: Tagged, context: Context) -> Reading:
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
    if context.staff and act in ("book", "another", "inform"):
        new = act != "inform" or not context.asked
        found = replace(found, details=for_a_caller(found.details, message, context, new=new))
    asked = " ".join(map(message.quote, message.spans("ask"))) or message.text * (act == "ask")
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
