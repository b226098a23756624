"""A request to book, change or cancel: which draft it starts, or adds to."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import reduce

from bot.domain.booking import Booking
from bot.domain.dialogue_state import Draft, Purpose
from bot.domain.intents import Book, Change, FreeTimes, Intent
from bot.domain.notes import with_note
from bot.domain.table_request import TableRequest
from bot.services.guests import drafting, enquiries, proposals, references, waitlist_dialogue
from bot.services.guests.conversation import Conversation
from bot.store import table_requests
from bot.wording import guest_text, waitlist_text

ABANDONED = timedelta(hours=3)  # after this, a new request inherits nothing from an old draft


def is_afresh(chat: Conversation, intents: Sequence[Intent]) -> bool:
    """Whether a message starts from nothing: it comes hours later, or spells out every table."""
    tables = [intent for intent in intents if isinstance(intent, Book)]
    if _is_abandoned(chat):
        return any(table.new for table in tables)
    return len(tables) > 1 and all(t.new and t.day and t.time and t.party for t in tables)


def carry_notes(chat: Conversation, *, replacing: bool) -> None:
    """New tables take the notes of the requests that they replace, or those that all share.

    A change to a known booking has no need of this: its notes are saved on that booking.
    """
    if chat.agreeing or _is_abandoned(chat):
        return
    each = [
        (request.notes or request.pending.get("notes", "")).split("; ")
        for request in chat.dialogue.requests
        if request.purpose in ("book", "change") and not (request.code or request.for_caller)
    ]
    kept = [note for notes in each for note in notes if replacing or all(note in n for n in each)]
    chat.carried = reduce(with_note, kept, "")


def _is_abandoned(chat: Conversation) -> bool:
    asked_at = chat.dialogue.asked_at
    return asked_at is None or chat.uow.now - asked_at > ABANDONED


async def book(chat: Conversation, intent: Book) -> None:
    draft, dialogue, now = chat.draft, chat.dialogue, chat.uow.now
    given = drafting.stated(intent)
    complete = {"day", "time", "party"} <= given.keys()
    if draft is None or draft.purpose in ("cancel", "forget"):
        starts_anew = intent.new or complete
    elif draft.purpose == "change":
        starts_anew = intent.new or (complete and not dialogue.is_fresh(now))
    else:
        starts_anew = intent.new and _is_abandoned(chat)
    if (dialogue.offer or dialogue.reminder) and not (intent.day or intent.another or draft):
        starts_anew = starts_anew and not given  # "make it 8pm" answers the notice
    if intent.another or starts_anew:
        await chat.begin(drafting.fresh(chat.uow, intent, chat.upcoming))
    elif draft and draft.purpose == "cancel":
        return await change(chat, Change(**given))
    elif not draft or draft.purpose == "forget":
        has_something = chat.upcoming or await waitlist_dialogue.meant(chat)
        if given and has_something and (dialogue.about(now) or not drafting.has_terms(intent)):
            return await change(chat, Change(**given))
        await chat.begin(Draft())
    return chat.fill(intent)


async def change(chat: Conversation, intent: Change) -> None:
    draft = chat.draft
    choosing = draft and (not draft.code or references.means_other(intent.which))
    if draft and draft.purpose == "cancel" and choosing and not drafting.stated(intent):
        return await cancel(chat, intent.which)  # the answer to "which one?"
    request = None if draft else await waitlist_dialogue.meant(chat, intent.which)
    # A note from a guest who is waiting to move belongs on the booking that they already have.
    if request and (drafting.has_terms(intent) or not request.code or chat.dialogue.offer):
        return await waitlist_dialogue.amend(chat, request, intent)
    if len(chat.upcoming) > 1 and not (draft or intent.which) and (intent.time or intent.party):
        # "Make Sunday 8pm": a day that is booked already says which booking, not where to.
        picks = references.names_one(chat.uow, intent.day, chat.upcoming)
        intent = replace(intent, day="", which=intent.day) if picks else intent
    named = _meant(chat, intent.which) if intent.which else []
    if (
        draft
        and draft.purpose == "book"
        and not references.names_one(chat.uow, intent.which, chat.upcoming)
    ):
        return chat.fill(intent)
    if not chat.upcoming:
        chat.say(guest_text.NO_BOOKING)
        if not intent.notes:
            return None
        await chat.begin(Draft())  # an allergy is kept for the booking to come
    elif not (
        draft
        and draft.purpose == "change"
        and chat.booking(draft.code)
        and (not intent.which or chat.booking(draft.code) in named)
    ):
        await _pick(chat, intent.which, "change")
    return chat.fill(intent)


async def cancel(chat: Conversation, which: str) -> None:
    draft, uow = chat.draft, chat.uow
    if references.means_all(which) and (found := _meant(chat, which)):
        await _cancel_each(chat, found)
    elif references.excepts(which) and chat.upcoming:
        await _pick_among_the_rest(chat, which)
    elif draft and draft.purpose == "book" and not references.names_one(uow, which, chat.upcoming):
        await chat.drop(standing=chat.upcoming)
    elif (
        not draft
        and (request := await waitlist_dialogue.meant(chat, which))
        and (which or not chat.upcoming)
    ):
        chat.say(waitlist_text.give_up(uow.reply_fmt, request))
    elif chat.upcoming:
        await _pick(chat, which, "cancel")
    elif await table_requests.of(uow.session, uow.guest):
        chat.say(await enquiries.my_bookings(uow))
    else:
        chat.say(guest_text.NO_BOOKING)


async def _cancel_each(chat: Conversation, found: list[Booking]) -> None:
    for n, booking in enumerate(found):
        if n:
            chat.dialogue.arrange(chat.dialogue.requests)
            chat.among_others = True
        await chat.begin_on(booking, "cancel")


async def _pick_among_the_rest(chat: Conversation, which: str) -> None:
    rest = _meant(chat, which)
    if len(rest) == 1:
        await chat.begin_on(rest[0], "cancel")
        return
    await chat.begin(Draft(purpose="cancel"))
    if not rest:
        chat.say(guest_text.KEEP_UNCLEAR)
    elif not chat.dialogue.others:
        question = guest_text.which(chat.uow.reply_fmt, rest, "cancel")
        chat.prompt = proposals.Prompt("which", question)


def _meant(chat: Conversation, which: str) -> list[Booking]:
    found = references.matching(chat.uow, which, chat.upcoming)
    if not references.means_other(which):
        return found
    in_hand = {draft.code for draft in chat.dialogue.requests if draft.code}
    in_hand = in_hand or {chat.dialogue.about(chat.uow.now)}
    return [booking for booking in found if booking.code not in in_hand]


async def _pick(chat: Conversation, which: str, purpose: Purpose) -> None:
    """Begin on the booking that the guest means, or on asking which that is."""
    draft = chat.draft
    found = _meant(chat, which)
    in_hand = chat.booking(draft.code if draft else chat.dialogue.reminder)
    if draft and in_hand and draft.purpose == "change" and references.means_other(which):
        draft.pending = drafting.new_terms(chat.uow, draft, in_hand)  # right change, wrong booking
    if in_hand and in_hand in found:
        found = [in_hand]
    if draft and draft.purpose == purpose == "cancel" and found == [in_hand]:
        return  # it only repeats the summary on show
    if len(found) == 1:
        await chat.begin_on(found[0], purpose)
        return
    await chat.begin(Draft(purpose=purpose, pending=draft.pending if draft else {}))
    if not found:
        chat.say(guest_text.NO_SUCH_BOOKING)


async def free_times(chat: Conversation, intent: FreeTimes) -> None:
    if not chat.draft or chat.draft.purpose not in ("book", "change"):
        await chat.begin(Draft())
    chat.fill(intent)
    draft = chat.draft
    if draft and not intent.time and (draft.purpose == "book" or draft.code):
        draft.times, draft.proposal = [], ""
        if len(draft.days) == 1:
            await chat.uow.release_summary_hold()
            chat.prompt = await proposals.ask_time(chat.uow, draft, draft.days[0])


async def leave_waitlist(chat: Conversation, which: str) -> None:
    uow = chat.uow
    entries: list[TableRequest] = [*await table_requests.entries_of(uow.session, uow.guest)]
    if len(found := references.matching(uow, which, entries)) == 1:
        await waitlist_dialogue.give_up(chat, found[0])
    elif entries:
        chat.say(waitlist_text.leave_which(uow.reply_fmt, entries))
    elif chat.upcoming:  # "take us off the list"
        await cancel(chat, which)
    else:
        chat.say(waitlist_text.NOT_WAITING)
