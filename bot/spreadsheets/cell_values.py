"""Ticks, numbers, tables and words as sheets spell them."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from bot.domain.house import House
from bot.parsing.spelling import NUMBERS
from bot.spreadsheets.columns import plain
from bot.spreadsheets.dates import YEARS
from bot.spreadsheets.formula_guard import unguarded

BLANKS = {"", "0", "none", "n/a", "null", "nil", "nan", "[]", "{}", "\\n", "0000-00-00 00:00:00"}
YES = {"yes", "y", "true", "t", "1", "x", "sim", "si", "oui", "ja", "vrai", "wahr", "verdadero"}
NO = {"no", "n", "false", "f", "nao", "non", "nein", "falso", "faux", "falsch"}
TICKS, CROSSES = {"✓", "✔", "✔️", "✅", "☑", "☒"}, {"☐"}
# What a till or a booking system writes in its own columns. It says nothing about a guest.
ROUTINE = re.compile(
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|jan(?:uary)?|feb(?:ruary)?"
    r"|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?"
    r"|(?:nov|dec)(?:ember)?|at|am|pm|utc|gmt|bst|[cemp][sd]?t|gbp|eur|usd|table"
    r"|breakfast|brunch|lunch|dinner|evening|(?:tele)?phone|e?mail|web(?:site)?|online|widget|app"
    r"|walk|in|walkin|google|opentable|booking|import|chat|staff|not|(?:un|pre)?paid|card|cash|."
)
UNITS = re.compile(r"(people|persons?|guests?|covers?|adults?|pax|ppl|p|min(ute)?s?)\.?$", re.I)
UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")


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


def mark_of(text: str) -> bool | None:
    """Whether a cell says yes or no, or None if it says something else."""
    if text in TICKS or plain(text.removesuffix(".0")) in YES:
        return True
    return False if text in CROSSES or plain(text) in NO or is_blank(text) else None


def is_yes(text: str) -> bool:
    return mark_of(text) is True


def is_marked(text: str) -> bool:
    """Whether a cell says anything but no: a tick, a date, "nuts"."""
    return mark_of(text) is not False


def is_tick(text: str) -> bool | None:
    """Like `mark_of`, where the date on which it happened is a yes too."""
    mark = mark_of(text)
    dated = re.match(r"\d{1,4}[-/. ]\w+[-/. ]\d|\d{1,2}/\d{1,2}$|\d{5,}", text)
    return True if mark is None and dated else mark


def is_blank(text: str) -> bool:
    return text.casefold().strip("-–— .") in BLANKS or text == "0.0"


def has_words(text: str) -> bool:
    """Whether a cell says more than an amount, an id, a link, a date or a routine word."""
    parts = (part for part in text.split() if not re.search(r"\d|://", part))
    words = plain(" ".join(parts)).split()
    return not all(map(ROUTINE.fullmatch, words)) and is_marked(text)


def is_phone(text: str) -> bool:
    return sum(map(str.isdigit, text)) > 4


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
