"""Times as sheets spell them, and the moment that a date and a time mean at this venue."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from bot.domain.hours import DAY, moment_of, moment_on, shifts_on
from bot.domain.house import House

LEEWAY = timedelta(hours=1)  # a promise made a little outside the seatings is still kept
WORDS = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}
CLOCK = re.compile(
    r"(?P<hour>\d{1,2}?)(?:[:.h]?(?P<minute>[0-5]\d)(?P<second>:[0-5]\d(?:\.\d+)?)?)?"
    r"(?:(?P<half>[ap])\.?m?\.?|h|hrs?|uhr|o.?clock|(?P<zone>z|[+-][01]\d:?[0-5]\d))?"
)


class CellTime(NamedTuple):
    at: time
    bare: bool = False  # such as 7:30, which may be morning or evening


@lru_cache(maxsize=4096)
def clock_of(text: str) -> CellTime | None:
    text = "".join(text.lower().split())
    text = re.sub(r"^([1-9]\d?\.[03])$", r"\g<1>0", text)  # a number cell drops 19.30's zero
    found = CLOCK.fullmatch(WORDS.get(text, text))
    if not found:
        if re.fullmatch(r"0?[.,]\d+", text):  # a spreadsheet's fraction of a day
            minutes = round(float(text.replace(",", ".")) * 1440) % 1440
            return CellTime(time(*divmod(minutes, 60)))
        return None
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if hour > 23 or (half == "a" and hour > 12) or (half == "p" and hour == 0):
        return None
    if half:
        return CellTime(time(hour % 12 + (12 if half == "p" else 0), minute))
    if zone := found["zone"]:
        if zone[0] == "-" and not found["second"]:
            return None  # a span, such as 11:00-12:30
        return CellTime(time.fromisoformat(f"{hour:02}:{minute:02}{zone.upper()}"))
    return CellTime(time(hour, minute), bare=0 < hour < 12 and not text.startswith("0"))


def moments(house: House, day: date, clock: CellTime) -> list[datetime | None]:
    """As written (None if the clocks skip it), then as the evening's hour or its small hours."""
    wall = datetime.combine(day, clock.at)
    if wall.tzinfo:
        return [wall.astimezone(UTC)]
    evening = [moment_of(house, wall + timedelta(hours=12))] if clock.bare else []
    return [moment_of(house, wall), *evening, moment_on(house, day, clock.at)]


def in_service(house: House, moment: datetime, leeway: timedelta = LEEWAY) -> bool:
    wall = moment.astimezone(house.venue.timezone).replace(tzinfo=None)
    for day in wall.date(), wall.date() - DAY:
        for shift in shifts_on(house, day):
            last_day = day + DAY if shift.last_seating < shift.first_seating else day
            first = datetime.combine(day, shift.first_seating)
            if first - leeway <= wall <= datetime.combine(last_day, shift.last_seating) + leeway:
                return True
    return False
