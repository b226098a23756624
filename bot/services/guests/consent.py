"""A typed yes or no. It answers the latest question, and only that."""

from dataclasses import asdict

from bot.domain.intents import Details, Yes
from bot.services import waitlist
from bot.services.guests import drafting, enquiries, waitlist_dialogue
from bot.services.guests.conversation import Conversation
from bot.services.guests.proposals import Prompt
from bot.wording import guest_text


async def yes(chat: Conversation, intent: Yes) -> bool:
    """False if there was no question for it to answer."""
    uow, dialogue, draft = chat.uow, chat.dialogue, chat.draft
    remarks = Details(**asdict(intent))
    # A yes typed before the question was put, or long after, commits nothing: `finish` asks again.
    timely = dialogue.is_fresh(uow.now) and uow.seq > dialogue.asked_after
    timely = timely and not (dialogue.crossed or dialogue.button_only)
    if dialogue.offer:
        await _to_offer(chat, remarks, timely=timely)
    elif booking := chat.booking(dialogue.reminder):
        chat.say(await enquiries.keep(uow, booking.code))
        dialogue.reminder = ""
        if drafting.stated(remarks):
            await chat.refresh()
            await chat.begin_on(booking, "change")
            chat.fill(remarks)
            await chat.carry_out()
    elif draft and draft.proposal and dialogue.asked == "confirm":
        chat.fill_all(remarks)
        if timely:
            await chat.carry_out()
    elif dialogue.correction:  # no answer to "which of them?", so the summary is shown as it was
        dialogue.correction = {}
        return False
    elif draft and draft.lacks_booking and dialogue.asked == "which" and len(chat.upcoming) == 1:
        await chat.begin_on(chat.upcoming[0], draft.purpose)
    else:
        return False
    return True


async def _to_offer(chat: Conversation, remarks: Details, *, timely: bool) -> None:
    id = chat.dialogue.offer
    if drafting.stated(remarks) and (entry := await waitlist.entry_of(chat.uow, id)):
        await waitlist_dialogue.amend(chat, entry, remarks)
    entry = await waitlist.entry_of(chat.uow, id)
    if entry and entry.offered and not timely:
        await waitlist_dialogue.show_offer(chat, entry)
    else:
        await waitlist_dialogue.accept(chat, id)


async def no(chat: Conversation) -> None:
    uow, dialogue, draft = chat.uow, chat.dialogue, chat.draft
    entry = await waitlist.entry_of(uow, dialogue.offer) if dialogue.offer else None
    if entry and entry.offered and dialogue.crossed:  # it was most likely meant for the summary
        await chat.drop()
        await waitlist_dialogue.show_offer(chat, entry)
    elif entry and entry.offered:
        await waitlist_dialogue.give_up(chat, entry)
    elif booking := chat.booking(dialogue.reminder):
        await chat.begin_on(booking, "change")
        chat.prompt = Prompt("what", guest_text.change_or_cancel(uow.reply_fmt, booking))
    elif draft:
        await chat.drop()
    else:
        dialogue.offer = dialogue.reminder = ""
        chat.say(guest_text.NOTHING_CHANGED)
