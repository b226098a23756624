"""Days by the calendar: "3/19", "the 3rd of May", "the last Friday in June", "Easter 2028"."""

from collections.abc import Callable
from datetime import date

from bot.parsing.calendar import (
    MONTHS,
    WEEKDAYS,
    YEARS,
    days_in,
    full_year,
    month_and_day,
    real,
    weekdays_in,
)
from bot.parsing.day_rules.outlook import DAY, Outlook, Rules, in_month
from bot.parsing.holidays import names

rule = Rules()

_STEPS = {"last": -1, "this": 0, "next": 1}


def _yearly(now: Outlook, year: str | None, days_of: Callable[[int], list[date]]) -> list[date]:
    """In the year given or, with none, the next occurrence of each reading."""
    this = now.today.year
    if year:
        number = full_year(year) if year.isdigit() else this + _STEPS[year.split()[0]]
        return days_of(number) if number in YEARS else []
    if now.since.year not in YEARS[:-1]:
        return []
    days = days_of(now.since.year)
    ahead = [day for day in days if day >= now.since]
    if ahead and ahead == days:
        return ahead
    return (ahead + days_of(now.since.year + 1))[: len(days) or None]


def _dated(now: Outlook, year: str | None, month: int, day: int) -> list[date]:
    return _yearly(now, year, lambda number: real(number, month, day))


@rule("HOLIDAY(?: day)?YEAR")
def _holiday(now: Outlook, letter: str, year: str | None) -> list[date]:
    place = ord(letter) - ord("a")
    if place >= len(now.holidays):
        return []
    return _yearly(now, year, lambda n: names.dates(now.holidays[place], now.country, n))


@rule(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)", r"(20\d\d)(\d\d)(\d\d)")
def _iso(_: Outlook, year: str, month: str, day: str) -> list[date]:
    return real(int(year), int(month), int(day))


@rule(
    r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d\d|\d{4}))?",
    r"(\d\d?)[-/. ](\d\d?) (20\d\d|(?:this|next) year)",
)
def _numeric(now: Outlook, first: str, second: str, year: str | None) -> list[date]:
    month, day = month_and_day(first, second, "dmy" if now.day_first else "mdy")
    return _dated(now, year, month, day) if month <= 12 else _dated(now, year, day, month)


@rule("(?:in )?MONTH (?:NTH)YEAR", r"MONTH (\d\d?)[-/.](\d{4})")
def _month_day(now: Outlook, month: str, day: str, year: str | None) -> list[date]:
    return _dated(now, year, MONTHS.index(month) + 1, int(day))


@rule("NTH (?:day )?(?:MONTH)YEAR", r"(\d\d?) th (?:day )?in (?:MONTH)YEAR")
def _day_month(now: Outlook, day: str, month: str, year: str | None) -> list[date]:
    return _month_day(now, month, day, year)


@rule(r"(?:in )?MONTH (\d{4}|next year) (\d\d?) th")
def _month_year_day(now: Outlook, month: str, year: str, day: str) -> list[date]:
    return _month_day(now, month, day, year)


@rule(r"(?:in )?(\d{4}|(?:this|next|last) year) (.*(?:MONTH|HOLIDAY).*)")
def _year_first(now: Outlook, year: str, rest: str, *_: str) -> list[date]:
    return now.read(f"{rest} {year}")


@rule("(this|coming|next|last) (HOLIDAY|MONTH NTH)")
def _which_year(now: Outlook, which: str, rest: str, *_: str) -> list[date]:
    """Like "next Friday", "next Easter" is in doubt while this year's is still to come."""
    if which == "last":
        past = [day for day in now.read(f"{rest} this year") if day < now.today]
        return past or now.read(f"{rest} last year")
    return now.read(rest) + (now.read(f"{rest} next year") if which == "next" else [])


@rule("NTH (this|coming|next|last) MONTH")
def _day_which_month(now: Outlook, day: str, which: str, month: str) -> list[date]:
    return _which_year(now, which, f"{month} {day}")


@rule("MONTH")
def _other_month(now: Outlook, month: str) -> list[date]:
    return _month_day(now, month, str(now.current.day), None) if now.current else []


def _placed(year: int, month: int, place: str, kind: str) -> list[date]:
    """The first, last or "2 last" day, weekday or weekend of a month."""
    weekday = "saturday" if kind == "weekend" else kind
    days = weekdays_in(year, month, weekday) if weekday in WEEKDAYS else days_in(year, month)
    if kind == "workday":
        days = [day for day in days if day.weekday() < 5]
    nth = int(place[0]) if place[0].isdigit() else 1
    found = (days[::-1] if place.endswith("last") else days)[nth - 1 : nth]
    return found + [day + DAY for day in found if kind == "weekend"]


_PLACED = rf"((?:[2-4] th )?last|[1-5] th) ({'|'.join(WEEKDAYS)}|weekend)"
_PLACED_DAY = "((?:[2-4] th )?last|[1-5] th) (day|workday)"


@rule(*(f"{placed} (?:in )?(?:this )?(?:MONTH)YEAR" for placed in (_PLACED, _PLACED_DAY)))
def _in_named_month(
    now: Outlook, place: str, kind: str, month: str, year: str | None
) -> list[date]:
    found = _yearly(now, year, lambda n: _placed(n, MONTHS.index(month) + 1, place, kind))
    # The coming June has no fifth Friday: the one after it was not meant.
    return found if year or not found or found[0] < now.since + 372 * DAY else []


@rule(f"(?:in )?MONTH {_PLACED}")
def _month_first(now: Outlook, month: str, place: str, kind: str) -> list[date]:
    # "May 1st Saturday" is as likely a date and its weekday.
    dated = _month_day(now, month, place[0], None) if place[0].isdigit() else []
    agreed = [day for day in dated if WEEKDAYS[day.weekday()] == kind]
    return agreed or dated + _in_named_month(now, place, kind, month, None)


@rule(*(f"{placed} (?:in )?(?:(this|next|last) )?month" for placed in (_PLACED, _PLACED_DAY)))
def _in_near_month(now: Outlook, place: str, kind: str, which: str | None) -> list[date]:
    """A month that is not named is this one, until that day of it has gone."""
    for step in [_STEPS[which]] if which else [0, 1]:
        for first in in_month(now.today, step, 1):
            found = _placed(first.year, first.month, place, kind)
            if which or not found or found[-1] >= now.today:
                return found
    return []


@rule("([1-5]) th WEEKDAY")
def _nth_weekday(now: Outlook, nth: str, weekday: str) -> list[date]:
    """Either the month's second Friday, or Friday the 2nd."""
    dated = [day for day in _nth(now, nth) if WEEKDAYS[day.weekday()] == weekday]
    return dated + _in_near_month(now, nth, weekday, None)


@rule("end (?:(this|next) )?month")
def _month_end(now: Outlook, which: str | None) -> list[date]:
    return _in_near_month(now, "last", "day", which)


@rule("NTH (?:day )?(this|next|last) month", r"(\d\d?) th in (this|next|last) month")
def _of_month(now: Outlook, day: str, which: str) -> list[date]:
    return in_month(now.today, _STEPS[which], int(day))


@rule(r"(this|next|last) month (\d\d?) th")
def _near_month_first(now: Outlook, which: str, day: str) -> list[date]:
    return _of_month(now, day, which)


@rule("NTH", r"(\d\d?) th (?:day|(?:day )?month)")
def _nth(now: Outlook, day: str) -> list[date]:
    ahead = [d for n in range(14) for d in in_month(now.since, n, int(day)) if d >= now.since]
    if (current := now.current) and current.replace(day=1) > now.today:
        ahead.sort(key=lambda d: abs(d - current))  # an April booking, moved to "the 20th"
    return ahead[:1]
