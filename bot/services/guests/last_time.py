"""What "same as last time" means: the time and the party of the guest's most recent booking."""

from dataclasses import replace
from typing import Any

from bot.domain.hours import local
from bot.domain.intents import Book, Details, Intent
from bot.services.guests import drafting
from bot.services.guests.conversation import Conversation
from bot.store import bookings
from bot.wording import remark_text

PHRASE = "same as last time"


async def recalled(chat: Conversation, intent: Intent) -> Intent:
    """The intent with those values spelled out or, if there are none, left to be asked for."""
    if not isinstance(intent, Details):
        return intent
    wanted = [term for term in ("time", "party") if getattr(intent, term).casefold() == PHRASE]
    if not wanted:
        return intent
    uow = chat.uow
    if last := await bookings.last_made(uow.session, uow.guest):
        at = drafting.time_phrase(local(uow.house, last.starts).time())
        values = {"time": at, "party": str(last.party)}
    else:
        chat.say(remark_text.NO_LAST_TIME)
        values = {}
    spelled: dict[str, Any] = {term: values.get(term, "") for term in wanted}
    if isinstance(intent, Book) and not chat.draft:
        spelled["new"] = True  # never a follow-up to the booking that it copies
    return replace(intent, **spelled)
