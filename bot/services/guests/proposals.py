"""From a draft to the next thing to ask, a summary, and at last the guest's commitment."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Literal

from bot.domain.booking import Booking
from bot.domain.deadlines import SUMMARY_HOLD
from bot.domain.dialogue_state import Draft, Question
from bot.domain.floor import FOR_GUESTS, Fit, FitQuery, Obstacle
from bot.domain.hours import moment_on, seatings, service_day, shifts_on
from bot.domain.ids import new_token
from bot.domain.notes import with_note
from bot.domain.table_request import RequestReason, TableRequest
from bot.messages import Reply
from bot.services import book, fitting, limits, pending_requests, seating, staff_requests, waitlist
from bot.services.guests import alternatives, drafting
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, table_requests
from bot.wording import choice_text, guest_text, staff_text


@dataclass(frozen=True)
class Prompt:
    """What to say next. With no question, the draft is finished with."""

    question: Question
    reply: Reply
    waits_for: str = ""  # the waitlist entry or request to staff that the draft has become


@dataclass(frozen=True)
class Ready:
    request: TableRequest
    fit: Fit | RequestReason  # its table, or why staff must decide


async def propose(uow: UnitOfWork, draft: Draft, current: Booking | None) -> Prompt:
    ready = await question_or_table(uow, draft, current)
    if isinstance(ready, Prompt):
        draft.proposal = ""
        await uow.release_summary_hold()
        return ready
    draft.proposal = draft.proposal or new_token()
    draft.name, draft.waitlist = ready.request.name, False
    until, offered = uow.now + SUMMARY_HOLD, await waitlist.entry_of(uow, ready.request.id)
    fit = None if offered and offered.offered else ready.fit  # an offer holds its own table
    if not (
        isinstance(fit, Fit)
        and await seating.hold(uow, uow.guest, ready.request, fit, until, current)
    ):
        await uow.release_summary_hold()
    upcoming = await bookings.upcoming(uow.session, uow.guest, uow.now)
    summary = guest_text.summary(
        uow.reply_fmt,
        replace(ready.request, guest="") if draft.for_caller else ready.request,
        current,
        draft.proposal,
        needs_staff=None if isinstance(ready.fit, Fit) else ready.fit,
        upcoming=[] if draft.for_caller else upcoming,
    )
    return Prompt("confirm", summary)


async def commit(uow: UnitOfWork, draft: Draft, current: Booking | None) -> Booking | Prompt:
    """The guest said yes. Everything is checked again, since a proposal outlives its hold."""
    ready = await question_or_table(uow, draft, current)
    if isinstance(ready, Prompt):
        await uow.release_summary_hold()
        draft.proposal = ""
        return ready
    return await grant(uow, draft, current, ready)


async def grant(
    uow: UnitOfWork, draft: Draft, current: Booking | None, ready: Ready
) -> Booking | Prompt:
    """Write the booking, or send the request to staff."""
    request, fit = ready.request, ready.fit
    if not (isinstance(fit, Fit) or uow.staff):
        return Prompt("", guest_text.no_staff(uow.house))
    await _supersede(uow, request)
    if not isinstance(fit, Fit):
        await staff_requests.make(uow, request, fit)
        return Prompt("", guest_text.sent_to_staff(uow.reply_fmt, request), waits_for=request.id)
    await seating.take_over(uow, uow.guest, request, fit)
    if current:
        return await book.amend_for_guest(uow, current, request, fit)
    if draft.for_caller:
        caller = replace(request, guest="", notes="")
        return await book.make(uow, caller, fit, source="staff", staff_notes=request.notes)
    return await book.make(uow, request, fit)


async def _supersede(uow: UnitOfWork, request: TableRequest) -> None:
    """A guest who was waiting for this meal is waiting no longer."""
    for waiting in await table_requests.of(uow.session, uow.guest):
        if waiting.id == request.id:
            await pending_requests.end(uow, waiting)


async def question_or_table(
    uow: UnitOfWork, draft: Draft, current: Booking | None
) -> Prompt | Ready:
    """What the draft still lacks or, once it is complete, the table that it would get."""
    if draft.guided and not draft.party:
        return _ask_party(uow, draft)
    if len(draft.days) != 1:
        return Prompt("day", alternatives.which_day(uow, draft))
    day, times = draft.days[0], drafting.candidate_times(uow, draft)
    if not (current and current.day == day) and (obstacle := _shut(uow, day)):
        others = await alternatives.other_days(uow, draft, day)
        return Prompt("day", choice_text.other_days(uow.reply_fmt, draft, day, obstacle, others))
    if len(times) > 1:
        return Prompt("time", choice_text.which_time(uow.reply_fmt, draft, times))
    if not times:
        return await ask_time(uow, draft, day) if draft.party else _ask_party(uow, draft)
    starts = moment_on(uow.house, day, times[0])
    if starts is None:
        draft.times = []
        listing = await ask_time(uow, draft, day)
        return replace(listing, reply=choice_text.skipped(uow.reply_fmt, times[0], listing.reply))
    if not draft.party:
        if starts >= uow.now and any(s.starts == starts for s in seatings(uow.house, day)):
            return _ask_party(uow, draft)
        query = FitQuery(
            day=day, starts=starts, party=alternatives.party_of(uow, draft), area=draft.area
        )
        obstacle = Obstacle.PAST if starts < uow.now else Obstacle.HOURS
        return Prompt("time", await alternatives.instead_of(uow, draft, query, obstacle))
    draft.days, draft.times = [day], times
    return await _find_table(uow, draft, current, day, starts, draft.party)


async def _find_table(
    uow: UnitOfWork, draft: Draft, current: Booking | None, day: date, starts: datetime, party: int
) -> Prompt | Ready:
    missing = await _fill_contact(uow, draft)
    request = TableRequest(
        id=draft.id,
        guest=uow.guest,
        name=draft.name or drafting.tidy_name(uow.message.name) or guest_text.UNNAMED,
        phone=draft.phone,
        notes=draft.notes,
        day=day,
        starts=starts,
        party=party,
        area=draft.area,
        code=draft.code,
    )
    if draft.for_caller:
        return await _for_caller(uow, draft, request)
    for same in await table_requests.of(uow.session, uow.guest):
        if same.is_like(request):  # asked for twice, it is still one meal
            request = replace(request, id=same.id, notes=with_note(same.notes, request.notes))
    if refusal := await limits.too_many(uow, request):
        return Prompt("", refusal)
    outcome = await _outcome(uow, draft, request, current)
    if isinstance(outcome, Prompt):
        return outcome
    if not isinstance(outcome, Fit) and (refusal := await limits.too_many_waiting(uow, request)):
        return Prompt("", refusal)
    if missing:
        return Prompt(missing, guest_text.ask_for(uow.reply_fmt, missing))
    if outcome != "waitlist":
        return Ready(request, outcome)
    await table_requests.turn_away(uow.session, request)
    await table_requests.settle_request(uow.session, request.id)
    return Prompt("", await waitlist.join(uow, request, draft.flexibility), waits_for=request.id)


async def _outcome(
    uow: UnitOfWork, draft: Draft, request: TableRequest, current: Booking | None
) -> Fit | RequestReason | Literal["waitlist"] | Prompt:
    """A table, a request to staff, the waitlist, or what to say instead."""
    fit = await fitting.fit_request(uow, request, current)
    if isinstance(fit, Fit):
        if refusal := await limits.overlap(uow, request, fit):
            return Prompt("time", refusal)
        return "tables" if await limits.day_is_taken(uow, request) else fit
    if _is_too_large(fit, request):
        return "size"
    if fit in alternatives.CROWDED and draft.waitlist:
        refusal = await limits.day_is_taken(uow, request)
        return Prompt("", refusal) if refusal else "waitlist"
    return await _alternatives(uow, draft, request, fit)


async def _for_caller(uow: UnitOfWork, draft: Draft, request: TableRequest) -> Prompt | Ready:
    """Staff's own limits don't apply, and their account can't wait in a caller's place."""
    fit = await fitting.fit_request(uow, request, None, waive=FOR_GUESTS)
    if isinstance(fit, Fit):
        return Ready(request, fit)
    if _is_too_large(fit, request) or draft.waitlist:
        return Prompt("", staff_text.USE_HOST_ADD)
    return await _alternatives(uow, draft, request, fit)


def _is_too_large(obstacle: Obstacle, request: TableRequest) -> bool:
    return obstacle is Obstacle.PARTY or (obstacle is Obstacle.SIZE and not request.area)


async def _alternatives(
    uow: UnitOfWork, draft: Draft, request: TableRequest, obstacle: Obstacle
) -> Prompt:
    if obstacle in alternatives.CROWDED:
        await table_requests.turn_away(uow.session, request)
    query = fitting.query_for(uow.house, request)
    if request.party > uow.house.venue.max_party:
        query = replace(query, waive=frozenset({Obstacle.PARTY}))
    return Prompt("time", await alternatives.instead_of(uow, draft, query, obstacle))


async def ask_time(uow: UnitOfWork, draft: Draft, day: date) -> Prompt:
    if (draft.party or 0) > uow.house.venue.max_party or draft.waitlist:
        return Prompt("time", choice_text.what_time(uow.reply_fmt, draft, day))
    if obstacle := _shut(uow, day):
        times = []
    elif times := await alternatives.free_times(uow, draft, day):
        party = alternatives.party_of(uow, draft)
        return Prompt("time", choice_text.free_times(uow.reply_fmt, draft, day, party, times))
    else:
        obstacle = await _why_none(uow, draft, day)
    if obstacle is Obstacle.SIZE and not draft.area:
        return Prompt("time", choice_text.what_time(uow.reply_fmt, draft, day))
    others = await alternatives.other_days(uow, draft, day)
    return Prompt("day", choice_text.other_days(uow.reply_fmt, draft, day, obstacle, others))


async def _why_none(uow: UnitOfWork, draft: Draft, day: date) -> Obstacle:
    """What stands in the way of the day's last seating speaks for the whole day."""
    party, served = alternatives.party_of(uow, draft), seatings(uow.house, day)
    query = (
        FitQuery(day=day, starts=served[-1].starts, party=party, area=draft.area)
        if served
        else None
    )
    fit = await uow.fit(query, {uow.guest, draft.code}) if query else Obstacle.CLOSED
    return fit if isinstance(fit, Obstacle) else Obstacle.FULL


def _ask_party(uow: UnitOfWork, draft: Draft) -> Prompt:
    return Prompt("party", choice_text.how_many(uow.reply_fmt, draft))


def _shut(uow: UnitOfWork, day: date) -> Obstacle | None:
    """What the calendar alone rules out, so that the guest hears it before any more questions."""
    if day < min(service_day(uow.house, uow.now), uow.fmt.today):
        return Obstacle.PAST
    if day > uow.fmt.today + timedelta(days=uow.house.venue.days_ahead):
        return Obstacle.HORIZON
    return None if shifts_on(uow.house, day) else Obstacle.CLOSED


async def _fill_contact(uow: UnitOfWork, draft: Draft) -> Question:
    """What the house still needs to know of the guest. A regular is not asked again."""
    rules = uow.house.rules
    if draft.code or draft.for_caller or not (rules.ask_name or rules.ask_phone):
        return ""
    if last := await bookings.latest(uow.session, uow.guest):
        draft.name = draft.name or (last.name if rules.ask_name else "")
        draft.phone = draft.phone or (last.phone if rules.ask_phone else "")
    if rules.ask_name and not draft.name:
        return "name"
    return "phone" if rules.ask_phone and not draft.phone else ""
