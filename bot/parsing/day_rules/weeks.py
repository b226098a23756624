"""Days by their place in a week: "tomorrow", "next Friday", "Tuesday the week after next"."""

import re
from datetime import date

from bot.parsing.calendar import WEEKDAYS
from bot.parsing.day_rules.outlook import DAY, WEEK, Outlook, Rules, in_week, on_or_after
from bot.parsing.time_phrases import NOON, minutes

rule = Rules()

_WEEKS_ON = {"last": -1, "this": 0, "coming": 0, "next": 1, "after next": 2, "before last": -2}


@rule("(yesterday|today|tomorrow)")
def _near(now: Outlook, word: str) -> list[date]:
    return [now.today + {"yesterday": -1, "today": 0, "tomorrow": 1}[word] * DAY]


@rule(
    "(?:right )?now",
    r"in (.*(?:hour|minute)(?: and 1 half)?)(?: time| from now)?",
    r"(.*(?:hour|minute)(?: and 1 half)?) from now",
)
def _soon(now: Outlook, length: str = "0") -> list[date]:
    """Without the clock, many hours name a day only if they are whole days."""
    if (hours := re.fullmatch(r"(\d\d?) hour", length)) and int(hours[1]) % 24 == 0:
        return [now.today + int(hours[1]) // 24 * DAY]
    ahead = minutes(length)
    return [now.today] if ahead is not None and ahead <= NOON else []


@rule("(?:(this|coming|next|last) )?WEEKDAY")
def _weekday(now: Outlook, which: str | None, weekday: str) -> list[date]:
    if which == "last":
        return [on_or_after(now.today - WEEK, weekday)]
    if which == "next":
        return [on_or_after(now.today + DAY, weekday), in_week(now.today + WEEK, weekday)]
    return [on_or_after(now.today + DAY * (which == "coming"), weekday)]


@rule("WEEKDAY (coming|next|last)")
def _weekday_first(now: Outlook, weekday: str, which: str) -> list[date]:
    return _weekday(now, which, weekday)


@rule("(?:(this|coming|next) )?weekend", "weekend (after next)")
def _weekend(now: Outlook, which: str | None) -> list[date]:
    week = now.today + WEEK * _WEEKS_ON[which or "this"]
    return [day for name in WEEKDAYS[5:] if (day := in_week(week, name)) >= now.today]


@rule(
    "WEEKDAY (?:in )?(this|next|last|coming) week",
    "WEEKDAY (?:in )?week (after next|before last)(?: week)?",
)
def _of_week(now: Outlook, weekday: str, which: str) -> list[date]:
    weeks = _WEEKS_ON[which]
    return [
        in_week(now.today + weeks * WEEK, weekday) if weeks else on_or_after(now.today, weekday)
    ]


@rule("(this|next|last|coming) week WEEKDAY", "week (after next|before last) WEEKDAY")
def _week_first(now: Outlook, which: str, weekday: str) -> list[date]:
    return _of_week(now, weekday, which)


@rule("WEEKDAY after next", "next next WEEKDAY")
def _after_next(now: Outlook, weekday: str) -> list[date]:
    return [day + WEEK for day in _weekday(now, "next", weekday)]


@rule("WEEKDAY before last")
def _before_last(now: Outlook, weekday: str) -> list[date]:
    return [on_or_after(now.today - 2 * WEEK, weekday)]


@rule("following WEEKDAY", "WEEKDAY after(?: that| this(?: 1)?)?")
def _following(now: Outlook, weekday: str) -> list[date]:
    return [on_or_after((now.current or on_or_after(now.today, weekday)) + DAY, weekday)]


@rule("previous WEEKDAY")
def _previous(now: Outlook, weekday: str) -> list[date]:
    return [on_or_after((now.current or now.today) - WEEK, weekday)]


@rule("WEEKDAY before(?: that)?")
def _preceding(now: Outlook, weekday: str) -> list[date]:
    return _previous(now, weekday) if now.current else []


@rule(
    "WEEKDAY (?:in )?(?:following week|week after(?: that)?|1 week later)", "following week WEEKDAY"
)
def _of_following_week(now: Outlook, weekday: str) -> list[date]:
    return [in_week(now.current + WEEK, weekday)] if now.current else []


@rule("WEEKDAY (?:in )?(?:same|that) week")
def _of_same_week(now: Outlook, weekday: str) -> list[date]:
    return [in_week(now.current, weekday)] if now.current else []


@rule(r"WEEKDAY in (\d\d?) week(?: time)?", r"WEEKDAY (\d\d?) week from (?:now|today)")
def _weeks_on(now: Outlook, weekday: str, weeks: str) -> list[date]:
    """Some count the coming Saturday as the first, and some count from it."""
    then = now.today + int(weeks) * WEEK
    either = on_or_after(then - 6 * DAY, weekday), on_or_after(then, weekday)
    return [day for day in either if day >= now.today]


@rule(r"in (\d\d?) week(?: time)? WEEKDAY", r"(\d\d?) week from (?:now|today) WEEKDAY")
def _weeks_first(now: Outlook, weeks: str, weekday: str) -> list[date]:
    return _weeks_on(now, weekday, weeks)


@rule(r"in ([1-9]\d?) WEEKDAY(?: time)?", r"([1-9]\d?)(?: th)? WEEKDAY from (?:now|today)")
def _counted(now: Outlook, count: str, weekday: str) -> list[date]:
    return [on_or_after(now.today + DAY, weekday) + (int(count) - 1) * WEEK]


@rule(r"([1-9]\d?) WEEKDAY later")
def _counted_on(now: Outlook, count: str, weekday: str) -> list[date]:
    return [on_or_after((now.current or now.today) + DAY, weekday) + (int(count) - 1) * WEEK]


@rule(r"([1-9]\d?) WEEKDAY ago")
def _counted_back(now: Outlook, count: str, weekday: str) -> list[date]:
    return [on_or_after(now.today - int(count) * WEEK, weekday)]


@rule("same day", "that day")
def _same(now: Outlook) -> list[date]:
    return [now.current] if now.current else []


@rule("(?:same day )?next week")
def _next_week(now: Outlook) -> list[date]:
    if not now.current:
        return []
    day = in_week(now.today + WEEK, WEEKDAYS[now.current.weekday()])
    return [day + WEEK if day == now.current else day]


@rule("(?:same day )?week after next")
def _week_after_next(now: Outlook) -> list[date]:
    return _of_week(now, WEEKDAYS[now.current.weekday()], "after next") if now.current else []
