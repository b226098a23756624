"""Times and lengths of time as sheets spell them."""

import re
from datetime import time
from functools import lru_cache
from typing import NamedTuple

from bot.parsing import clock
from bot.parsing.numbers import whole_number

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
    if text in clock.NAMED:
        return CellTime(clock.NAMED[text])
    if not (found := CLOCK.fullmatch(text)):
        if re.fullmatch(r"0?[.,]\d+", text):  # a spreadsheet's fraction of a day
            minutes = round(float(text.replace(",", ".")) * 1440) % 1440
            return CellTime(time(*divmod(minutes, 60)))
        return None
    times = clock.readings(int(found["hour"]), int(found["minute"] or 0), found["half"])
    if not times:
        return None
    at = times[0]
    if zone := found["zone"]:
        if zone[0] == "-" and not found["second"]:
            return None  # a span, such as 11:00-12:30
        return CellTime(time.fromisoformat(f"{at:%H:%M}{zone.upper()}"))
    return CellTime(at, bare=len(times) > 1 and at.hour < 12 and not text.startswith("0"))


def minutes_of(text: str) -> int | None:
    if span := re.fullmatch(r"(\d{1,2}) ?(?::|h|hrs?|hours?) ?(\d\d)?(?::00|m|min)?", text):
        return int(span[1]) * 60 + int(span[2] or 0)
    if hours := re.fullmatch(r"(\d{1,2}\.\d{1,2}) ?(?:h|hrs?|hours?)", text):
        return round(float(hours[1]) * 60)
    return whole_number(text)
