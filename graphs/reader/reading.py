"""From a message to requests, and whether they can be trusted."""

from dataclasses import replace

from bot.domain.intents import Remark, Yes
from graphs.reader import deciding, models, topics
from graphs.reader.callers import for_a_caller
from graphs.reader.composing import intents_for, with_needs
from graphs.reader.context import ReaderContext, Reading
from graphs.reader.models import Tagged
from graphs.reader.notes import needs
from graphs.reader.pairs import as_two
from graphs.reader.span_repair import recounted, renewed
from graphs.reader.stock import stock_act
from graphs.reader.value_spans import values

SURE_OF_TAGS = 0.7

UNCLEAR = Remark("unclear")


def read(text: str, context: ReaderContext) -> Reading:
    message = models.tag(text, context.cue)
    reading = as_two(message, context, _read_part) or _read(message, context)
    return replace(reading, intents=with_needs(reading.intents, needs(text)))


def _read_part(text: str, context: ReaderContext) -> Reading:
    return _read(models.tag(text, context.cue), context)


def _read(message: Tagged, context: ReaderContext) -> Reading:
    if not message.tokens:
        return Reading((UNCLEAR,), sure=True)
    if context.bookings or "party" in context.known:
        message = recounted(message)
    if context.bookings == 1 and any(t.kind in ("change", "move") for t in message.tokens):
        message = renewed(message)
    found = values(message, context)
    stock = stock_act(message)
    if stock and stock != context.proposing:  # else it may agree to the summary on show
        return Reading(tuple(intents_for(stock, found, message, context)), sure=True)
    act, odds = deciding.act_of(message, found, context)
    if context.staff and act in ("book", "another", "inform"):
        new = act != "inform" or not context.asked
        found = replace(found, details=for_a_caller(found.details, message, context, new=new))
    asked = " ".join(map(message.quote, message.spans("ask"))) or message.text * (act == "ask")
    questions = topics.questions(asked, context)
    intents = (*intents_for(act, found, message, context), *questions)
    # The model cannot commit, so a yes is never passed on to it.
    sure = any(isinstance(intent, Yes) for intent in intents) or (
        act != "foreign"
        and odds >= deciding.SURE
        and message.certainty >= SURE_OF_TAGS
        and found.clear
        and message.familiar
        and (all(question.topic for question in questions) or not context.house.facts)
    )
    return Reading(intents or (UNCLEAR,), sure=sure and bool(intents))
