"""What every way of writing a time comes down to."""

import re
from datetime import time

NAMED = {"noon": time(12), "midday": time(12), "midnight": time(0)}


def readings(hour: int, minute: int, half: str | None) -> list[time]:
    """The times that a clock face can mean, as written first. `half` is "a" or "p", if given."""
    if hour > 23 or minute > 59 or (hour > 12 and half == "a") or (hour == 0 and half == "p"):
        return []
    if not 0 < hour <= 12:
        return [time(hour, minute)]
    if half:
        return [time(hour % 12 + (12 if half == "p" else 0), minute)]
    return [time(hour, minute), time((hour + 12) % 24, minute)]


def strict(text: str) -> time | None:
    """Only the 24-hour clock with its colon, as a config must have it."""
    found = re.fullmatch(r"(\d\d?):(\d\d)(?::00)?", text.strip(), re.ASCII)
    hour = int(found[1]) if found else 0
    times = readings(0 if hour == 24 else hour, int(found[2]), None) if found else []
    return times[0] if times else None
