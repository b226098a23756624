"""Days counted from another: "in 3 weeks", "a day later", "the Saturday before Christmas"."""

import re
from collections.abc import Container
from datetime import date

from bot.parsing.calendar import WEEKDAYS
from bot.parsing.day_rules.outlook import (
    DAY,
    WEEK,
    Outlook,
    Rules,
    in_month,
    in_week,
    on_or_after,
)
from bot.parsing.holidays import public

rule = Rules()


def _shifted(start: date, span: str, way: int) -> list[date]:
    """None for a month after 31 January."""
    months = days = 0
    for count, unit in re.findall(r"(\d+) (?:more )?(\w+)", span):
        months += int(count) * {"month": 1, "year": 12}.get(unit, 0)
        days += int(count) * {"day": 1, "week": 7}.get(unit, 0)
    return [day + way * days * DAY for day in in_month(start, way * months, start.day)]


def _way(word: str | None) -> int:
    return -1 if word in ("before", "earlier", "sooner", "previous") else 1


@rule("in SPAN(?: time| from now| from today)?", "SPAN (?:from now|time|hence|away)")
def _ahead(now: Outlook, span: str) -> list[date]:
    return _shifted(now.today, span, 1)


@rule("SPAN ago")
def _ago(now: Outlook, span: str) -> list[date]:
    return _shifted(now.today, span, -1)


@rule("(?:today|this time|this day) (next|last) (week|month|year)")
def _today_in(now: Outlook, which: str, unit: str) -> list[date]:
    return _shifted(now.today, f"1 {unit}", 1 if which == "next" else -1)


@rule("(?:next|following) day")
def _next_day(now: Outlook) -> list[date]:
    return [(now.current or now.today) + DAY]


@rule("(?:same day )?(following|previous) (day|week)")
def _adjacent(now: Outlook, which: str, unit: str) -> list[date]:
    return _moved(now, None, unit, which)


@rule("(?:same day )?(?:SPAN|(day|week)) (later|after|earlier|sooner|before)(?: that)?")
def _moved(now: Outlook, span: str | None, unit: str, way: str) -> list[date]:
    return _shifted(now.current, span or f"1 {unit}", _way(way)) if now.current else []


@rule("(today|tomorrow|WEEKDAY) (?:(2) )?week")
def _week_on(now: Outlook, start: str, _: str, weeks: str | None) -> list[date]:
    return [day + int(weeks or 1) * WEEK for day in now.read(start)]


def _worked(start: date, count: int, way: int, off: Container[date]) -> date:
    while count:
        start += way * DAY
        count -= start.weekday() < 5 and start not in off
    return start


def _workdays(now: Outlook, start: date, count: int, way: int) -> list[date]:
    """Two readings if a public holiday falls among them."""
    years = start.year, start.year + way
    off = {day for year in years for day in public.days_off(now.country, year)}
    return [_worked(start, count, way, ()), _worked(start, count, way, off)]


@rule(r"in (\d\d?) workday(?: time| from now)?", r"(\d\d?) workday from now", "next ()workday")
def _workdays_ahead(now: Outlook, count: str) -> list[date]:
    return _workdays(now, now.today, int(count or 1), 1)


@rule(r"(\d\d?) workday (before|after|from) (.+)")
def _workdays_from(now: Outlook, count: str, way: str, anchor: str) -> list[date]:
    return now.around(anchor, lambda day: _workdays(now, day, int(count), _way(way)))


@rule(r"(?:([1-9]) th |(last) )?WEEKDAY (before|after) (.+)")
def _weekday_from(
    now: Outlook, nth: str | None, last: str | None, weekday: str, way: str, anchor: str
) -> list[date]:
    further = (int(nth or 1) - 1) * WEEK
    if way == "before":
        return now.around(anchor, lambda day: [on_or_after(day - WEEK, weekday) - further])
    if last:
        return []
    return now.around(anchor, lambda day: [on_or_after(day + DAY, weekday) + further])


@rule("WEEKDAY (?:in )?week (commencing|containing|before|after) (.+)")
def _in_week_of(now: Outlook, weekday: str, how: str, anchor: str) -> list[date]:
    def place(day: date) -> list[date]:
        if how == "commencing":
            return [on_or_after(day, weekday)]
        shift = {"before": -1, "after": 1}.get(how, 0) * WEEK
        # To some a Sunday opens its week, and to others it ends it.
        days = [day, day + DAY] if day.weekday() == 6 and weekday != "sunday" else [day]
        return [in_week(each + shift, weekday) for each in days]

    return now.around(anchor, place)


@rule("(?:in )?week (commencing|containing) (.+) WEEKDAY")
def _week_of_first(now: Outlook, how: str, anchor: str, weekday: str) -> list[date]:
    return _in_week_of(now, weekday, how, anchor)


@rule("weekend (?:(before|after) )?(.+)", "()(HOLIDAY|MONTH NTH|NTH MONTH) weekend")
def _weekend_of(now: Outlook, way: str | None, anchor: str, *_: str) -> list[date]:
    def place(day: date) -> list[date]:
        # A long weekend runs from Thursday to Tuesday.
        start = {"before": day - 8 * DAY, "after": day + DAY}.get(way or "", day - 3 * DAY)
        saturday = on_or_after(start, WEEKDAYS[5])
        return [saturday, saturday + DAY]

    return now.around(anchor, place)


@rule("(?:in )?(?:SPAN|(day|week)) (before|after|from) (.+)")
def _offset(now: Outlook, span: str | None, unit: str, way: str, anchor: str) -> list[date]:
    return now.around(anchor, lambda day: _shifted(day, span or f"1 {unit}", _way(way)))


@rule(
    r"(?:(\d\d?) )?week ((?:this |next |coming )?WEEKDAY|today|tomorrow|yesterday)",
    r"(\d\d?) week ((?:\w+day )?\d\d? th(?: MONTH)?)",
)
def _weeks_on(now: Outlook, weeks: str | None, start: str, _: str) -> list[date]:
    """As in "a week on Friday"."""
    return [day + int(weeks or 1) * WEEK for day in now.read(start)]
