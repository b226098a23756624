"""Words said while several requests are under way: which of them they are for."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.dialogue_state import Draft
from bot.domain.intents import Book, Cancel, Change, Details, Intent, JoinWaitlist
from bot.services.guests import booking_dialogue, drafting, references, several
from bot.services.guests.conversation import Conversation
from bot.services.guests.proposals import Prompt
from bot.wording import choice_text, guest_text, joint_text


async def amend(chat: Conversation, intent: several.Request, *, further: bool) -> None:
    """Words for requests that were already under way. `further` is for those after an `Also`."""
    if isinstance(intent, JoinWaitlist):
        chat.say(joint_text.NO_WAITLIST)
    elif isinstance(intent, Cancel) and references.excepts(intent.which):
        await _cancel_the_rest(chat, intent, further=further)
    elif isinstance(intent, Cancel):
        await _cancel(chat, intent, further=further)
    elif (isinstance(intent, Book) and intent.another) or (
        isinstance(intent, Change) and _is_for_another_booking(chat, intent.which)
    ):
        await several.add(chat, intent)
    else:
        await _correct(chat, intent, further=further)


def on_show(chat: Conversation) -> list[Draft]:
    """Copies of the requests of a joint summary, to tell afterwards whether any has changed."""
    if not chat.dialogue.shows_several:
        return []
    return [
        replace(request, proposal="", times=drafting.candidate_times(chat.uow, request))
        for request in chat.dialogue.requests
    ]


def came_to_nothing(chat: Conversation, intents: Sequence[Intent], shown: list[Draft]) -> bool:
    """A correction that leaves the summary as it was meant something else: "only Saturday"."""
    corrects = any(
        isinstance(intent, Book | Change) and (drafting.has_terms(intent) or _which(intent))
        for intent in intents
    )
    asking = chat.prompt or chat.dialogue.correction
    return corrects and bool(shown) and not asking and on_show(chat) == shown


def choose(chat: Conversation, draft: Draft) -> None:
    """The guest has said which request is wrong."""
    correction = chat.dialogue.correction
    if correction:
        _apply(chat, [draft], Details(**correction))
    else:
        chat.dialogue.arrange(chat.dialogue.requests, draft)
        chat.prompt = Prompt("what", choice_text.what_is_wrong(draft))


def omit(chat: Conversation, draft: Draft) -> None:
    rest = [request for request in chat.dialogue.requests if request is not draft]
    chat.dialogue.arrange(rest, rest[0])
    chat.dialogue.correction, chat.prompt = {}, None


async def _correct(chat: Conversation, intent: Details, *, further: bool) -> None:
    dialogue = chat.dialogue
    assert chat.draft
    if chat.draft.lacks_booking and isinstance(intent, Change):
        chat.among_others = True
        return await booking_dialogue.change(chat, intent)
    named, details = _named(chat, intent, further=further)
    if named and not drafting.stated(details):
        if len(named) == 1 and not dialogue.correction and dialogue.asked == "which":
            return choose(chat, named[0])
        details = Details(**dialogue.correction)
    if len(named) == 1 or (named and references.means_all(_which(intent))):
        return _apply(chat, named, details)
    if isinstance(intent, Book) and not named and _is_new(chat, intent, further=further):
        if further or intent.new:
            return await several.add(chat, intent)
        return await _start_again(chat, intent)
    if not drafting.has_terms(details) and dialogue.asked != "what":
        return _describe(chat, details)
    return await _place(chat, details, further=further)


async def _place(chat: Conversation, details: Details, *, further: bool) -> None:
    """New terms that name no request are for the one asked about, or else the guest is asked."""
    dialogue = chat.dialogue
    open_to_change = [request for request in dialogue.requests if request.takes_details]
    if chat.draft and _answers_the_question(chat) and not further:
        return _apply(chat, [chat.draft], details)
    if len(open_to_change) == 1:
        return _apply(chat, open_to_change, details)
    if not open_to_change and _only_names_a_day(chat, details):
        return None
    if not open_to_change:  # "don't cancel, make it 8"
        await chat.begin(None)
        chat.say(joint_text.REPLACED)
        return await booking_dialogue.change(chat, Change(**drafting.stated(details)))
    dialogue.arrange(dialogue.requests, chat.draft)
    chat.fill_all(Details(notes=details.notes))  # an allergy must not wait on the answer
    dialogue.correction = drafting.stated(replace(details, notes=""))
    return await chat.uow.release_summary_hold()


def _named(chat: Conversation, intent: Details, *, further: bool) -> tuple[list[Draft], Details]:
    """The requests that the words point at, and what is left of the words."""
    uow, requests = chat.uow, chat.dialogue.requests
    details = Details(**drafting.stated(intent))
    if found := references.among(uow, _which(intent), requests):
        return [request for request in found if request.takes_details], details
    if chat.dialogue.asked == "day" and not further:
        return [], details
    found = [r for r in requests if r.takes_details and references.is_on(uow, intent.day, r.days)]
    return found, replace(details, day="") if found else details


def _only_names_a_day(chat: Conversation, details: Details) -> bool:
    days = [day for request in chat.dialogue.requests for day in request.days]
    return details == Details(day=details.day) and references.is_on(chat.uow, details.day, days)


def _which(intent: Details) -> str:
    return intent.which if isinstance(intent, Change) else ""


def _answers_the_question(chat: Conversation) -> bool:
    return chat.dialogue.asked in ("day", "time", "party", "what")


def _is_new(chat: Conversation, intent: Book, *, further: bool) -> bool:
    if not further and _answers_the_question(chat):
        return False
    return bool(intent.day and (further or intent.new or (intent.time and intent.party)))


def _is_for_another_booking(chat: Conversation, which: str) -> bool:
    return (
        not any(request.lacks_booking for request in chat.dialogue.requests)
        and not references.among(chat.uow, which, chat.dialogue.requests)
        and not references.means_other(which)
        and references.names_one(chat.uow, which, chat.upcoming)
    )


async def _start_again(chat: Conversation, intent: Book) -> None:
    chat.among_others = False
    booking_dialogue.carry_notes(chat, replacing=True)
    await chat.begin(Draft())
    chat.fill(intent)


def _apply(chat: Conversation, drafts: list[Draft], details: Details) -> None:
    chat.dialogue.correction = {}
    for draft in drafts:
        chat.dialogue.arrange(chat.dialogue.requests, draft)
        chat.fill(details)


def _describe(chat: Conversation, details: Details) -> None:
    chat.fill_all(details)
    for request in chat.dialogue.requests:
        request.for_caller &= chat.dialogue.asked != "name"  # we asked for their own


async def _cancel(chat: Conversation, intent: Cancel, *, further: bool) -> None:
    dialogue, which = chat.dialogue, intent.which
    assert chat.draft
    named = (
        [] if references.means_all(which) else references.among(chat.uow, which, dialogue.requests)
    )
    only_cancels = all(request.purpose == "cancel" for request in dialogue.requests)
    if chat.draft.lacks_booking and not further:
        chat.among_others = True
        await booking_dialogue.cancel(chat, which)
    elif {r.purpose for r in named} == {"book"} and len(named) < len(dialogue.requests):
        for request in named:
            omit(chat, request)
    elif len(named) == 1 and (booking := chat.booking(named[0].code)):
        # "Cancel Friday", said to a list of cancellations, narrows it.
        narrows = only_cancels and not further
        dialogue.arrange(named if narrows else dialogue.requests, named[0])
        chat.among_others = True
        await chat.begin_on(booking, "cancel")
    elif references.names_one(chat.uow, which, chat.upcoming):
        await several.add(chat, intent)
    elif references.means_all(which) and any(request.code for request in dialogue.requests):
        await (chat.begin(None) if only_cancels else chat.drop())
        await booking_dialogue.cancel(chat, which)
    elif not (named or references.means_all(which)) and references.is_specific(chat.uow, which):
        chat.say(guest_text.NO_SUCH_BOOKING)
    elif not only_cancels:  # "cancel both", said to two new tables, is about those
        await chat.drop(standing=chat.upcoming)


async def _cancel_the_rest(chat: Conversation, intent: Cancel, *, further: bool) -> None:
    """Naming what to keep replaces a list of cancellations, and thins out one of tables."""
    requests, which = chat.dialogue.requests, intent.which
    purposes = {request.purpose for request in requests}
    rest = references.among(chat.uow, which, requests)
    if purposes == {"cancel"} and not further:
        chat.among_others = False
        await chat.begin(None)
        await booking_dialogue.cancel(chat, which)
    elif purposes != {"book"} or further or (chat.upcoming and not rest):
        await several.add(chat, intent)
    elif len(rest) == 1 or (rest and references.means_all(which)):
        for request in rest:
            omit(chat, request)
    else:
        chat.doubt()
        chat.say(guest_text.KEEP_UNCLEAR)
