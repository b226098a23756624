"""Gathering several requests behind one summary."""

from bot.domain.dialogue_state import MAX_REQUESTS, Draft
from bot.domain.intents import Book, Cancel, Change, FreeTimes, JoinWaitlist
from bot.services.guests import booking_dialogue, drafting
from bot.services.guests.conversation import Conversation
from bot.wording import joint_text, remark_text

Request = Book | Change | Cancel | FreeTimes | JoinWaitlist


async def add(chat: Conversation, intent: Request) -> None:
    """One more request, beside those under way."""
    dialogue, earlier, focus = chat.dialogue, chat.dialogue.requests, chat.draft
    if isinstance(intent, JoinWaitlist):
        return chat.say(joint_text.NO_WAITLIST)
    if len(earlier) >= MAX_REQUESTS:
        return chat.say(remark_text.REMARKS["more"])
    dialogue.arrange(earlier)
    chat.among_others, chat.prompt = True, None
    if isinstance(intent, Cancel):
        await booking_dialogue.cancel(chat, intent.which)
    elif isinstance(intent, Change):
        await booking_dialogue.change(chat, intent)
    else:
        await chat.begin(drafting.like(earlier[-1], intent))
        chat.fill(intent)
    if not chat.draft:  # it came to nothing, and the guest has been told why
        dialogue.arrange(earlier, focus)
    return _share_contact(dialogue.requests)


def _share_contact(requests: list[Draft]) -> None:
    """A name or a number that is given once is for each new table."""
    new = [request for request in requests if request.purpose == "book"]
    for giver in new:
        for request in new:
            if giver.name and not request.name:
                request.name, request.for_caller = giver.name, giver.for_caller
            request.phone = request.phone or giver.phone
