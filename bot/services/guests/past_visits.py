"""A complaint, an illness, lost property or a kind word: staff get the guest's whole message."""

from functools import partial

from bot.domain.intents import PastVisit
from bot.messages import Reply
from bot.services import staff_calls
from bot.services.unit_of_work import UnitOfWork
from bot.wording import feed, guest_text, visit_text


async def pass_on(uow: UnitOfWork, visit: PastVisit) -> Reply:
    if not uow.staff:
        return visit_text.answer(visit.kind, guest_text.no_staff(uow.house))
    notice = partial(feed.past_visit, visit.kind)
    folded = await staff_calls.pass_on(uow, visit.kind, uow.message.text, notice)
    return visit_text.answer(visit.kind, folded or visit_text.passed_on(visit.kind))
