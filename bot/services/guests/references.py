"""Finding the booking that a guest means by "friday", "the 6:15" or a code."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import TypeVar

from bot import parsing
from bot.domain.booking import Booking
from bot.domain.dialogue_state import Draft
from bot.domain.hours import local
from bot.domain.table_request import TableRequest
from bot.parsing.calendar import month_number
from bot.services.guests.drafting import read_days
from bot.services.unit_of_work import UnitOfWork

T = TypeVar("T")
Meal = TypeVar("Meal", Booking, TableRequest)

FIRST, LAST = {"first", "earlier", "sooner", "earliest"}, {"last", "later", "latest"}
MEALS = {"breakfast": range(5, 11), "lunch": range(11, 16), "dinner": range(16, 24)}
EVERY = {"both", "all", "everything", "each"}
ORDINALS = "first", "second", "third", "fourth", "fifth"
CODE_LIKE = re.compile(r"[a-z](?=.*\d)[a-z\d]{5}")
OTHER_THAN = re.compile(r"(?i)\bother\s+than\b")


def matching(uow: UnitOfWork, which: str, bookings: Sequence[Meal]) -> list[Meal]:
    """The bookings that some words could mean. Words that name none of them leave them all."""
    if excepts(which):
        rest = _rest(which, bookings, lambda kept: matching(uow, kept, bookings))
        return matching(uow, OTHER_THAN.split(which)[0], rest)
    words = _words(which)
    if coded := [booking for booking in bookings if booking.code.casefold() in words]:
        return coded
    if any(CODE_LIKE.fullmatch(word) and not any(_spans(uow, [word])) for word in words):
        return []
    found = [b for b in bookings if set(b.name.casefold().split()) & set(words)] or list(bookings)
    for meal in MEALS.keys() & words:
        found = [b for b in found if local(uow.house, b.starts).hour in MEALS[meal]] or found
    for phrase in _spans(uow, words):
        found = [booking for booking in found if _describes(uow, phrase, booking)]
    if len(found) > 1 and (FIRST | LAST | {"second"}) & set(words):
        return [found[0 if FIRST & set(words) else 1 if "second" in words else -1]]
    return found


def names_one(uow: UnitOfWork, which: str, bookings: Sequence[Meal]) -> bool:
    """Whether some words point at an existing booking, rather than merely at "it"."""
    words = _words(which)
    coded = any(booking.code.casefold() in words for booking in bookings)
    pointed = any(_spans(uow, words)) or words == ["my", "booking"] or means_other(which)
    return coded or (pointed and bool(matching(uow, which, bookings)))


def is_specific(uow: UnitOfWork, which: str) -> bool:
    """Whether some words give a day, a time, a meal, a place or a code, be it nobody's."""
    words = _words(which)
    listed = any(word in MEALS or word in ORDINALS or CODE_LIKE.fullmatch(word) for word in words)
    return listed or any(_spans(uow, words))


def means_all(which: str) -> bool:
    return not EVERY.isdisjoint(_words(which))


def means_other(which: str) -> bool:
    return "other" in (words := _words(which)) and "than" not in words


def excepts(which: str) -> bool:
    """Whether some words name what is to be left alone: "all other than saturday"."""
    return bool(OTHER_THAN.search(which))


def _rest(which: str, things: Sequence[T], named_by: Callable[[str], list[T]]) -> list[T]:
    """All but what follows "other than". If any part of that names nothing, there is no rest."""
    parts = re.split(r"(?i)[,&]|\b(?:and|or)\b", " and ".join(OTHER_THAN.split(which)[1:]))
    kept = [named_by(part) for part in parts if _words(part)]
    if not (kept and all(kept)):
        return []
    return [thing for thing in things if not any(thing in named for named in kept)]


def among(uow: UnitOfWork, which: str, requests: Sequence[Draft]) -> list[Draft]:
    """The drafts that some words name: by day, time or code, by place in the summary, or all."""
    if excepts(which):
        return _rest(which, requests, lambda kept: among(uow, kept, requests))
    words = _words(which)
    if means_all(which):
        return list(requests)
    for n, request in enumerate(requests):
        places = {str(n + 1), *ORDINALS[n : n + 1], "last" if n == len(requests) - 1 else ""}
        if [word for word in words if word not in ("the", "one")] in [[p] for p in places]:
            return [request]
    found = [request for request in requests if request.code.casefold() in words]
    for meal in MEALS.keys() & words:
        found = [r for r in found or requests if any(at.hour in MEALS[meal] for at in r.times)]
    for phrase in _spans(uow, words):
        at = set(parsing.times(phrase))
        found = [r for r in found or requests if is_on(uow, phrase, r.days) or at & set(r.times)]
        if not found:
            break
    return found


def is_on(uow: UnitOfWork, phrase: str, days: Sequence[date]) -> bool:
    """Whether a phrase names one of these days. A bare weekday names any week's."""
    named = read_days(uow, phrase) if phrase else []
    if not named:
        return False
    bare = f"{named[0]:%a}".casefold() == phrase.casefold().split()[-1][:3] and "next" not in phrase
    return any(day in named or (bare and day.weekday() == named[0].weekday()) for day in days)


def _words(which: str) -> list[str]:
    return re.findall(r"[\w:/.-]*\w", re.sub(r"['’]s\b", "", which.casefold()))[:30]


def _spans(uow: UnitOfWork, words: list[str]) -> Iterator[str]:
    """The longest runs of words that read as a day, a month or a time."""
    start = 0
    while start < len(words):
        for end in range(min(start + 5, len(words)), start, -1):
            phrase = " ".join(words[start:end])
            if phrase.removeprefix("the ") in {"one", "second", "second one", "first", "first one"}:
                continue
            if month_number(phrase) or read_days(uow, phrase) or parsing.times(phrase):
                yield phrase
                start = end - 1
                break
        start += 1


def _describes(uow: UnitOfWork, phrase: str, booking: Booking | TableRequest) -> bool:
    wall = local(uow.house, booking.starts)
    return (
        is_on(uow, phrase, [booking.day])
        or wall.date() in read_days(uow, phrase)
        or wall.time() in parsing.times(phrase)
        or booking.day.month == month_number(phrase)
        or booking.party == parsing.party(phrase)
    )
