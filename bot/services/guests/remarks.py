"""Answering what asks for nothing to be done. The open question is then put again."""

from collections.abc import Sequence

from bot.domain.intents import Intent, Remark, RemarkKind, Unread, Yes
from bot.services import waitlist
from bot.services.guests import enquiries, waitlist_dialogue
from bot.services.guests.conversation import Conversation
from bot.store import table_requests
from bot.wording import guest_text, remark_text

ALWAYS_SAID = "bot", "hypothetical", "unsupported", "more"


def cast_doubt(intents: Sequence[Intent]) -> bool:
    """Whether a typed yes, in this message or the next, might be to something not on show."""
    hedged = Remark("unsure") in intents or Remark("hypothetical") in intents
    return any(
        isinstance(intent, Unread) or intent == Remark("wrong") or (hedged and type(intent) is Yes)
        for intent in intents
    )


async def answer(chat: Conversation, kind: RemarkKind, *, alone: bool, answered: bool) -> None:
    """`answered` is for a message that has had an answer from outside the book."""
    if kind in ALWAYS_SAID or (kind in ("chat", "other") and not answered):
        chat.say(remark_text.remark(chat.uow.house, kind))
    elif answered or not alone:
        return
    elif kind == "repeat":
        await _repeat(chat)
    elif kind == "unsure":
        await _leave_open(chat)
    elif kind in ("hello", "thanks", "help", "wait"):
        _be_polite(chat, kind)


def _be_polite(chat: Conversation, kind: RemarkKind) -> None:
    chat.quiet = kind == "wait"
    if kind == "hello":  # a fresh start: what follows is not about the last booking
        chat.dialogue.in_hand = chat.dialogue.reminder = ""
        chat.dialogue.crossed = bool(chat.dialogue.offer)
    if kind in ("wait", "help") or not chat.draft:  # else the open question will do
        chat.say(remark_text.remark(chat.uow.house, kind))


async def _leave_open(chat: Conversation) -> None:
    if chat.dialogue.asked == "confirm" and not chat.elsewhere:
        chat.say(remark_text.remark(chat.uow.house, "unsure"))
        await _show_offer(chat)
    elif not chat.draft:
        chat.say(remark_text.remark(chat.uow.house, "wait"))


async def _repeat(chat: Conversation) -> None:
    if await _show_offer(chat) or chat.draft:
        return
    uow, about = chat.uow, chat.dialogue.about(chat.uow.now)
    if booking := chat.booking(chat.dialogue.reminder):
        chat.say(guest_text.reminder(uow.reply_fmt, booking, None))
    elif booking := chat.booking(about):
        chat.say(remark_text.in_hand(uow.reply_fmt, booking))
    elif any(request.id == about for request in await table_requests.of(uow.session, uow.guest)):
        chat.say(await enquiries.my_bookings(uow))
    else:
        chat.say(remark_text.HELP)


async def _show_offer(chat: Conversation) -> bool:
    """False if no offer from the waitlist is open."""
    entry = await waitlist.entry_of(chat.uow, chat.dialogue.offer) if chat.dialogue.offer else None
    if not (entry and entry.offered):
        return False
    await waitlist_dialogue.show_offer(chat, entry)
    return True
