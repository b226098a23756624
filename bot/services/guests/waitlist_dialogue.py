"""Messages about what a guest waits for: a place on the waitlist, an offer, or staff's answer."""

from dataclasses import replace

from bot.domain.dialogue_state import Draft
from bot.domain.intents import Details, JoinWaitlist
from bot.domain.notes import outgrows, with_note
from bot.domain.table_request import StaffRequest, TableRequest, WaitlistEntry
from bot.messages import Reply
from bot.services import book, pending_requests, staff_requests, waitlist
from bot.services.guests import drafting, references
from bot.services.guests.conversation import Conversation
from bot.store import table_requests
from bot.wording import guest_text, waitlist_text


async def meant(chat: Conversation, which: str = "") -> TableRequest | None:
    """The entry or request that the guest means, if they mean none of their bookings."""
    uow = chat.uow
    waiting = await table_requests.of(uow.session, uow.guest)
    if not waiting or references.names_one(uow, which, chat.upcoming):
        return None
    found = references.matching(uow, which, waiting)
    if in_hand := [request for request in found if request.id == chat.dialogue.about(uow.now)]:
        return in_hand[0]
    only = not chat.upcoming or references.names_one(uow, which, waiting)
    return found[0] if len(found) == 1 and only else None


async def amend(chat: Conversation, request: TableRequest, details: Details) -> None:
    """New terms make a draft that takes the request's place. Anything less is simply noted."""
    uow, before = chat.uow, chat.draft_for(request)
    draft = replace(before)
    unread = drafting.fill(uow, draft, details)
    draft.times = drafting.candidate_times(uow, draft)
    if replace(draft, name=before.name, phone=before.phone, notes=before.notes) != before:
        await chat.begin(before)
        chat.fill(details)
        return
    chat.own_up(unread)
    request = replace(request, name=draft.name, phone=draft.phone, notes=draft.notes)
    if isinstance(request, WaitlistEntry):
        await table_requests.enlist(uow.session, await book.keep_notes(uow, request))
    elif isinstance(request, StaffRequest) and draft != before:
        await staff_requests.send(uow, request)
    await chat.refresh()
    if not isinstance(request, WaitlistEntry) or not request.offered:
        chat.say(waitlist_text.noted(uow.reply_fmt, request))
    elif not chat.agreeing:
        await show_offer(chat, request)


async def show_offer(chat: Conversation, entry: WaitlistEntry) -> None:
    assert entry.offer_until
    chat.say(await waitlist.offer_on_show(chat.uow, chat.uow.reply_fmt, entry))
    chat.dialogue.ask_by_notice(chat.uow.now, entry.offer_until, offer=entry.id)
    chat.dialogue.crossed, chat.quiet = False, True
    chat.dialogue.button_only = chat.doubtful


async def accept(chat: Conversation, id: str) -> None:
    uow = chat.uow
    entry = await waitlist.entry_of(uow, id)
    outcome = await waitlist.accept(uow, entry) if entry else waitlist_text.OFFER_GONE
    chat.dialogue.offer = ""
    if isinstance(outcome, Reply):
        chat.say(outcome)
    else:
        await chat.announce(outcome)


async def give_up(chat: Conversation, request: TableRequest) -> None:
    uow = chat.uow
    await pending_requests.withdraw(uow, request)
    if isinstance(request, WaitlistEntry):
        chat.dialogue.offer = ""
        chat.say(waitlist_text.left(uow.reply_fmt, request))
    else:
        chat.say(guest_text.REQUEST_WITHDRAWN)


async def join(chat: Conversation, intent: JoinWaitlist) -> None:
    uow = chat.uow
    if not chat.draft or chat.draft.purpose not in ("book", "change"):
        entries = await table_requests.entries_of(uow.session, uow.guest)
        if entries and not drafting.has_terms(intent):
            # "I could do an hour either way", said just after joining.
            entry = next((e for e in entries if e.id == chat.dialogue.in_hand), entries[-1])
            if outgrows(notes := with_note(entry.notes, intent.notes), entry.notes):
                chat.say(guest_text.NOTES_FULL)
            else:
                entry = replace(entry, notes=notes)
            chat.say(await waitlist.flex(uow, entry, intent.flexibility))
            return
        await chat.begin(Draft())
    assert chat.draft
    chat.draft.waitlist = True
    chat.draft.flexibility = intent.flexibility or chat.draft.flexibility
    chat.fill(intent)
