"""A typed yes or no. It answers the latest question, and only that."""

from dataclasses import asdict

from bot import requests as asks
from bot.services import waitlist
from bot.services.guests import drafting, enquiries, waiting
from bot.services.guests.conversation import Conversation
from bot.services.guests.proposals import Prompt
from bot.wording import guest as say


async def yes(chat: Conversation, request: asks.Yes) -> bool:
    """False if there was no question for it to answer."""
    desk, talk, draft = chat.desk, chat.talk, chat.draft
    remarks = asks.Details(**asdict(request))
    # A yes typed before the question was put, or long after, commits nothing.
    answers = talk.is_fresh(desk.now) and desk.seq > talk.asked_after and not talk.crossed
    if talk.offer:
        await _to_offer(chat, remarks, answers=answers)
    elif booking := chat.booking(talk.reminder):
        chat.say(await enquiries.keep(desk, booking.code))
        talk.reminder = ""
        if drafting.stated(remarks):
            await chat.refresh()
            await chat.begin_on(booking, "change")
            chat.fill(remarks)
            await chat.commit()
    elif draft and draft.proposal and talk.asked == "confirm":
        chat.fill(remarks)
        if answers:
            await chat.commit()
    elif draft and talk.asked == "which" and len(chat.upcoming) == 1:
        await chat.begin_on(chat.upcoming[0], draft.purpose)
    else:
        return False
    return True


async def _to_offer(chat: Conversation, remarks: asks.Details, *, answers: bool) -> None:
    id = chat.talk.offer
    if drafting.stated(remarks) and (entry := await waitlist.entry_of(chat.desk, id)):
        await waiting.amend(chat, entry, remarks)
    entry = await waitlist.entry_of(chat.desk, id)
    if entry and entry.offered and not answers:
        await waiting.show_offer(chat, entry)
    else:
        await waiting.accept(chat, id)


async def no(chat: Conversation) -> None:
    desk, talk, draft = chat.desk, chat.talk, chat.draft
    entry = await waitlist.entry_of(desk, talk.offer) if talk.offer else None
    if entry and entry.offered and talk.crossed:  # it was most likely meant for the summary
        await chat.drop()
        await waiting.show_offer(chat, entry)
    elif entry and entry.offered:
        await waiting.give_up(chat, entry)
    elif booking := chat.booking(talk.reminder):
        await chat.begin_on(booking, "change")
        chat.prompt = Prompt("what", say.change_or_cancel(desk.reply_voice, booking))
    elif draft:
        await chat.drop()
    else:
        talk.offer = talk.reminder = ""
        chat.say(say.NOTHING_CHANGED)
