"""What each of a guest's requests does to the conversation."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from datetime import timedelta

from bot import requests as asks
from bot.chat import Reply
from bot.domain.talk import Draft, Purpose
from bot.requests import Details, Request
from bot.services import drafting, enquiries, proposals, waitlist
from bot.services.conversation import Conversation
from bot.services.desk import Desk
from bot.store import wishes
from bot.wording import guest as say
from bot.wording import waitlist as say_waitlist

ABANDONED = timedelta(hours=3)  # after this, a new request inherits nothing from an old draft
MISSES_BEFORE_HELP = 2


async def respond(desk: Desk, requests: Sequence[Request], asides: Sequence[Reply] = ()) -> Reply:
    """Act on one message. `asides` are answers that have nothing to do with the book."""
    chat = await Conversation.open(desk)
    chat.said += asides
    lost = not asides and all(request == asks.Remark("unclear") for request in requests)
    for request in requests:
        await _act(chat, request, alone=len(requests) == 1 and not asides)
    missed = lost or any(drafting.went_unread(chat.draft, request) for request in requests)
    chat.talk.misses = chat.talk.misses + 1 if missed else 0
    if chat.talk.misses >= MISSES_BEFORE_HELP:
        chat.say(say.STUCK)
    elif lost:
        chat.say(say.not_followed(chat.draft))
    if not (chat.said or chat.draft):
        chat.say(say.remark(desk.house, "other"))
    return await chat.close()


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
            await _join_waitlist(chat, request)
        case asks.LeaveWaitlist(which):
            await _leave_waitlist(chat, which)
        case asks.Yes():
            await _yes(chat, request)
        case asks.No():
            await _no(chat)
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
        case asks.Remark(kind) if alone and kind != "unclear":
            chat.quiet = kind == "wait"
            if (
                kind in ("wait", "help") or not chat.draft
            ):  # else the open question is answer enough
                chat.say(say.remark(desk.house, kind))


async def _book(chat: Conversation, request: asks.Book) -> None:
    draft, talk, now = chat.draft, chat.talk, chat.desk.now
    given = drafting.stated(request)
    complete = {"day", "time", "party"} <= given.keys()
    abandoned = talk.asked_at is None or now - talk.asked_at > ABANDONED
    if request.another or (request.new and (abandoned or not draft or draft.purpose != "book")):
        await chat.begin(drafting.fresh(chat.desk, request, chat.upcoming))
    elif draft and draft.purpose == "cancel" and not complete:
        return await _change(chat, asks.Change(**given))
    elif not draft or draft.purpose in ("cancel", "forget"):
        remark = bool(given) and not {"day", "time", "party"} & given.keys()
        if chat.upcoming and given and not complete and (remark or talk.is_fresh(now)):
            return await _change(chat, asks.Change(**given))
        await chat.begin(Draft())
    return chat.fill(request)


async def _change(chat: Conversation, request: asks.Change) -> None:
    draft = chat.draft
    if draft and draft.purpose == "cancel" and not draft.code and not drafting.stated(request):
        return await _cancel(chat, request.which)  # the answer to "which one?"
    if len(chat.upcoming) > 1 and not (draft or request.which) and (request.time or request.party):
        # "Make Sunday 8pm": a day that is booked already says which booking, not where to.
        picks = drafting.names_one(chat.desk, request.day, chat.upcoming)
        request = replace(request, day="", which=request.day) if picks else request
    named = drafting.matching(chat.desk, request.which, chat.upcoming) if request.which else []
    if (
        draft
        and draft.purpose == "book"
        and not drafting.names_one(chat.desk, request.which, chat.upcoming)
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
    if draft and draft.purpose == "book" and not drafting.names_one(desk, which, chat.upcoming):
        await chat.begin(None)
        chat.say(say.dropped(draft, standing=chat.upcoming, voice=desk.voice))
    elif chat.upcoming:
        await _pick(chat, which, "cancel")
    elif await wishes.entries_of(desk.session, desk.guest) or await wishes.large_parties_of(
        desk.session, desk.guest
    ):
        chat.say(await enquiries.my_bookings(desk))
    else:
        chat.say(say.NO_BOOKING)


async def _pick(chat: Conversation, which: str, purpose: Purpose) -> None:
    """Begin on the booking that the guest means, or on asking which that is."""
    draft = chat.draft
    found = drafting.matching(chat.desk, which, chat.upcoming)
    in_hand = chat.booking(draft.code if draft else chat.talk.reminder)
    if in_hand and in_hand in found and (draft or chat.talk.is_fresh(chat.desk.now)):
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


async def _join_waitlist(chat: Conversation, request: asks.JoinWaitlist) -> None:
    desk = chat.desk
    if not chat.draft or chat.draft.purpose not in ("book", "change"):
        entries = await wishes.entries_of(desk.session, desk.guest)
        if entries and not {"day", "time", "party"} & drafting.stated(request).keys():
            # "I could do an hour either way", said just after joining.
            entry = replace(entries[-1], notes=drafting.with_note(entries[-1].notes, request.notes))
            return chat.say(await waitlist.flex(desk, entry, request.flexibility))
        await chat.begin(Draft())
    assert chat.draft
    chat.draft.waitlist = True
    chat.draft.flexibility = request.flexibility or chat.draft.flexibility
    return chat.fill(request)


async def _leave_waitlist(chat: Conversation, which: str) -> None:
    desk = chat.desk
    entries = await wishes.entries_of(desk.session, desk.guest)
    days = drafting.read_days(desk, which) if which else []
    found = [entry for entry in entries if not days or entry.day in days]
    if len(found) == 1:
        await waitlist.leave(desk, found[0])
        chat.talk.offer = ""
        chat.say(say_waitlist.left(desk.voice, found[0]))
    elif entries:
        chat.say(say_waitlist.leave_which(desk.voice, entries))
    elif chat.upcoming:  # "take us off the list"
        await _cancel(chat, which)
    else:
        chat.say(say_waitlist.NOT_WAITING)


async def _yes(chat: Conversation, yes: asks.Yes) -> None:
    desk, talk, draft, notes = chat.desk, chat.talk, chat.draft, yes.notes
    # A yes typed before the question was put, or long after, answers nothing.
    answers = talk.is_fresh(desk.now) and desk.seq > talk.asked_after
    if talk.offer:
        await _yes_to_offer(chat, notes, answers=answers)
    elif talk.reminder:
        chat.say(await enquiries.keep(desk, talk.reminder))
        if notes and (booking := chat.booking(talk.reminder)):
            await chat.begin_on(booking, "change")
            chat.fill(Details(notes=notes))
        talk.reminder = ""
    elif draft and draft.proposal and talk.asked == "confirm":
        chat.fill(Details(**asdict(yes)))
        if answers:
            await chat.commit()
    elif draft and talk.asked == "which" and len(chat.upcoming) == 1:
        await chat.begin_on(chat.upcoming[0], draft.purpose)
    elif any(astuple(yes)):
        await _book(chat, asks.Book(**asdict(yes)))
    elif not draft:
        chat.say(say.NOTHING_TO_CONFIRM)


async def _yes_to_offer(chat: Conversation, notes: str, *, answers: bool) -> None:
    desk = chat.desk
    entry = await waitlist.entry_of(desk, chat.talk.offer)
    if not (entry and entry.offered and entry.offer_until):
        chat.say(say_waitlist.OFFER_GONE)
        chat.talk.offer = ""
        return
    offered, until = entry.offered, entry.offer_until
    entry = replace(entry, notes=drafting.with_note(entry.notes, notes))
    if answers:
        chat.say(await waitlist.accept(desk, entry))
        chat.talk.offer = ""
        await chat.refresh()
    else:
        await wishes.enlist(desk.session, entry)
        wish = replace(entry, starts=offered)
        chat.say(say_waitlist.offer(desk.voice, wish, until, public=desk.public))
        chat.talk.asked_at, chat.quiet = desk.now, True


async def _no(chat: Conversation) -> None:
    desk, talk, draft = chat.desk, chat.talk, chat.draft
    entry = await waitlist.entry_of(desk, talk.offer) if talk.offer else None
    if entry:
        await waitlist.leave(desk, entry)
        chat.say(say_waitlist.left(desk.voice, entry))
    elif booking := chat.booking(talk.reminder):
        chat.say(say.change_or_cancel(desk.voice, booking))
    elif draft:
        await chat.begin(None)
        chat.say(say.dropped(draft, standing=[], voice=desk.voice))
    else:
        chat.say(say.NOTHING_CHANGED)
    talk.offer, talk.reminder = "", talk.reminder if not entry and not draft else ""
