"""Dates as sheets spell them. A cell may read two ways, and the whole file decides which."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache

from babel import Locale

from bot.parsing.calendar import (
    ABBREVIATIONS,
    MONTHS,
    ORDERS,
    WEEKDAYS,
    YEARS,
    Order,
    full_year,
    month_and_day,
    real,
)
from bot.parsing.spelling import folded

Readings = dict[Order, date]
LONGEST = 80  # characters in a date with its time
SERIAL_ZERO = date(1899, 12, 30)  # a spreadsheet counts days from here
CLOCK = re.compile(r"(?:T|,?\s+(?:at\s+)?)(\d{1,2}(?::\d\d|(?:\.\d\d)?\s*[ap]\.?m).*)$", re.I)


def split_time(cell: str) -> tuple[str, str]:
    """The date in a cell, and the time that follows it, if any."""
    if serial := re.fullmatch(r"(\d{5})[.,](\d+)", cell):
        return serial[1], f"0.{serial[2]}000" if serial[2].strip("0") else ""
    if len(cell) <= LONGEST and (clock := CLOCK.search(cell)):
        return cell[: clock.start()], clock[1]
    return cell, ""


def readings(text: str, locale: str) -> Readings:
    """The date under each order in which the text is one. A weekday must agree with it."""
    if len(text) > LONGEST:
        return {}
    words = re.findall(r"\d{1,9}|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", folded(text)))
    numbers = [word for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal() and word not in ("of", "the", "de")]
    months, weekdays = _names(locale)
    month = None
    if len(numbers) == 2 and (named := [name for name in names if name in months]):
        month = months[named[-1]]
        names.remove(named[-1])
    found = {}
    for order in ORDERS:
        for day in _date(numbers, month, order):
            if all(weekdays.get(name) == day.weekday() for name in names):
                found[order] = day
    return found


def is_yearless(text: str, locale: str) -> bool:
    """Such as "12 March" or "Fri 19/3"."""
    words = folded(text[:LONGEST]).split()
    days = [word for word in words if re.fullmatch(r"\d\d?(?:st|nd|rd|th)?", word)]
    named = len(days) == 1 and not _names(locale)[0].keys().isdisjoint(words)
    return (named or (len(days) == 2 and "/" in text)) and not re.search(r"\d{4}", text)


def moment_in(text: str) -> datetime | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo and moment.year in YEARS:
            return moment
    return None


def shown_by(dates: Iterable[tuple[str, Readings]]) -> dict[Order, str]:
    """Each order that some date can only be read in, with the first such date."""
    shown: dict[Order, str] = {}
    for text, found in dates:
        if len(found) == 1:
            shown.setdefault(next(iter(found)), text)
    return shown


def _date(numbers: list[str], month: int | None, order: Order) -> list[date]:
    match numbers:
        case [year, day] if month and len(year) == 4:
            return real(int(year), month, int(day))
        case [day, year] if month:
            return real(full_year(year), month, int(day))
        case [year, first, second] if len(year) == 4:
            return real(int(year), int(first), int(second))
        case [first, second, year]:
            return real(full_year(year), *month_and_day(first, second, order))
        case [serial] if len(serial) == 5:
            return real(*(SERIAL_ZERO + timedelta(days=int(serial))).timetuple()[:3])
        case [packed] if len(packed) == 8:
            return real(int(packed[:4]), int(packed[4:6]), int(packed[6:]))
    return []


@cache
def _names(locale: str) -> tuple[dict[str, int], dict[str, int]]:
    """Months and weekdays, in English and in the venue's language."""
    short = ABBREVIATIONS.items()
    months = {word: MONTHS.index(name) + 1 for word, name in short if name in MONTHS}
    weekdays = {word: WEEKDAYS.index(name) for word, name in short if name in WEEKDAYS}
    for language in Locale.parse(locale.replace("-", "_")), Locale("en"):
        for width in "wide", "abbreviated":
            months |= {folded(name): n for n, name in language.months["format"][width].items()}
            weekdays |= {folded(name): n for n, name in language.days["format"][width].items()}
    return months, weekdays
