"""What a rule is, and what it reads a phrase against."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.parsing.calendar import MONTHS, WEEKDAYS, real

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)

_LENGTH = r"\d{1,3} (?:more )?(?:day|week|month|year)"
_PARTS = {
    "WEEKDAY": f"({'|'.join(WEEKDAYS)})",
    "MONTH": f"({'|'.join(MONTHS)})",
    "NTH": r"(\d\d?)(?: th)?",
    "YEAR": r"(?: (?:in )?(\d{4}|(?:this|next|last) year))?",
    "SPAN": rf"({_LENGTH}(?: (?:and )?{_LENGTH}){{0,2}})",
    "HOLIDAY": "holiday([a-z])",  # its letter is its place in `Outlook.holidays`
}

Rule = Callable[..., list[date]]


def pattern(shorthand: str) -> re.Pattern[str]:
    return re.compile(re.sub("[A-Z]{3,}", lambda part: _PARTS[part[0]], shorthand))


class Rules(list[tuple[re.Pattern[str], Rule]]):
    def __call__(self, *patterns: str) -> Callable[[Rule], Rule]:
        """Add a rule, which is given the outlook and its pattern's groups."""

        def add(rule: Rule) -> Rule:
            self.extend((pattern(shorthand), rule) for shorthand in patterns)
            return rule

        return add


@dataclass(frozen=True)
class Outlook:
    rules: Sequence[tuple[re.Pattern[str], Rule]]
    today: date
    since: date  # a date with no year is its first occurrence from this day on
    day_first: bool
    current: date | None
    country: str
    holidays: Sequence[str]  # those that the phrase names

    def read(self, text: str) -> list[date]:
        for shape, rule in self.rules:
            if found := shape.fullmatch(text):
                return rule(self, *found.groups())
        return []

    def around(self, anchor: str, move: Callable[[date], list[date]]) -> list[date]:
        """Days counted from another. On 27 December, "the Friday after Christmas" is this week."""
        if anchor in MONTHS or not re.search("[a-z/.-]", anchor):
            return []  # neither "April" nor "7" is a day to count from
        lately = replace(self, since=self.today - WEEK).read(anchor)
        found = [day for start in lately for day in move(start)]
        if not found or min(found) >= self.today or min(lately) >= self.today:
            return found
        return [day for start in self.read(anchor) for day in move(start)]


def in_month(start: date, months_on: int, day: int) -> list[date]:
    years, month = divmod(start.month - 1 + months_on, 12)
    return real(start.year + years, month + 1, day)


def on_or_after(start: date, weekday: str) -> date:
    return start + (WEEKDAYS.index(weekday) - start.weekday()) % 7 * DAY


def in_week(day: date, weekday: str) -> date:
    return on_or_after(day - day.weekday() * DAY, weekday)
