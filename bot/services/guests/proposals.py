"""From a draft to the next thing to ask, a summary, and at last the guest's commitment."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Literal

from bot.chat import Reply
from bot.domain.booking import Booking
from bot.domain.deadlines import SUMMARY_HOLD
from bot.domain.floor import FOR_GUESTS, Ask, Fit, Obstacle
from bot.domain.hours import moment_on, seatings, service_day, shifts_on
from bot.domain.notes import with_note
from bot.domain.talk import Draft, Question, new_token
from bot.domain.wish import RequestReason, Wish
from bot.services import book, fitting, limits, staff_requests, waitlist, waits
from bot.services.desk import Desk
from bot.services.guests import choices, drafting
from bot.store import bookings, wishes
from bot.wording import choices as offer
from bot.wording import guest as say
from bot.wording import staff as say_staff


@dataclass(frozen=True)
class Prompt:
    """What to say next. With no question, the draft is finished with."""

    question: Question
    reply: Reply
    waits_for: str = ""  # the waitlist entry or request to staff that the draft has become


@dataclass(frozen=True)
class Ready:
    wish: Wish
    fit: Fit | RequestReason  # its table, or why staff must decide


async def propose(desk: Desk, draft: Draft, current: Booking | None) -> Prompt:
    ready = await _examine(desk, draft, current)
    if isinstance(ready, Prompt):
        draft.proposal = ""
        await desk.release(desk.guest)
        return ready
    draft.proposal = draft.proposal or new_token()
    draft.name, draft.waitlist = ready.wish.name, False
    until, offered = desk.now + SUMMARY_HOLD, await waitlist.entry_of(desk, ready.wish.id)
    fit = None if offered and offered.offered else ready.fit  # an offer holds its own table
    if not (
        isinstance(fit, Fit) and await book.hold(desk, desk.guest, ready.wish, fit, until, current)
    ):
        await desk.release(desk.guest)
    upcoming = await bookings.upcoming(desk.session, desk.guest, desk.now)
    summary = say.summary(
        desk.reply_voice,
        replace(ready.wish, guest="") if draft.for_caller else ready.wish,
        current,
        draft.proposal,
        needs_staff=None if isinstance(ready.fit, Fit) else ready.fit,
        upcoming=[] if draft.for_caller else upcoming,
    )
    return Prompt("confirm", summary)


async def commit(desk: Desk, draft: Draft, current: Booking | None) -> Booking | Prompt:
    """The guest said yes. Everything is checked again, since a proposal outlives its hold."""
    ready = await _examine(desk, draft, current)
    if isinstance(ready, Prompt):
        await desk.release(desk.guest)
        draft.proposal = ""
        return ready
    wish, fit = ready.wish, ready.fit
    if not (isinstance(fit, Fit) or desk.staff):
        return Prompt("", say.no_staff(desk.house))
    await _supersede(desk, wish)
    if not isinstance(fit, Fit):
        await staff_requests.make(desk, wish, fit)
        return Prompt("", say.sent_to_staff(desk.reply_voice, wish), waits_for=wish.id)
    await book.take_over(desk, desk.guest, wish, fit)
    if current:
        return await book.amend_for_guest(desk, current, wish, fit)
    if draft.for_caller:
        caller = replace(wish, guest="", notes="")
        return await book.make(desk, caller, fit, source="staff", staff_notes=wish.notes)
    return await book.make(desk, wish, fit)


async def _supersede(desk: Desk, wish: Wish) -> None:
    """A guest who was waiting for this meal is waiting no longer."""
    for waiting in await wishes.of(desk.session, desk.guest):
        if waiting.id == wish.id:
            await waits.end(desk, waiting)


async def _examine(desk: Desk, draft: Draft, current: Booking | None) -> Prompt | Ready:
    if len(draft.days) != 1:
        return Prompt("day", offer.which_day(desk.reply_voice, draft, choices.coming_days(desk)))
    day, times = draft.days[0], drafting.readings(desk, draft)
    if not (current and current.day == day) and (obstacle := _shut(desk, day)):
        others = await choices.other_days(desk, draft, day)
        return Prompt("day", offer.other_days(desk.reply_voice, draft, day, obstacle, others))
    if len(times) > 1:
        return Prompt("time", offer.which_time(desk.reply_voice, draft, times))
    if not times:
        return await ask_time(desk, draft, day) if draft.party else _ask_party(desk, draft)
    starts = moment_on(desk.house, day, times[0])
    if starts is None:
        draft.times = []
        listing = await ask_time(desk, draft, day)
        return replace(listing, reply=offer.skipped(desk.reply_voice, times[0], listing.reply))
    if not draft.party:
        if starts >= desk.now and any(s.starts == starts for s in seatings(desk.house, day)):
            return _ask_party(desk, draft)
        ask = Ask(day=day, starts=starts, party=choices.party_of(desk, draft), area=draft.area)
        obstacle = Obstacle.PAST if starts < desk.now else Obstacle.HOURS
        return Prompt("time", await choices.instead_of(desk, draft, ask, obstacle))
    draft.days, draft.times = [day], times
    return await _find_table(desk, draft, current, day, starts, draft.party)


async def _find_table(
    desk: Desk, draft: Draft, current: Booking | None, day: date, starts: datetime, party: int
) -> Prompt | Ready:
    missing = await _introduce(desk, draft)
    wish = Wish(
        id=draft.id,
        guest=desk.guest,
        name=draft.name or drafting.tidy_name(desk.message.name) or say.UNNAMED,
        phone=draft.phone,
        notes=draft.notes,
        day=day,
        starts=starts,
        party=party,
        area=draft.area,
        code=draft.code,
    )
    if draft.for_caller:
        return await _for_caller(desk, draft, wish)
    for same in await wishes.of(desk.session, desk.guest):
        if same.is_like(wish):  # asked for twice, it is still one meal
            wish = replace(wish, id=same.id, notes=with_note(same.notes, wish.notes))
    if refusal := await limits.too_many(desk, wish):
        return Prompt("", refusal)
    outcome = await _outcome(desk, draft, wish, current)
    if isinstance(outcome, Prompt):
        return outcome
    if not isinstance(outcome, Fit) and (refusal := await limits.too_many_waiting(desk, wish)):
        return Prompt("", refusal)
    if missing:
        return Prompt(missing, say.ask_for(desk.reply_voice, missing))
    if outcome != "waitlist":
        return Ready(wish, outcome)
    await wishes.turn_away(desk.session, wish)
    await wishes.settle_request(desk.session, wish.id)
    return Prompt("", await waitlist.join(desk, wish, draft.flexibility), waits_for=wish.id)


async def _outcome(
    desk: Desk, draft: Draft, wish: Wish, current: Booking | None
) -> Fit | RequestReason | Literal["waitlist"] | Prompt:
    """A table, a request to staff, the waitlist, or what to say instead."""
    fit = await fitting.fit_wish(desk, wish, current)
    if isinstance(fit, Fit):
        if refusal := await limits.overlap(desk, wish, fit):
            return Prompt("time", refusal)
        return "tables" if await limits.day_is_taken(desk, wish) else fit
    if _is_too_large(fit, wish):
        return "size"
    if fit in choices.CROWDED and draft.waitlist:
        refusal = await limits.day_is_taken(desk, wish)
        return Prompt("", refusal) if refusal else "waitlist"
    return await _alternatives(desk, draft, wish, fit)


async def _for_caller(desk: Desk, draft: Draft, wish: Wish) -> Prompt | Ready:
    """Staff's own limits don't apply, and their account can't wait in a caller's place."""
    fit = await fitting.fit_wish(desk, wish, None, waive=FOR_GUESTS)
    if isinstance(fit, Fit):
        return Ready(wish, fit)
    if _is_too_large(fit, wish) or draft.waitlist:
        return Prompt("", say_staff.USE_HOST_ADD)
    return await _alternatives(desk, draft, wish, fit)


def _is_too_large(obstacle: Obstacle, wish: Wish) -> bool:
    return obstacle is Obstacle.PARTY or (obstacle is Obstacle.SIZE and not wish.area)


async def _alternatives(desk: Desk, draft: Draft, wish: Wish, obstacle: Obstacle) -> Prompt:
    if obstacle in choices.CROWDED:
        await wishes.turn_away(desk.session, wish)
    ask = fitting.ask_for(desk.house, wish)
    if wish.party > desk.house.venue.max_party:
        ask = replace(ask, waive=frozenset({Obstacle.PARTY}))
    return Prompt("time", await choices.instead_of(desk, draft, ask, obstacle))


async def ask_time(desk: Desk, draft: Draft, day: date) -> Prompt:
    if (draft.party or 0) > desk.house.venue.max_party or draft.waitlist:
        return Prompt("time", offer.what_time(desk.reply_voice, draft, day))
    if obstacle := _shut(desk, day):
        times = []
    elif times := await choices.free_times(desk, draft, day):
        party = choices.party_of(desk, draft)
        return Prompt("time", offer.free_times(desk.reply_voice, draft, day, party, times))
    else:
        obstacle = await _why_none(desk, draft, day)
    if obstacle is Obstacle.SIZE and not draft.area:
        return Prompt("time", offer.what_time(desk.reply_voice, draft, day))
    others = await choices.other_days(desk, draft, day)
    return Prompt("day", offer.other_days(desk.reply_voice, draft, day, obstacle, others))


async def _why_none(desk: Desk, draft: Draft, day: date) -> Obstacle:
    """What stands in the way of the day's last seating speaks for the whole day."""
    party, served = choices.party_of(desk, draft), seatings(desk.house, day)
    ask = Ask(day=day, starts=served[-1].starts, party=party, area=draft.area) if served else None
    fit = await desk.fit(ask, {desk.guest, draft.code}) if ask else Obstacle.CLOSED
    return fit if isinstance(fit, Obstacle) else Obstacle.FULL


def _ask_party(desk: Desk, draft: Draft) -> Prompt:
    return Prompt("party", offer.how_many(desk.reply_voice, draft))


def _shut(desk: Desk, day: date) -> Obstacle | None:
    """What the calendar alone rules out, so that the guest hears it before any more questions."""
    if day < min(service_day(desk.house, desk.now), desk.voice.today):
        return Obstacle.PAST
    if day > desk.voice.today + timedelta(days=desk.house.venue.days_ahead):
        return Obstacle.HORIZON
    return None if shifts_on(desk.house, day) else Obstacle.CLOSED


async def _introduce(desk: Desk, draft: Draft) -> Question:
    """What the house still needs to know of the guest. A regular is not asked again."""
    rules = desk.house.rules
    if draft.code or draft.for_caller or not (rules.ask_name or rules.ask_phone):
        return ""
    if last := await bookings.latest(desk.session, desk.guest):
        draft.name = draft.name or (last.name if rules.ask_name else "")
        draft.phone = draft.phone or (last.phone if rules.ask_phone else "")
    if rules.ask_name and not draft.name:
        return "name"
    return "phone" if rules.ask_phone and not draft.phone else ""
