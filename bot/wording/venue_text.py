"""Answers about the venue, from the config alone."""

from collections.abc import Sequence
from datetime import timedelta

from bot.domain.house import WEEKDAY_KEYS, Hours, SpecialDay
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, series

DAY_NAMES = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
SOON = timedelta(days=30)
ASKED_AS_WELL = Reply(text="I've asked the team as well. They'll answer you by direct message.")
ASKED = Reply(text="I've asked the team. They'll answer you by direct message.")


def answer(fmt: Formatter, topic: str) -> str:
    """Empty if the config has none."""
    venue, topic = fmt.house.venue, topic.casefold()
    if facts := [fact.answer for fact in fmt.house.facts if fact.topic.casefold() == topic]:
        return "\n".join(facts)
    for passage in fmt.house.passages:
        if passage.topic.casefold() == topic:
            return f"{passage.heading}\n{passage.text}".lstrip()
    if topic == "hours":
        return _hours(fmt)
    if topic == "address" and venue.address:
        return f"You'll find us at {venue.address}."
    if topic == "phone" and venue.phone:
        return f"Our number is {venue.phone}."
    return ""


def doubtful(passages: Sequence[str], then: str) -> str:
    return "\n\n".join(["I'm not sure that this answers you, but it may help:", *passages, then])


def ask_staff(id: str) -> Button:
    return Button(label="Ask staff", command=f"/ask {id}")


def _hours(fmt: Formatter) -> str:
    house = fmt.house
    lines = ["We seat guests at these times:"]
    for shift in house.shifts:
        name = f"{shift.name}, " if len(house.shifts) > 1 else ""
        lines.append(f"{name}{_days(set(shift.days))}: {_span(fmt, shift)}")
    if closed := set(WEEKDAY_KEYS) - {day for shift in house.shifts for day in shift.days}:
        lines.append(f"Closed {_days(set(closed))}")
    for special in house.special_days:
        if (special.until or special.first) >= fmt.today and special.first <= fmt.today + SOON:
            lines.append(_special(fmt, special))
    return "\n".join(lines)


def _special(fmt: Formatter, special: SpecialDay) -> str:
    days = " to ".join(fmt.day(day) for day in (special.first, special.until) if day)
    hours = ", ".join(_span(fmt, shift) for shift in special.shifts) or "closed"
    return f"{days}: {hours}" + (f" ({special.reason})" if special.reason else "")


def _span(fmt: Formatter, shift: Hours) -> str:
    return f"{fmt.time(shift.first_seating)} to {fmt.time(shift.last_seating)}"


def _days(days: set[str]) -> str:
    names = [name for key, name in zip(WEEKDAY_KEYS, DAY_NAMES, strict=True) if key in days]
    return "Every day" if len(names) == len(WEEKDAY_KEYS) else series(names)
