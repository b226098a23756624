"""Statuses, numbers, tables and words as sheets spell them."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from bot.domain.booking import Status
from bot.domain.house import House
from bot.phrases.spelling import NUMBERS
from bot.spreadsheets.cells import unguarded
from bot.spreadsheets.columns import plain
from bot.spreadsheets.dates import YEARS

USUAL_STATUSES = {
    Status.CONFIRMED: "confirmed, booked, reserved, expected, reconfirmed, not confirmed,"
    " unconfirmed, left message, running late, late, active, upcoming, ok, yes, conf",
    Status.SEATED: "seated, partially seated, arrived, partially arrived, checked in",
    Status.FINISHED: "finished, done, completed, complete, assumed finished, left, departed",
    Status.NO_SHOW: "no show, noshow, no showed, did not show, ns",
    Status.CANCELLED: "cancelled, canceled, cancel, cancellation, cxl, cancelled by guest,"
    " canceled by guest, cancelled late, late cancellation",
}
STATUSES = {
    name.strip(): status for status, names in USUAL_STATUSES.items() for name in names.split(",")
}
UNITS = re.compile(r"(people|persons?|guests?|covers?|adults?|pax|ppl|p|min(ute)?s?)\.?$", re.I)
UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")


def status_of(text: str) -> Status | None:
    return STATUSES.get(plain(text)) if text else Status.CONFIRMED


@lru_cache(maxsize=1024)
def whole_number(text: str) -> int | None:
    bare = re.sub(r"^[x×]|,0{1,2}$", "", UNITS.sub("", text).lower()).strip()
    with suppress(ValueError):
        number = float(NUMBERS.get(bare, bare))
        if number.is_integer():
            return int(number)
    return None


def minutes_of(text: str) -> int | None:
    if span := re.fullmatch(r"(\d{1,2}) ?(?::|h|hrs?|hours?) ?(\d\d)?(?::00|m|min)?", text):
        return int(span[1]) * 60 + int(span[2] or 0)
    if hours := re.fullmatch(r"(\d{1,2}\.\d{1,2}) ?(?:h|hrs?|hours?)", text):
        return round(float(hours[1]) * 60)
    return whole_number(text)


def is_yes(text: str) -> bool:
    return plain(text) in ("yes", "y", "true", "1", "x")


def is_marked(text: str) -> bool:
    """Whether a cell says anything but no: a tick, a date, "nuts"."""
    return text.casefold().strip("-–. ") not in ("", "no", "n", "none", "n/a", "false", "0", "☐")


def utc_of(text: str) -> datetime | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo and moment.year in YEARS:
            return moment
    return None


def tables_of(house: House, text: str) -> tuple[str, ...]:
    """The tables in a list, spelt as the config spells those that it has."""
    names = []
    for part in filter(None, map(str.strip, re.split("[,+]", text))):
        for name in [part] if house.table(part) else re.split(r" ?(?:[;/&]|\band\b) ?", part):
            table = house.table(name) or house.table(re.sub(r"(?i)^table\s*|\.0$", "", name))
            names.append(table.name if table else name)
    return tuple(dict.fromkeys(filter(None, names)))


def tidy(cell: str) -> str:
    """A cell without what copying and saving leave in it."""
    text = unguarded(cell.strip())
    if not (text.isascii() and text.isprintable()):
        text = UNPRINTABLE.sub("", unicodedata.normalize("NFC", text))
        text = re.sub(r"\r\n?", "\n", re.sub("[\xa0\u202f]", " ", text))
    return text.strip()
