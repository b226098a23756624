"""Days and periods as staff type them. Unlike a guest, they often mean the past."""

import re
from datetime import date

from bot import parsing
from bot.commands.command import Mistyped
from bot.commands.host import repeats
from bot.domain.figures import MAX_DAYS
from bot.domain.hours import DAY, service_day
from bot.parsing.spelling import MONTHS, WEEKDAYS, plain
from bot.services.guests.drafting import read_days
from bot.services.unit_of_work import UnitOfWork
from bot.wording import usage_text

UNTIL = r"\s+(?:to|until|till|through|[-–])\s+|\s*(?:\.\.|–)\s*"
WHOLE = re.compile(r"(?i)(?:this|next) (?:week|month)")
UNITS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 91, "year": 365}


def running(uow: UnitOfWork) -> date:
    """At half past midnight, that is still yesterday's service."""
    return service_day(uow.house, uow.now)


def coming(uow: UnitOfWork, phrase: str, current: date | None = None) -> list[date]:
    if not phrase or plain(phrase) == "tonight":
        return [running(uow)]
    return read_days(uow, phrase, current)


def nearest(uow: UnitOfWork, phrase: str) -> list[date]:
    """Like `coming`, but on 9 March "5 March" is four days ago, not next year."""
    return _looking_back(uow, phrase, 182)


def one(uow: UnitOfWork, phrase: str, days: list[date]) -> date:
    if repeats.has_repeat(phrase):
        raise Mistyped(usage_text.NO_REPEATS)
    if len(days) != 1:
        readings = [uow.fmt.day(day) for day in days]
        raise Mistyped(usage_text.either(readings) if days else usage_text.unread("day", phrase))
    return days[0]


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


def days_ahead(uow: UnitOfWork, phrase: str) -> list[date]:
    """A day or a run of days, such as "24 dec to 26 dec"."""
    if WHOLE.fullmatch(phrase):
        first, last = period(uow, phrase)
        first = max(first, running(uow))
    else:
        start, *end = re.split(UNTIL, spelt_out(phrase), maxsplit=1)
        first = one(uow, start, coming(uow, start))
        last = _ending(uow, first, end[0]) if end else first
    return [first + n * DAY for n in range((last - first).days + 1)]


def period(uow: UnitOfWork, phrase: str) -> tuple[date, date]:
    """The first and last day of a report: by default, the four weeks up to today."""
    today, words = running(uow), plain(phrase, {"the", "for", "in"}) if phrase else "4 week"
    if whole := _calendar_period(today, words):
        return whole
    if found := re.fullmatch(rf"(last |past |next )?(\d+ )?({'|'.join(UNITS)})s?", words):
        length = int(found[2] or 1) * UNITS[found[3]]
        if not 0 < length <= MAX_DAYS:
            raise Mistyped(usage_text.PERIOD_LENGTH)
        span = (length - 1) * DAY
        return (today, today + span) if found[1] == "next " else (today - span, today)
    start, *end = re.split(rf"{UNTIL}|(?<=-\d\d)\s+(?=\d{{4}}-)", spelt_out(phrase), maxsplit=1)
    start, since = re.subn(r"(?i)^(since|from)\s+", "", start)
    first = one(uow, start, _gone_by(uow, start))
    return first, _ending(uow, first, end[0] if end else "today") if end or since else first


def _looking_back(uow: UnitOfWork, phrase: str, days: int) -> list[date]:
    """A date with no year is its first occurrence since so many days ago."""
    ahead = coming(uow, phrase)
    behind = parsing.days(phrase, uow.fmt.today - days * DAY, day_first=uow.fmt.day_first)
    dated = len(behind) == 1 and any(f"{day:%d%m}" == f"{behind[0]:%d%m}" for day in ahead)
    return behind if dated and "year" not in phrase else ahead


def _gone_by(uow: UnitOfWork, phrase: str) -> list[date]:
    """A bare weekday, or a date with no year, is its latest occurrence."""
    today, spelt = running(uow), plain(phrase, {"the"})
    if spelt in WEEKDAYS:
        return [today - (today.weekday() - WEEKDAYS.index(spelt)) % 7 * DAY]
    if spelt.isdecimal():
        return []  # "30" may be so many days, or the 30th
    if nth := re.fullmatch(r"(\d+) th", spelt):
        return [day for n in range(62) if (day := today - n * DAY).day == int(nth[1])][:1]
    return _looking_back(uow, phrase, 364)


def _ending(uow: UnitOfWork, first: date, phrase: str) -> date:
    """Both "to Sunday" and "to 5 January" count from the first day; "to tomorrow" doesn't."""
    relative = re.search(r"today|tonight|tomorrow|yesterday|now|this|next|last|ago", plain(phrase))
    onward = parsing.days(phrase, first, day_first=uow.fmt.day_first)
    last = one(uow, phrase, coming(uow, phrase) if relative else onward)
    if not 0 <= (last - first).days < MAX_DAYS:
        raise Mistyped(usage_text.PERIOD_LENGTH)
    return last


def _calendar_period(today: date, words: str) -> tuple[date, date] | None:
    steps = {"last": -1, "this": 0, "next": 1}
    match words.split():
        case [which, "week"] if which in steps:
            monday = today + (7 * steps[which] - today.weekday()) * DAY
            return monday, monday + 6 * DAY
        case [which, "month"] if which in steps:
            return _months(today.year, today.month + steps[which], 1)
        case [which, "year"] if which in steps:
            return _months(today.year + steps[which], 1, 12)
        case [month] if month in MONTHS:
            number = MONTHS.index(month) + 1
            return _months(today.year - (number > today.month), number, 1)
        case [month, year] if month in MONTHS and re.fullmatch(r"20\d\d", year):
            return _months(int(year), MONTHS.index(month) + 1, 1)
        case [year] if re.fullmatch(r"20\d\d", year):
            return _months(int(year), 1, 12)
    return None


def _months(year: int, month: int, length: int) -> tuple[date, date]:
    first, after = (date(year + n // 12, n % 12 + 1, 1) for n in (month - 1, month - 1 + length))
    return first, after - DAY
