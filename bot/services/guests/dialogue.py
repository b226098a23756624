"""What each of a guest's requests does to the conversation."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from datetime import timedelta

from bot import requests as asks
from bot.chat import Reply
from bot.domain.talk import Draft, Purpose
from bot.domain.wish import Wish
from bot.requests import Request
from bot.services.desk import Desk
from bot.services.guests import consent, drafting, enquiries, picking, proposals, waiting
from bot.services.guests.conversation import Conversation
from bot.store import wishes
from bot.wording import guest as say
from bot.wording import waitlist as say_waitlist

ABANDONED = timedelta(hours=3)  # after this, a new request inherits nothing from an old draft
MISSES_BEFORE_HELP = 2


async def respond(desk: Desk, requests: Sequence[Request], asides: Sequence[Reply] = ()) -> Reply:
    """Act on one message. `asides` are answers that have nothing to do with the book."""
    chat = await Conversation.open(desk)
    chat.said += asides
    chat.agreeing = any(isinstance(request, asks.Yes) for request in requests)
    chat.elsewhere &= not any(map(_takes_up_the_draft, requests))
    lost = not asides and all(request == asks.Remark("unclear") for request in requests)
    for request in requests:
        if _is_a_follow_up(chat, request) and (passed := await enquiries.from_table(desk, request)):
            chat.say(passed)
        else:
            await _act(chat, request, alone=len(requests) == 1 and not asides)
    missed = lost or any(drafting.went_unread(chat.draft, request) for request in requests)
    chat.talk.misses = chat.talk.misses + 1 if missed else 0
    if chat.talk.misses >= MISSES_BEFORE_HELP:
        chat.say(say.STUCK)
    elif lost:
        chat.say(say.not_followed(chat.draft))
    return await chat.close()


def _is_a_follow_up(chat: Conversation, request: Request) -> bool:
    """Whether it would be about the guest's table, if they were sitting at one."""
    if chat.draft or not isinstance(request, asks.Book | asks.Change | asks.Cancel):
        return False
    if isinstance(request, asks.Book) and (request.new or request.another or request.day):
        return False
    just_a_note = isinstance(request, asks.Details) and drafting.stated(request).keys() == {"notes"}
    return not chat.upcoming or (just_a_note and not chat.talk.about(chat.desk.now))


def _takes_up_the_draft(request: Request) -> bool:
    """A passing remark, such as "I'm vegan", doesn't ask to hear the summary."""
    if isinstance(request, asks.Book | asks.Change):
        return drafting.has_terms(request) or (isinstance(request, asks.Book) and request.new)
    return isinstance(request, asks.Yes | asks.Cancel | asks.FreeTimes | asks.JoinWaitlist)


async def _act(chat: Conversation, request: Request, *, alone: bool) -> None:
    desk = chat.desk
    match request:
        case asks.Book():
            await _book(chat, request)
        case asks.Change():
            await _change(chat, request)
        case asks.Cancel(which):
            await _cancel(chat, which)
        case asks.FreeTimes():
            await _free_times(chat, request)
        case asks.JoinWaitlist():
            await waiting.join(chat, request)
        case asks.LeaveWaitlist(which):
            await _leave_waitlist(chat, which)
        case asks.Yes():
            await _yes(chat, request)
        case asks.No():
            await consent.no(chat)
        case asks.ForgetMe():
            await chat.begin(Draft(purpose="forget"))
        case asks.MyBookings():
            chat.say(await enquiries.my_bookings(desk))
        case asks.AskVenue():
            chat.say(await enquiries.ask_venue(desk, request))
        case asks.CallPerson():
            chat.say(await enquiries.call_person(desk, desk.message.text))
        case asks.RunningLate():
            chat.say(await enquiries.running_late(desk))
        case asks.Remark("more"):
            chat.say(say.ONE_AT_A_TIME)
        case asks.Remark(kind) if alone and kind != "unclear":
            chat.quiet = kind == "wait"
            if kind == "hello":  # a fresh start: what follows is not about the last booking
                chat.talk.in_hand = chat.talk.reminder = ""
                chat.talk.crossed = bool(chat.talk.offer)
            if kind in ("wait", "help") or not chat.draft:  # else the open question will do
                chat.say(say.remark(desk.house, kind))


async def _book(chat: Conversation, request: asks.Book) -> None:
    draft, talk, now = chat.draft, chat.talk, chat.desk.now
    given = drafting.stated(request)
    complete = {"day", "time", "party"} <= given.keys()
    abandoned = talk.asked_at is None or now - talk.asked_at > ABANDONED
    if draft is None or draft.purpose in ("cancel", "forget"):
        starts_anew = request.new or complete
    elif draft.purpose == "change":
        starts_anew = request.new or (complete and not talk.is_fresh(now))
    else:
        starts_anew = request.new and abandoned
    if (talk.offer or talk.reminder) and not (request.day or request.another or draft):
        starts_anew = starts_anew and not given  # "make it 8pm" answers the notice
    if request.another or starts_anew:
        await chat.begin(drafting.fresh(chat.desk, request, chat.upcoming))
    elif draft and draft.purpose == "cancel":
        return await _change(chat, asks.Change(**given))
    elif not draft or draft.purpose == "forget":
        has_something = chat.upcoming or await waiting.meant(chat)
        if given and has_something and (talk.about(now) or not drafting.has_terms(request)):
            return await _change(chat, asks.Change(**given))
        await chat.begin(Draft())
    return chat.fill(request)


async def _change(chat: Conversation, request: asks.Change) -> None:
    draft = chat.draft
    if draft and draft.purpose == "cancel" and not draft.code and not drafting.stated(request):
        return await _cancel(chat, request.which)  # the answer to "which one?"
    wish = None if draft else await waiting.meant(chat, request.which)
    # A note from a guest who is waiting to move belongs on the booking that they already have.
    if wish and (drafting.has_terms(request) or not wish.code or chat.talk.offer):
        return await waiting.amend(chat, wish, request)
    if len(chat.upcoming) > 1 and not (draft or request.which) and (request.time or request.party):
        # "Make Sunday 8pm": a day that is booked already says which booking, not where to.
        picks = picking.names_one(chat.desk, request.day, chat.upcoming)
        request = replace(request, day="", which=request.day) if picks else request
    named = picking.matching(chat.desk, request.which, chat.upcoming) if request.which else []
    if (
        draft
        and draft.purpose == "book"
        and not picking.names_one(chat.desk, request.which, chat.upcoming)
    ):
        return chat.fill(request)
    if not chat.upcoming:
        chat.say(say.NO_BOOKING)
        if not request.notes:
            return None
        await chat.begin(Draft())  # an allergy is kept for the booking to come
    elif not (
        draft
        and draft.purpose == "change"
        and chat.booking(draft.code)
        and (not request.which or chat.booking(draft.code) in named)
    ):
        await _pick(chat, request.which, "change")
    return chat.fill(request)


async def _cancel(chat: Conversation, which: str) -> None:
    draft, desk = chat.draft, chat.desk
    if draft and draft.purpose == "book" and not picking.names_one(desk, which, chat.upcoming):
        await chat.drop(standing=chat.upcoming)
    elif not draft and (wish := await waiting.meant(chat, which)) and (which or not chat.upcoming):
        chat.say(say_waitlist.give_up(desk.reply_voice, wish))
    elif chat.upcoming:
        await _pick(chat, which, "cancel")
    elif await wishes.of(desk.session, desk.guest):
        chat.say(await enquiries.my_bookings(desk))
    else:
        chat.say(say.NO_BOOKING)


async def _pick(chat: Conversation, which: str, purpose: Purpose) -> None:
    """Begin on the booking that the guest means, or on asking which that is."""
    draft = chat.draft
    found = picking.matching(chat.desk, which, chat.upcoming)
    in_hand = chat.booking(draft.code if draft else chat.talk.reminder)
    if in_hand and in_hand in found:
        found = [in_hand]
    if draft and draft.purpose == purpose == "cancel" and found == [in_hand]:
        return  # it only repeats the summary on show
    if len(found) == 1:
        await chat.begin_on(found[0], purpose)
        return
    await chat.begin(Draft(purpose=purpose, pending=draft.pending if draft else {}))
    if not found:
        chat.say(say.NO_SUCH_BOOKING)


async def _free_times(chat: Conversation, request: asks.FreeTimes) -> None:
    if not chat.draft or chat.draft.purpose not in ("book", "change"):
        await chat.begin(Draft())
    chat.fill(request)
    draft = chat.draft
    if draft and not request.time and (draft.purpose == "book" or draft.code):
        draft.times, draft.proposal = [], ""
        if len(draft.days) == 1:
            await chat.desk.release(chat.desk.guest)
            chat.prompt = await proposals.ask_time(chat.desk, draft, draft.days[0])


async def _leave_waitlist(chat: Conversation, which: str) -> None:
    desk = chat.desk
    entries: list[Wish] = [*await wishes.entries_of(desk.session, desk.guest)]
    if len(found := picking.matching(desk, which, entries)) == 1:
        await waiting.give_up(chat, found[0])
    elif entries:
        chat.say(say_waitlist.leave_which(desk.reply_voice, entries))
    elif chat.upcoming:  # "take us off the list"
        await _cancel(chat, which)
    else:
        chat.say(say_waitlist.NOT_WAITING)


async def _yes(chat: Conversation, yes: asks.Yes) -> None:
    if await consent.yes(chat, yes):
        return
    if any(astuple(yes)):
        await _book(chat, asks.Book(**asdict(yes)))
    elif not (chat.draft or chat.said):
        chat.say(say.NOTHING_TO_CONFIRM)
