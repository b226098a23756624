"""Questions about the venue. Only the owner's own words answer one; the rest is for staff."""

from dataclasses import replace

from bot.domain.house import House
from bot.domain.intents import AskVenue
from bot.domain.passages import BUILT_IN, Question
from bot.messages import Reply
from bot.services import staff_calls
from bot.services.unit_of_work import UnitOfWork
from bot.store import calls
from bot.wording import feed, guest_text, venue_text


async def answer(uow: UnitOfWork, intent: AskVenue) -> Reply:
    said, intent = uow.message.text, _guarded(uow.house, intent)
    text = venue_text.answer(uow.fmt, intent.topic)
    if not (text or uow.staff):
        return guest_text.dont_know(uow.house)
    if not text:
        return await _pass_on(uow, said, guest_text.ASKED_THE_TEAM)
    if intent.doubtful:
        passages = dict.fromkeys(filter(None, [text, venue_text.answer(uow.fmt, intent.also)]))
        passed = await _pass_on(uow, said, venue_text.ASKED_AS_WELL)
        text = venue_text.doubtful([*passages], passed.text)
    if not uow.staff:
        return Reply(text=text)
    # A button can't carry the question, so it is kept as a call that has had its answer.
    call = replace(await staff_calls.new_call(uow), said=said, answered=True)
    await calls.put(uow.session, call)
    return Reply(text=text, buttons=(venue_text.ask_staff(call.id),))


async def ask_staff(uow: UnitOfWork, id: str) -> Reply:
    """The button under an answer. It leaves the conversation, and any summary, as they were."""
    call = await calls.get(uow.session, id)
    if not call or call.guest != uow.guest:
        return guest_text.NOT_YOURS
    return await _pass_on(uow, call.said, venue_text.ASKED)


def _guarded(house: House, intent: AskVenue) -> AskVenue:
    """Whoever chose the passage, a model perhaps, it settles an allergy only by naming it."""
    question = Question(intent.question)
    passages = [p for p in house.passages + BUILT_IN if p.topic == intent.topic]
    if not question.is_dietary:
        return intent
    if not any(map(question.may_be_shown, passages)):
        return AskVenue(intent.question)
    return replace(intent, doubtful=intent.doubtful or all(map(question.lacking, passages)))


async def _pass_on(uow: UnitOfWork, said: str, told: Reply) -> Reply:
    if not uow.staff:
        return guest_text.no_staff(uow.house)
    return await staff_calls.pass_on(uow, "question", said, feed.question) or told
