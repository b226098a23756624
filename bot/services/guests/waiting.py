"""Talk about what a guest is waiting for: a place on the waitlist, an offer, or staff's answer."""

from dataclasses import replace

from bot import requests as asks
from bot.chat import Reply
from bot.domain.notes import outgrows, with_note
from bot.domain.talk import Draft
from bot.domain.wish import Entry, StaffRequest, Wish
from bot.services import book, staff_requests, waitlist, waits
from bot.services.guests import drafting, picking
from bot.services.guests.conversation import Conversation
from bot.store import wishes
from bot.wording import guest as say
from bot.wording import waitlist as say_waitlist


async def meant(chat: Conversation, which: str = "") -> Wish | None:
    """The entry or request that the guest means, if they mean none of their bookings."""
    desk = chat.desk
    waiting = await wishes.of(desk.session, desk.guest)
    if not waiting or picking.names_one(desk, which, chat.upcoming):
        return None
    found = picking.matching(desk, which, waiting)
    if in_hand := [wish for wish in found if wish.id == chat.talk.about(desk.now)]:
        return in_hand[0]
    only = not chat.upcoming or picking.names_one(desk, which, waiting)
    return found[0] if len(found) == 1 and only else None


async def amend(chat: Conversation, wish: Wish, details: asks.Details) -> None:
    """New terms make a draft that takes the wish's place. Anything less is simply noted."""
    desk, before = chat.desk, chat.draft_for(wish)
    draft = replace(before)
    unread = drafting.fill(desk, draft, details)
    draft.times = drafting.readings(desk, draft)
    if replace(draft, name=before.name, phone=before.phone, notes=before.notes) != before:
        await chat.begin(before)
        chat.fill(details)
        return
    chat.own_up(unread)
    wish = replace(wish, name=draft.name, phone=draft.phone, notes=draft.notes)
    if isinstance(wish, Entry):
        await wishes.enlist(desk.session, await book.keep_notes(desk, wish))
    elif isinstance(wish, StaffRequest) and draft != before:
        await staff_requests.send(desk, wish)
    await chat.refresh()
    if not isinstance(wish, Entry) or not wish.offered:
        chat.say(say_waitlist.noted(desk.reply_voice, wish))
    elif not chat.agreeing:
        await show_offer(chat, wish)


async def show_offer(chat: Conversation, entry: Entry) -> None:
    assert entry.offer_until
    chat.say(await waitlist.offer_on_show(chat.desk, chat.desk.reply_voice, entry))
    chat.talk.ask_by_notice(chat.desk.now, entry.offer_until, offer=entry.id)
    chat.talk.crossed, chat.quiet = False, True


async def accept(chat: Conversation, id: str) -> None:
    desk = chat.desk
    entry = await waitlist.entry_of(desk, id)
    outcome = await waitlist.accept(desk, entry) if entry else say_waitlist.OFFER_GONE
    chat.talk.offer = ""
    if isinstance(outcome, Reply):
        chat.say(outcome)
    else:
        await chat.confirm(outcome)


async def give_up(chat: Conversation, wish: Wish) -> None:
    desk = chat.desk
    await waits.withdraw(desk, wish)
    if isinstance(wish, Entry):
        chat.talk.offer = ""
        chat.say(say_waitlist.left(desk.reply_voice, wish))
    else:
        chat.say(say.REQUEST_WITHDRAWN)


async def join(chat: Conversation, request: asks.JoinWaitlist) -> None:
    desk = chat.desk
    if not chat.draft or chat.draft.purpose not in ("book", "change"):
        entries = await wishes.entries_of(desk.session, desk.guest)
        if entries and not drafting.has_terms(request):
            # "I could do an hour either way", said just after joining.
            entry = next((e for e in entries if e.id == chat.talk.in_hand), entries[-1])
            if outgrows(notes := with_note(entry.notes, request.notes), entry.notes):
                chat.say(say.NOTES_FULL)
            else:
                entry = replace(entry, notes=notes)
            chat.say(await waitlist.flex(desk, entry, request.flexibility))
            return
        await chat.begin(Draft())
    assert chat.draft
    chat.draft.waitlist = True
    chat.draft.flexibility = request.flexibility or chat.draft.flexibility
    chat.fill(request)
