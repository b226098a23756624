"""Finding the booking that a guest means by "friday", "the 6:15" or a code."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot import parsing
from bot.domain.booking import Booking
from bot.domain.hours import local
from bot.domain.table_request import TableRequest
from bot.parsing.calendar import month_number
from bot.services.guests.drafting import read_days
from bot.services.unit_of_work import UnitOfWork

Meal = TypeVar("Meal", Booking, TableRequest)

FIRST, LAST = {"first", "earlier", "sooner", "earliest"}, {"last", "later", "latest"}
MEALS = {"breakfast": range(5, 11), "lunch": range(11, 16), "dinner": range(16, 24)}
CODE_LIKE = re.compile(r"[a-z](?=.*\d)[a-z\d]{5}")


def matching(uow: UnitOfWork, which: str, bookings: Sequence[Meal]) -> list[Meal]:
    """The bookings that some words could mean. Words that name none of them leave them all."""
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
    pointed = any(_spans(uow, words)) or words == ["my", "booking"]
    return coded or (pointed and bool(matching(uow, which, bookings)))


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
    days = read_days(uow, phrase)
    bare_weekday = bool(days) and f"{days[0]:%a}".casefold() == phrase.split()[-1][:3]
    return (
        bool({booking.day, wall.date()} & set(days))
        or (bare_weekday and "next" not in phrase and booking.day.weekday() == days[0].weekday())
        or wall.time() in parsing.times(phrase)
        or booking.day.month == month_number(phrase)
        or booking.party == parsing.party(phrase)
    )
