"""Days: "sat", "3/19", "the 3rd of May", "a week on Friday", "a day later"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from bot.parsing.calendar import MONTHS, WEEKDAYS, YEARS, full_year, month_and_day, real
from bot.parsing.spelling import plain, vocabulary

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)

_FILLER = frozenset(vocabulary(", on the of for at by about please date"))
_PART_OF_DAY = r"(?:morning|afternoon|evening|night|lunch(?:time)?|dinner|brunch|breakfast)"
_SYNONYMS = (
    (r"\b(?:christmas|xmas) evening\b", "december 24"),
    (r"\b(?:christmas|xmas)(?: day)?\b", "december 25"),
    (r"\bboxing day\b", "december 26"),
    (r"\bnew years? evening\b|\bnye\b", "december 31"),
    (r"\bnew years? day\b", "january 1"),
    (r"\bvalentines?(?: day)?\b", "february 14"),
    (r"\b(?:th|saint) patricks?(?: day)?\b", "march 17"),  # "st" is read as in "1st"
    (r"\bhalloween\b", "october 31"),
    (r"^day (?=\d)", ""),
    (r"\blast night\b", "yesterday"),
    (rf"\b(?:later )?(?:tonight|today|this {_PART_OF_DAY})\b", "today"),
    (rf"^\d+ in {_PART_OF_DAY}$|^{_PART_OF_DAY} \d+$", ""),  # an hour, not a day of the month
    (rf" (?:in )?{_PART_OF_DAY}\b|^{_PART_OF_DAY} ", ""),
    (r"\b(?:this )?(?:up)?coming\b", "coming"),
    (r"\ban? (?=day|week|month|fortnight|couple|hour|half|minute)", "1 "),
    (r"\b(?:1 )?couple\b", "2"),
    (r"\b(?:1 )?fortnight\b", "2 week"),
)
_PARTS = {
    "WEEKDAY": f"({'|'.join(WEEKDAYS)})",
    "MONTH": f"({'|'.join(MONTHS)})",
    "NTH": r"(\d\d?)(?: th)?",
    "YEAR": r"(?: (\d{4}|this year|next year))?",
    "SPAN": r"(\d{1,3} (?:more )?(?:day|week)(?: and \d day)?)",
}

Rule = Callable[..., list[date]]
_RULES: list[tuple[re.Pattern[str], Rule]] = []


@dataclass(frozen=True)
class _Outlook:
    today: date
    day_first: bool
    current: date | None

    def read(self, text: str) -> list[date]:
        for pattern, rule in _RULES:
            if found := pattern.fullmatch(text):
                return rule(self, *found.groups())
        return []


def days(phrase: str, today: date, *, day_first: bool, current: date | None = None) -> list[date]:
    """The days that a phrase could mean. `current` is the day that it may be changing."""
    text = plain(phrase, _FILLER)
    for pattern, synonym in _SYNONYMS:
        text = re.sub(pattern, synonym, text)
    try:
        found = _Outlook(today, day_first, current).read(text)
    except OverflowError:
        return []
    return sorted(set(found)) if all(day.year in YEARS for day in found) else []


def names_today(phrase: str) -> bool:
    """After midnight, such a phrase may mean the service that is still running."""
    return bool(re.search(r"\b(?:today|tonight|this evening)\b", plain(phrase)))


def _rule(*patterns: str) -> Callable[[Rule], Rule]:
    """Add to the grammar. The first pattern that covers the whole phrase decides."""

    def add(rule: Rule) -> Rule:
        for pattern in patterns:
            expanded = re.sub("[A-Z]{3,}", lambda part: _PARTS[part[0]], pattern)
            _RULES.append((re.compile(expanded), rule))
        return rule

    return add


def _in_month(start: date, months_on: int, day: int) -> list[date]:
    years, month = divmod(start.month - 1 + months_on, 12)
    return real(start.year + years, month + 1, day)


def _dated(now: _Outlook, year: str | None, month: int, day: int) -> list[date]:
    this = now.today.year
    if year:
        named = {"this year": this, "next year": this + 1}.get(year)
        return real(named or full_year(year), month, day)
    return [d for y in (this, this + 1) for d in real(y, month, day) if d >= now.today][:1]


def _from(start: date, weekday: str) -> date:
    return start + (WEEKDAYS.index(weekday) - start.weekday()) % 7 * DAY


def _in_week(day: date, weekday: str) -> date:
    return _from(day - day.weekday() * DAY, weekday)


def _length(span: str) -> timedelta:
    parts = re.findall(r"(\d+) (?:more )?(day|week)", span)
    return sum((int(n) * (DAY if unit == "day" else WEEK) for n, unit in parts), timedelta())


@_rule("(.+?) or (.+)")
def _either(now: _Outlook, first: str, second: str) -> list[date]:
    one, other = now.read(first), now.read(second)
    return one + other if one and other else []


@_rule("(yesterday|today|tomorrow)")
def _near(now: _Outlook, word: str) -> list[date]:
    return [now.today + {"yesterday": -1, "today": 0, "tomorrow": 1}[word] * DAY]


@_rule(r"(?:right )?now", r"in .*(?:hour|minute)(?: and 1 half)?", r".*(?:hour|minute) from now")
def _soon(now: _Outlook) -> list[date]:
    return [now.today]


@_rule("(?:(this|coming|next|last) )?WEEKDAY")
def _weekday(now: _Outlook, which: str | None, weekday: str) -> list[date]:
    if which == "last":
        return [_from(now.today - WEEK, weekday)]
    if which == "next":
        return [_from(now.today + DAY, weekday), _in_week(now.today + WEEK, weekday)]
    return [_from(now.today + DAY * (which == "coming"), weekday)]


@_rule("(?:(this|coming|next) )?weekend")
def _weekend(now: _Outlook, which: str | None) -> list[date]:
    week = now.today + WEEK * (which == "next")
    return [day for name in WEEKDAYS[5:] if (day := _in_week(week, name)) >= now.today]


@_rule("(?=.*WEEKDAY)(?:\\w+day )?(this|next|last|coming) week(?: \\w+day)?")
def _of_week(now: _Outlook, weekday: str, which: str) -> list[date]:
    weeks = {"next": 1, "last": -1}.get(which)
    return [_in_week(now.today + weeks * WEEK, weekday) if weeks else _from(now.today, weekday)]


@_rule("WEEKDAY after next")
def _after_next(now: _Outlook, weekday: str) -> list[date]:
    return [day + WEEK for day in _weekday(now, "next", weekday)]


@_rule("following WEEKDAY", "WEEKDAY after(?: that| this(?: 1)?)?")
def _following(now: _Outlook, weekday: str) -> list[date]:
    return [_from((now.current or _from(now.today, weekday)) + DAY, weekday)]


@_rule("WEEKDAY week")
def _weekday_week(now: _Outlook, weekday: str) -> list[date]:
    return [_from(now.today, weekday) + WEEK]


@_rule("(last|[1-5])(?: th)? WEEKDAY (?:in )?(?:(this|next) month|MONTH)")
def _nth_weekday(now: _Outlook, nth: str, weekday: str, which: str, month: str) -> list[date]:
    ahead = (MONTHS.index(month) + 1 - now.today.month) % 12 if month else int(which == "next")
    whole = [day for n in range(1, 32) for day in _in_month(now.today, ahead, n)]
    found = [day for day in whole if WEEKDAYS[day.weekday()] == weekday]
    return found[-1:] if nth == "last" else found[int(nth) - 1 : int(nth)]


@_rule(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
def _iso(_: _Outlook, year: str, month: str, day: str) -> list[date]:
    return real(int(year), int(month), int(day))


@_rule(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d\d|\d{4}))?")
def _numeric(now: _Outlook, first: str, second: str, year: str | None) -> list[date]:
    month, day = month_and_day(first, second, "dmy" if now.day_first else "mdy")
    return _dated(now, year, month, day) if month <= 12 else _dated(now, year, day, month)


@_rule("MONTH (?:NTH)YEAR")
def _month_day(now: _Outlook, month: str, day: str, year: str | None) -> list[date]:
    return _dated(now, year, MONTHS.index(month) + 1, int(day))


@_rule("NTH (?:day )?(?:MONTH)YEAR")
def _day_month(now: _Outlook, day: str, month: str, year: str | None) -> list[date]:
    return _month_day(now, month, day, year)


@_rule("MONTH")
def _other_month(now: _Outlook, month: str) -> list[date]:
    return _month_day(now, month, str(now.current.day), None) if now.current else []


@_rule("last day (?:this )?(?:month|MONTH)")
def _month_end(now: _Outlook, month: str | None) -> list[date]:
    ahead = (MONTHS.index(month) + 1 - now.today.month) % 12 if month else 0
    return [day - DAY for day in _in_month(now.today, ahead + 1, 1)]


@_rule("NTH (this|next) month")
def _of_month(now: _Outlook, day: str, which: str) -> list[date]:
    return _in_month(now.today, int(which == "next"), int(day))


@_rule("NTH")
def _nth(now: _Outlook, day: str) -> list[date]:
    ahead = [d for n in range(14) for d in _in_month(now.today, n, int(day)) if d >= now.today]
    if (current := now.current) and current.replace(day=1) > now.today:
        ahead.sort(key=lambda d: abs(d - current))  # an April booking, moved to "the 20th"
    return ahead[:1]


@_rule("in SPAN(?: time| from now| from today)?", "SPAN (?:from now|time)")
def _ahead(now: _Outlook, span: str) -> list[date]:
    return [now.today + _length(span)]


@_rule(r"in (\d\d?) month(?: time)?", r"(\d\d?) month from (?:now|today)")
def _months_ahead(now: _Outlook, months: str) -> list[date]:
    return _in_month(now.today, int(months), now.today.day)


@_rule("SPAN ago")
def _ago(now: _Outlook, span: str) -> list[date]:
    return [now.today - _length(span)]


@_rule("same day", "that day")
def _same(now: _Outlook) -> list[date]:
    return [now.current] if now.current else []


@_rule("(?:same day )?next week")
def _next_week(now: _Outlook) -> list[date]:
    if not now.current:
        return []
    day = _in_week(now.today + WEEK, WEEKDAYS[now.current.weekday()])
    return [day + WEEK if day == now.current else day]


@_rule("(?:same day )?(next|following|previous) (day|week)")
def _adjacent(now: _Outlook, which: str, unit: str) -> list[date]:
    return now.read(f"1 {unit} {'earlier' if which == 'previous' else 'later'}")


@_rule("(?:same day )?(?:SPAN|(day|week)) (later|after|earlier|sooner|before)(?: that)?")
def _moved(now: _Outlook, span: str | None, unit: str, way: str) -> list[date]:
    step = _length(span or f"1 {unit}") * (1 if way in ("later", "after") else -1)
    return [now.current + step] if now.current else []


@_rule("(?:SPAN|(day|week)) (?:(before) |after |from )?(.+)")
def _offset(now: _Outlook, span: str | None, unit: str, back: str | None, rest: str) -> list[date]:
    step = _length(span or f"1 {unit}") * (-1 if back else 1)
    return [day + step for day in now.read(rest)] if not rest[0].isdigit() or " " in rest else []


@_rule("(?:(?:this|next|coming) )?WEEKDAY (.+)")
def _checked(now: _Outlook, weekday: str, rest: str) -> list[date]:
    """A weekday beside a date. If they disagree, either could be the slip."""
    if any(name in rest for name in WEEKDAYS):
        return []
    dated = now.read(rest)
    if agreed := [day for day in dated if WEEKDAYS[day.weekday()] == weekday]:
        return agreed
    return dated + [_from(max(day - 3 * DAY, now.today), weekday) for day in dated]


@_rule("(.+) WEEKDAY")
def _checked_after(now: _Outlook, rest: str, weekday: str) -> list[date]:
    return _checked(now, weekday, rest)
