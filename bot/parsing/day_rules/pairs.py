"""One day said twice: "Friday the 12th", "Christmas Eve, Dec 24". Either could be the slip."""

import re
from dataclasses import replace
from datetime import date

from bot.parsing.calendar import WEEKDAYS
from bot.parsing.day_rules.outlook import DAY, Outlook, Rules, on_or_after

rule = Rules()


@rule("(?:(?:this|next|coming) )?WEEKDAY (.+)")
def _checked(now: Outlook, weekday: str, rest: str) -> list[date]:
    if any(name in rest for name in WEEKDAYS):
        return []
    dated = now.read(rest)
    if agreed := [day for day in dated if WEEKDAYS[day.weekday()] == weekday]:
        return agreed
    return dated + [on_or_after(max(day - 3 * DAY, now.today), weekday) for day in dated]


@rule(r"(.*[a-z/].*) (?:this|next|coming) WEEKDAY", "(.+) WEEKDAY")
def _checked_after(now: Outlook, rest: str, weekday: str) -> list[date]:
    return _checked(now, weekday, rest)


@rule("(today|tomorrow|day after tomorrow|holiday[a-z]|(?:this|next) week(?:end)?) (.+)")
def _restated(now: Outlook, name: str, rest: str) -> list[date]:
    if not re.search("[a-z/]", rest) or re.search("today|tomorrow|week", rest):
        return []  # "tomorrow 7" gives an hour, not a date
    if name.endswith("week"):
        named = [day for weekday in WEEKDAYS for day in now.read(f"{name} {weekday}")]
        return [day for day in now.read(rest) if day in named]
    if not (named := now.read(name)):
        return []
    agreed = [
        day for day in replace(now, since=min(named), current=None).read(rest) if day in named
    ]
    dated = agreed or now.read(rest)
    return agreed or (dated and dated + named)


@rule("(.+) (today|tomorrow|holiday[a-z]|(?:this|next) week(?:end)?)")
def _restated_after(now: Outlook, rest: str, name: str) -> list[date]:
    return _restated(now, name, rest)
