"""Runs of days, and days gone by, as staff type them: "24-26 dec", "last month", "since friday"."""

import re
from datetime import date

from bot.parsing.calendar import MONTHS, WEEKDAYS, month_number
from bot.parsing.day_phrases import days
from bot.parsing.day_rules.outlook import DAY
from bot.parsing.spelling import plain

UNTIL = r"\s+(?:to|until|till|through|[-–])\s+|\s*(?:\.\.|–)\s*"
WHOLE = re.compile(r"(?i)(?:this|next) (?:week|month)")
FILLER = {"the", "for", "in"}
UNITS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 91, "year": 365}


def spelt_out(phrase: str) -> str:
    """Both "24-26 dec" and "fri-sun" as two days with "to" between them."""

    def dated(found: re.Match[str]) -> str:
        first, last, month = found.groups()
        one_month = plain(month) in MONTHS and int(first) < int(last)
        return f"{first} {month} to {last} {month}" if one_month else found[0]

    def named(found: re.Match[str]) -> str:
        weekdays = all(plain(end) in WEEKDAYS for end in found.groups())
        return " to ".join(found.groups()) if weekdays else found[0]

    day = r"(\d\d?)(?:st|nd|rd|th)?"
    phrase = re.sub(rf"(?<!\S){day} ?(?:[-–]|to) ?{day} (\w+)", dated, phrase)
    return re.sub(r"\b(\w+)[-–](\w+)", named, phrase)


def whole(phrase: str, today: date) -> tuple[date, date] | None:
    """A week, month or year of the calendar."""
    steps = {"last": -1, "this": 0, "next": 1}
    match plain(phrase, FILLER).split():
        case [which, "week"] if which in steps:
            monday = today + (7 * steps[which] - today.weekday()) * DAY
            return monday, monday + 6 * DAY
        case [which, "month"] if which in steps:
            return _months(today.year, today.month + steps[which], 1)
        case [which, "year"] if which in steps:
            return _months(today.year + steps[which], 1, 12)
        case [month] if number := month_number(month):
            return _months(today.year - (number > today.month), number, 1)
        case [month, year] if (number := month_number(month)) and re.fullmatch(r"20\d\d", year):
            return _months(int(year), number, 1)
        case [year] if re.fullmatch(r"20\d\d", year):
            return _months(int(year), 1, 12)
    return None


def length(phrase: str) -> int | None:
    """So many days: ahead for "next 2 weeks", and otherwise back, which is negative."""
    pattern = rf"(last |past |next )?(\d+ )?({'|'.join(UNITS)})s?"
    if not (found := re.fullmatch(pattern, plain(phrase, FILLER))):
        return None
    return int(found[2] or 1) * UNITS[found[3]] * (1 if found[1] == "next " else -1)


def ends(phrase: str) -> list[str]:
    """The phrases for the first day and, unless there is only one, the last."""
    return re.split(UNTIL, spelt_out(phrase), maxsplit=1)


def joined(phrase: str) -> str:
    """A report takes two ISO dates side by side for its ends."""
    return re.sub(r"(?<=-\d\d)\s+(?=\d{4}-)", " to ", phrase)


def since(phrase: str) -> str:
    """The day in "since friday", if it is such a phrase."""
    found = re.match(r"(?i)(?:since|from)\s+", phrase)
    return phrase[found.end() :] if found else ""


def is_from_today(phrase: str) -> bool:
    """Both "to Sunday" and "to 5 January" count from the first day; "to tomorrow" doesn't."""
    return bool(re.search("today|tonight|tomorrow|yesterday|now|this|next|last|ago", plain(phrase)))


def latest(phrase: str, today: date) -> list[date] | None:
    """A bare weekday or day of the month, as its latest occurrence. None for any other phrase."""
    spelt = plain(phrase, {"the"})
    if spelt in WEEKDAYS:
        return [today - (today.weekday() - WEEKDAYS.index(spelt)) % 7 * DAY]
    if nth := re.fullmatch(r"(\d+) th", spelt):
        return [day for n in range(62) if (day := today - n * DAY).day == int(nth[1])][:1]
    return [] if spelt.isdecimal() else None  # "30" may be so many days, or the 30th


def recent(phrase: str, today: date, back: int, *, day_first: bool, country: str) -> list[date]:
    """A date with no year, as its first occurrence since so many days back."""
    starts = today, today - back * DAY
    ahead, behind = (days(phrase, day, day_first=day_first, country=country) for day in starts)
    dated = len(behind) == 1 and any(f"{day:%d%m}" == f"{behind[0]:%d%m}" for day in ahead)
    return behind if dated and "year" not in phrase else []


def _months(year: int, month: int, length: int) -> tuple[date, date]:
    first, after = (date(year + n // 12, n % 12 + 1, 1) for n in (month - 1, month - 1 + length))
    return first, after - DAY
