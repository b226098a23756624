"""Turning a guest's phrases into the values of a draft."""

from dataclasses import asdict, replace
from datetime import date, datetime, time, timedelta
from typing import TypeVar

from bot import parsing
from bot.domain.booking import Booking
from bot.domain.dialogue_state import Draft, Purpose
from bot.domain.hours import DAY, local, moment_on, seatings, service_day
from bot.domain.intents import Details, Intent
from bot.domain.notes import outgrows, with_note
from bot.domain.table_request import TableRequest
from bot.parsing.day_phrases import names_today
from bot.services.unit_of_work import UnitOfWork

T = TypeVar("T")

MAX_NAME, MAX_PHONE, MAX_PARTY = 80, 40, 10_000
JUST_GONE = timedelta(hours=1)
ANYWHERE = "anywhere"  # as an area, it takes back the one asked for


def draft_of(uow: UnitOfWork, meal: Booking | TableRequest, purpose: Purpose) -> Draft:
    return Draft(
        purpose=purpose,
        code=meal.code,
        sequence=meal.sequence if isinstance(meal, Booking) else 0,
        days=[meal.day],
        times=[local(uow.house, meal.starts).time()],
        party=meal.party,
        name=meal.name,
        phone=meal.phone,
        notes=meal.notes,
        area=meal.area,
    )


def fresh(uow: UnitOfWork, details: Details, bookings: list[Booking]) -> Draft:
    """A new draft. "Same time" can only refer to a guest's one booking."""
    return like(draft_of(uow, bookings[0], "book"), details) if len(bookings) == 1 else Draft()


def like(model: Draft, details: Details) -> Draft:
    """A new draft, with the values of another that the details call the same."""
    return Draft(
        days=model.days if details.day.startswith(("same", "following")) else [],
        times=model.times if details.time.startswith("same") else [],
        party=model.party if details.party.startswith("same") else None,
    )


def stated(details: Details) -> dict[str, str]:
    """The details that were mentioned."""
    return {k: v for k, v in asdict(details).items() if v and k in Details.__annotations__}


def new_terms(uow: UnitOfWork, draft: Draft, booking: Booking) -> dict[str, str]:
    """What a draft would change about its booking, as phrases."""
    day, at = _only(draft.days), _only(candidate_times(uow, draft))
    return stated(
        Details(
            day=str(day) if day and day != booking.day else "",
            time=time_phrase(at) if at and at != local(uow.house, booking.starts).time() else "",
            party=str(draft.party) if draft.party and draft.party != booking.party else "",
        )
    )


def has_terms(details: Details) -> bool:
    return bool(details.day or details.time or details.party or details.figure)


def fill(uow: UnitOfWork, draft: Draft, details: Details) -> dict[str, str]:
    """Add details to a draft, and return those that could not be read.

    An unreadable phrase clears its value: the guest meant to change it, so it is asked for.
    """
    before, unread = replace(draft, times=candidate_times(uow, draft)), {}
    if details.figure:
        details = replace(details, **{_meant_by(uow, draft, details): details.figure})
    if details.day:
        draft.days = read_days(uow, details.day, _only(draft.days))
    if details.time:
        current = _only(candidate_times(uow, draft))
        now = local(uow.house, uow.now).time()
        draft.times = parsing.times(details.time, current=current, now=now)
    draft.days = [still_tonight(uow, details.day, day, draft.times) for day in draft.days]
    if details.party:
        party = parsing.party(details.party, current=draft.party)
        draft.party = party if party and 0 < party <= MAX_PARTY else None
    for key, value in ("day", draft.days), ("time", draft.times), ("party", draft.party):
        if getattr(details, key) and not value:
            unread[key] = getattr(details, key)
    unread |= _describe(uow, draft, details)
    if replace(draft, times=candidate_times(uow, draft)) != before:
        draft.proposal = ""
    return unread


def _describe(uow: UnitOfWork, draft: Draft, details: Details) -> dict[str, str]:
    """The name, phone, area and notes. Returns those that were not taken."""
    unread = {}
    if name := tidy_name(details.name):
        own = name.casefold() == tidy_name(uow.message.name).casefold()
        draft.name, draft.for_caller = name, uow.message.staff and not (own or draft.code)
    if sum(map(str.isdigit, details.phone)) >= 5 and len(details.phone) <= MAX_PHONE:
        draft.phone = details.phone.strip()
    elif details.phone:
        unread["phone"] = details.phone
    areas = {area.casefold(): area for area in uow.house.areas} | {ANYWHERE: ""}
    draft.area = areas.get(details.area.casefold(), draft.area)
    request = details.area if details.area.casefold() not in areas else ""
    if outgrows(notes := with_note(with_note(draft.notes, details.notes), request), draft.notes):
        unread["notes"] = details.notes
    else:
        draft.notes = notes
    return unread


def _meant_by(uow: UnitOfWork, draft: Draft, details: Details) -> str:
    """Whether "make it 8" is the time or the party: what is missing, else the smaller change."""
    day, now_at = _only(draft.days), _only(candidate_times(uow, draft))
    size, hours = parsing.party(details.figure), parsing.times(details.figure)
    if details.time or details.party:
        return "party" if details.time else "time"
    if not (size and draft.party and draft.times):
        return "time" if draft.party else "party"
    served = {local(uow.house, s.starts).time() for s in seatings(uow.house, day)} if day else hours
    shifts = [
        abs(at.hour - was.hour + (at.minute - was.minute) / 60)
        for at in hours
        for was in ([now_at] if now_at else draft.times)
        if at in served and at != was
    ]
    if size == draft.party or now_at in hours:
        return "time" if size == draft.party else "party"
    return "time" if shifts and min(shifts) < abs(size - draft.party) else "party"


def ask_again(draft: Draft, term: str) -> None:
    """Forget the day, the time or the party, so that it is offered by buttons."""
    draft.days = [] if term == "day" else draft.days
    draft.times = [] if term == "time" else draft.times
    draft.party = None if term == "party" else draft.party
    draft.guided |= bool(term)


def went_unread(draft: Draft | None, intent: Intent) -> bool:
    """Whether the guest gave a day, a time or a party that left the draft without one."""
    if not (draft and isinstance(intent, Details)) or draft.pending:
        return False
    pairs = (intent.day, draft.days), (intent.time, draft.times), (intent.party, draft.party)
    return any(phrase and not value for phrase, value in pairs)


def time_phrase(at: time) -> str:
    """Words that read back as this time and no other."""
    return f"{at.hour % 12 or 12}:{at:%M}{'am' if at.hour < 12 else 'pm'}"


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:MAX_NAME]


def read_days(uow: UnitOfWork, phrase: str, current: date | None = None) -> list[date]:
    fmt, country = uow.fmt, uow.house.venue.country
    return parsing.days(
        phrase, fmt.today, day_first=fmt.day_first, current=current, country=country
    )


def candidate_times(uow: UnitOfWork, draft: Draft) -> list[time]:
    """A bare hour is the reading within seating hours or, failing that, the nearest to them."""
    day = _only(draft.days)
    return in_hours(uow, day, draft.times) if day else draft.times


def in_hours(uow: UnitOfWork, day: date, times: list[time]) -> list[time]:
    served = seatings(uow.house, day) if len(times) > 1 else []
    moments = {at: moment for at in times if (moment := moment_on(uow.house, day, at))}
    if not (served and moments):
        return times

    def outside(at: time) -> timedelta:
        moment = moments[at]
        before = {seating.shift.name for seating in served if seating.starts <= moment}
        after = {seating.shift.name for seating in served if seating.starts >= moment}
        return timedelta() if before & after else min(abs(s.starts - moment) for s in served)

    inside = [at for at in moments if not outside(at)]
    return [at for at in inside if moments[at] >= uow.now] or inside or [min(moments, key=outside)]


def still_tonight(uow: UnitOfWork, phrase: str, day: date, times: list[time]) -> date:
    """At ten past midnight, "tonight at half past twelve" is the service that is still running."""
    moments = filter(None, (moment_on(uow.house, day - DAY, at) for at in times))
    running = names_today(phrase) and service_day(uow.house, uow.now) == day - DAY
    # A time that has only just gone is not tomorrow night's.
    since = max(uow.now - JUST_GONE, datetime.combine(day, time.min, uow.house.venue.timezone))
    return day - DAY if running and any(moment >= since for moment in moments) else day


def _only(values: list[T]) -> T | None:
    return values[0] if len(values) == 1 else None
