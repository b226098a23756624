"""Several days at once: "18 or 19 June", "Friday and Saturday", "from the 3rd to the 5th"."""

from dataclasses import replace
from datetime import date

from bot.parsing.calendar import WEEKDAYS
from bot.parsing.day_rules.outlook import DAY, WEEK, Outlook, Rules, on_or_after, pattern

rule = Rules()

_NTH = pattern("(?:WEEKDAY )?NTH")
_MONTH_AFTER = pattern(r"(?:\w+day )?\d\d?(?: th)? (?:in )?((?:MONTH|(?:this|next) month)YEAR)")
_MONTH_BEFORE = pattern(r"(?:in |\w+day )?MONTH \d\d?(?: th)?")
_WEEK_AFTER = pattern("WEEKDAY ((?:this|next|in|week|after|before) .+)")
_WEEK_BEFORE = pattern("(next week|next|this week|week after next) WEEKDAY")
_DATED = pattern(r".*?(?:MONTH|HOLIDAY).*? (\d{4}|next year)")
_UNDATED = pattern(r"(?!.*(?:\d{4}|year)).*(?:MONTH|HOLIDAY).*")


def _completed(parts: list[str]) -> list[str]:
    """Each with the month, week or year that is said once for them all."""
    first, last = parts[0], parts[-1]
    if (month := _MONTH_AFTER.fullmatch(last)) or (
        month := _MONTH_BEFORE.fullmatch(first) or _MONTH_AFTER.fullmatch(first)
    ):
        parts = [f"{part} {month[1]}" if _NTH.fullmatch(part) else part for part in parts]
    elif week := _WEEK_AFTER.fullmatch(last):
        parts = [f"{part} {week[2]}" if part in WEEKDAYS else part for part in parts]
    elif week := _WEEK_BEFORE.fullmatch(first):
        parts = [f"{week[1]} {part}" if part in WEEKDAYS else part for part in parts]
    if year := _DATED.fullmatch(last):
        parts = [f"{part} {year[3]}" if _UNDATED.fullmatch(part) else part for part in parts]
    return parts


@rule(r"(?:between|from) (.+?) (?:and|to|until|through) (.+)", r"(.+?) (?:to|until|through) (.+)")
def _run(now: Outlook, first: str, last: str) -> list[date]:
    """Each day of a run of up to a week. Bare figures are more likely hours."""
    first, last = _completed([first, last])
    if first.isdigit() or last.isdigit() or " to " in last or not (starts := now.read(first)):
        return []
    start = min(starts)
    ends = [on_or_after(start, last)] if last in WEEKDAYS else replace(now, since=start).read(last)
    if not ends or not start < max(ends) <= start + WEEK:
        return []
    return [start + n * DAY for n in range((max(ends) - start).days + 1)]


@rule("(?:this )?WEEKDAY or (?:next|1 after)(?: 1| week)?")
def _this_or_next(now: Outlook, weekday: str) -> list[date]:
    return [on_or_after(now.today, weekday) + weeks * WEEK for weeks in (0, 1)]


@rule("(?:either )?(.+ or .+)")
def _either(now: Outlook, text: str) -> list[date]:
    readings = [now.read(part) for part in _completed(text.split(" or "))]
    return [day for days in readings for day in days] if all(readings) else []


@rule(r"(?:both )?(.+ and (?!\d+ (?:day|week|month|half)).+)")
def _both(now: Outlook, text: str) -> list[date]:
    parts = _completed(text.split(" and "))
    return [] if any(map(str.isdigit, parts)) else _either(now, " or ".join(parts))
