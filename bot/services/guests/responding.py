"""What each of a guest's intents does to the conversation."""

from collections.abc import Sequence
from dataclasses import asdict, astuple

from bot.domain.dialogue_state import Draft
from bot.domain.intents import (
    Also,
    Book,
    CallPerson,
    Cancel,
    Change,
    Details,
    Enquiry,
    ForgetMe,
    FreeTimes,
    Intent,
    JoinWaitlist,
    LeaveWaitlist,
    No,
    PastVisit,
    Remark,
    Unread,
    Yes,
)
from bot.messages import Reply
from bot.services.guests import (
    booking_dialogue,
    consent,
    drafting,
    enquiries,
    guidance,
    joint_corrections,
    last_time,
    past_visits,
    remarks,
    several,
    waitlist_dialogue,
)
from bot.services.guests.conversation import Conversation
from bot.services.unit_of_work import UnitOfWork
from bot.wording import guest_text, joint_text, remark_text


async def respond(
    uow: UnitOfWork, intents: Sequence[Intent], asides: Sequence[Reply] = ()
) -> Reply:
    """Act on one message. `asides` are answers that have nothing to do with the book."""
    chat = await Conversation.open(uow)
    chat.said += asides
    guidance.step_aside(chat, intents)
    intents = [intent for intent in intents if not _is_only_mentioned(chat, intent, intents)]
    chat.agreeing = any(isinstance(intent, Yes) for intent in intents)
    chat.elsewhere &= not any(map(_takes_up_the_draft, intents))
    if remarks.cast_doubt(intents):
        chat.doubt()
    afresh = bool(chat.dialogue.others) and booking_dialogue.is_afresh(chat, intents)
    booking_dialogue.carry_notes(chat, replacing=afresh)
    if afresh:
        await chat.begin(None)
        chat.say(joint_text.REPLACED)
    shown = joint_corrections.on_show(chat)
    await _take_each(chat, intents, answered=bool(asides))
    if joint_corrections.came_to_nothing(chat, intents, shown):
        intents = [guidance.WRONG]
        chat.doubt()
    await guidance.follow_up(chat, intents, answered=bool(asides))
    return await chat.finish()


async def _take_each(chat: Conversation, intents: Sequence[Intent], *, answered: bool) -> None:
    amending = bool(chat.dialogue.others)  # several requests were under way before this message
    after_also = False
    for said in intents:
        intent = await last_time.recalled(chat, said)
        if isinstance(intent, Also):
            after_also = True
        elif isinstance(intent, Remark):
            await remarks.answer(chat, intent.kind, alone=len(intents) == 1, answered=answered)
        elif not isinstance(intent, several.Request):
            await _take(chat, intent)
        else:
            amending = amending and bool(chat.dialogue.others)
            if amending:
                await joint_corrections.amend(chat, intent, further=after_also)
            elif after_also and chat.draft and chat.draft.purpose != "forget":
                await several.add(chat, intent)
            else:
                await _take(chat, intent)
            after_also = False


async def _take(chat: Conversation, intent: Intent) -> None:
    uow = chat.uow
    if _may_be_from_a_table(chat, intent) and (passed := await enquiries.from_table(uow, intent)):
        chat.say(passed)
    elif isinstance(intent, Enquiry):
        chat.say(await enquiries.answer(uow, intent))
    elif isinstance(intent, PastVisit):
        chat.say(await past_visits.pass_on(uow, intent))
    elif isinstance(intent, Unread):
        chat.say(remark_text.not_understood(intent.words))
    else:
        await _act(chat, intent)


def _is_only_mentioned(chat: Conversation, intent: Intent, intents: Sequence[Intent]) -> bool:
    """The Monday of "I was ill on Monday" starts no booking, and staff are called only once."""
    visit = any(isinstance(other, PastVisit) for other in intents)
    if isinstance(intent, Book) and not (intent.new or intent.another or chat.draft):
        return visit or Remark("hypothetical") in intents
    return visit and isinstance(intent, CallPerson)


def _may_be_from_a_table(chat: Conversation, intent: Intent) -> bool:
    """Whether it would be about the guest's table, if they were sitting at one."""
    if chat.draft or not isinstance(intent, Book | Change | Cancel):
        return False
    if isinstance(intent, Book) and (intent.new or intent.another or intent.day):
        return False
    just_a_note = isinstance(intent, Details) and drafting.stated(intent).keys() == {"notes"}
    return not chat.upcoming or (just_a_note and not chat.dialogue.about(chat.uow.now))


def _takes_up_the_draft(intent: Intent) -> bool:
    """A passing remark, such as "I'm vegan", doesn't ask to hear the summary."""
    if isinstance(intent, Book | Change):
        return drafting.has_terms(intent) or (isinstance(intent, Book) and intent.new)
    return isinstance(intent, Yes | Cancel | FreeTimes | JoinWaitlist)


async def _act(chat: Conversation, intent: Intent) -> None:
    match intent:
        case Book():
            await booking_dialogue.book(chat, intent)
        case Change():
            await booking_dialogue.change(chat, intent)
        case Cancel(which):
            await booking_dialogue.cancel(chat, which)
        case FreeTimes():
            await booking_dialogue.free_times(chat, intent)
        case JoinWaitlist():
            await waitlist_dialogue.join(chat, intent)
        case LeaveWaitlist(which):
            await booking_dialogue.leave_waitlist(chat, which)
        case Yes():
            await _yes(chat, intent)
        case No():
            await consent.no(chat)
        case ForgetMe():
            chat.among_others = False
            await chat.begin(Draft(purpose="forget"))


async def _yes(chat: Conversation, yes: Yes) -> None:
    if await consent.yes(chat, yes):
        return
    if chat.dialogue.others:
        chat.fill_all(Details(**asdict(yes)))
    elif any(astuple(yes)):
        await booking_dialogue.book(chat, Book(**asdict(yes)))
    elif not (chat.draft or chat.said):
        chat.say(guest_text.NOTHING_TO_CONFIRM)
