"""Turning a guest's phrases into the values of a draft, and finding the booking that they mean."""

import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import date, time, timedelta
from typing import TypeVar

from bot import phrases
from bot.domain.booking import Booking
from bot.domain.hours import DAY, local, moment_on, seatings, service_day
from bot.domain.talk import Draft, Purpose
from bot.requests import Details, Request
from bot.services.desk import Desk

T = TypeVar("T")

MAX_NAME, MAX_PHONE, MAX_PARTY = 80, 40, 10_000
FIRST, LAST = {"first", "earlier", "sooner", "earliest"}, {"last", "later", "latest"}


def draft_of(desk: Desk, booking: Booking, purpose: Purpose) -> Draft:
    return Draft(
        purpose=purpose,
        code=booking.code,
        sequence=booking.sequence,
        days=[booking.day],
        times=[local(desk.house, booking.starts).time()],
        party=booking.party,
        name=booking.name,
        phone=booking.phone,
        notes=booking.notes,
        area=booking.area,
    )


def fresh(desk: Desk, details: Details, bookings: list[Booking]) -> Draft:
    """A new draft. "Same time" can only refer to a guest's one booking."""
    if len(bookings) != 1:
        return Draft()
    model = draft_of(desk, bookings[0], "book")
    return Draft(
        days=model.days if details.day.startswith(("same", "following")) else [],
        times=model.times if details.time.startswith("same") else [],
        party=model.party if details.party.startswith("same") else None,
    )


def stated(details: Details) -> dict[str, str]:
    """The details that were mentioned."""
    return {k: v for k, v in asdict(details).items() if v and k in Details.__annotations__}


def fill(desk: Desk, draft: Draft, details: Details) -> dict[str, str]:
    """Add details to a draft, and return those that could not be read.

    An unreadable phrase clears its value: the guest meant to change it, so it is asked for.
    """
    before, unread = replace(draft, times=readings(desk, draft)), {}
    if details.figure:
        details = replace(details, **{_meant_by(desk, draft, details): details.figure})
    if details.day:
        draft.days = read_days(desk, details.day, _only(draft.days))
    if details.time:
        current = _only(readings(desk, draft))
        now = local(desk.house, desk.now).time()
        draft.times = phrases.times(details.time, current=current, now=now)
    if details.party:
        party = phrases.party(details.party, current=draft.party)
        draft.party = party if party and 0 < party <= MAX_PARTY else None
    for key, value in ("day", draft.days), ("time", draft.times), ("party", draft.party):
        if getattr(details, key) and not value:
            unread[key] = getattr(details, key)
    draft.name = " ".join(details.name.split())[:MAX_NAME] or draft.name
    if sum(map(str.isdigit, details.phone)) >= 5 and len(details.phone) <= MAX_PHONE:
        draft.phone = details.phone.strip()
    elif details.phone:
        unread["phone"] = details.phone
    areas = {area.casefold(): area for area in desk.house.areas}
    draft.area = areas.get(details.area.casefold(), draft.area)
    wish = details.area if details.area.casefold() not in areas else ""
    draft.notes = with_note(with_note(draft.notes, details.notes), wish)
    if replace(draft, times=readings(desk, draft)) != before:
        draft.proposal = ""
    return unread


def _meant_by(desk: Desk, draft: Draft, details: Details) -> str:
    """Whether "make it 8" is the time or the party: what is missing, else the smaller change."""
    day, now_at = _only(draft.days), _only(readings(desk, draft))
    size, hours = phrases.party(details.figure), phrases.times(details.figure)
    if details.time or details.party:
        return "party" if details.time else "time"
    if not (size and draft.party and draft.times):
        return "time" if draft.party else "party"
    served = (
        {local(desk.house, s.starts).time() for s in seatings(desk.house, day)} if day else hours
    )
    shifts = [
        abs(at.hour - was.hour + (at.minute - was.minute) / 60)
        for at in hours
        for was in ([now_at] if now_at else draft.times)
        if at in served and at != was
    ]
    if size == draft.party or now_at in hours:
        return "time" if size == draft.party else "party"
    return "time" if shifts and min(shifts) < abs(size - draft.party) else "party"


def went_unread(draft: Draft | None, request: Request) -> bool:
    """Whether the guest gave a day, a time or a party that left the draft without one."""
    if not (draft and isinstance(request, Details)) or draft.pending:
        return False
    pairs = (request.day, draft.days), (request.time, draft.times), (request.party, draft.party)
    return any(phrase and not value for phrase, value in pairs)


def with_note(notes: str, note: str) -> str:
    note = note.strip()
    return notes if note.casefold() in notes.casefold() else "; ".join(filter(None, [notes, note]))


def read_days(desk: Desk, phrase: str, current: date | None = None) -> list[date]:
    return phrases.days(phrase, desk.voice.today, day_first=desk.voice.day_first, current=current)


def readings(desk: Desk, draft: Draft) -> list[time]:
    """A bare hour is the reading within seating hours or, failing that, the nearest to them."""
    day = _only(draft.days)
    return in_hours(desk, day, draft.times) if day else draft.times


def in_hours(desk: Desk, day: date, times: list[time]) -> list[time]:
    served = seatings(desk.house, day) if len(times) > 1 else []
    moments = {at: moment for at in times if (moment := moment_on(desk.house, day, at))}
    if not (served and moments):
        return times

    def outside(at: time) -> timedelta:
        moment = moments[at]
        before = {seating.shift.name for seating in served if seating.starts <= moment}
        after = {seating.shift.name for seating in served if seating.starts >= moment}
        return timedelta() if before & after else min(abs(s.starts - moment) for s in served)

    inside = [at for at in moments if not outside(at)]
    return [at for at in inside if moments[at] >= desk.now] or inside or [min(moments, key=outside)]


def still_tonight(desk: Desk, day: date, at: time) -> date:
    """At ten past midnight, "tonight at half past twelve" is the service that is still running."""
    if day == desk.voice.today and service_day(desk.house, desk.now) == day - DAY:
        moment = moment_on(desk.house, day - DAY, at)
        if moment and moment >= desk.now:
            return day - DAY
    return day


def matching(desk: Desk, which: str, bookings: list[Booking]) -> list[Booking]:
    """The bookings that some words could mean. Words that name none of them leave them all."""
    words = _words(which)
    if coded := [booking for booking in bookings if booking.code.casefold() in words]:
        return coded
    found = [b for b in bookings if set(b.name.casefold().split()) & set(words)] or bookings
    for phrase in _spans(desk, words):
        found = [booking for booking in found if _describes(desk, phrase, booking)]
    if len(found) > 1 and (FIRST | LAST | {"second"}) & set(words):
        return [found[0 if FIRST & set(words) else 1 if "second" in words else -1]]
    return found


def names_one(desk: Desk, which: str, bookings: list[Booking]) -> bool:
    """Whether some words point at an existing booking, rather than merely at "it"."""
    words = _words(which)
    coded = any(booking.code.casefold() in words for booking in bookings)
    return coded or (any(_spans(desk, words)) and bool(matching(desk, which, bookings)))


def _words(which: str) -> list[str]:
    return re.findall(r"[\w:/.-]*\w", re.sub(r"['’]s\b", "", which.casefold()))[:30]


def _spans(desk: Desk, words: list[str]) -> Iterator[str]:
    """The longest runs of words that read as a day, a month or a time."""
    start = 0
    while start < len(words):
        for end in range(min(start + 5, len(words)), start, -1):
            phrase = " ".join(words[start:end])
            if phrase.removeprefix("the ") in {"one", "second", "second one", "first", "first one"}:
                continue
            if _month(phrase) or read_days(desk, phrase) or phrases.times(phrase):
                yield phrase
                start = end - 1
                break
        start += 1


def _describes(desk: Desk, phrase: str, booking: Booking) -> bool:
    wall = local(desk.house, booking.starts)
    days = read_days(desk, phrase)
    bare_weekday = bool(days) and f"{days[0]:%a}".casefold() == phrase.split()[-1][:3]
    return (
        bool({booking.day, wall.date()} & set(days))
        or (bare_weekday and "next" not in phrase and booking.day.weekday() == days[0].weekday())
        or wall.time() in phrases.times(phrase)
        or booking.day.month == _month(phrase)
        or booking.party == phrases.party(phrase)
    )


def _month(phrase: str) -> int | None:
    names = [f"{date(2000, month, 1):%B}".casefold() for month in range(1, 13)]
    return next((n for n, name in enumerate(names, 1) if phrase in (name, name[:3])), None)


def _only(values: list[T]) -> T | None:
    return values[0] if len(values) == 1 else None
