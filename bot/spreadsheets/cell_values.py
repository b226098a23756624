"""Telling words in a cell from what is routine, and tidying them."""

import re
import unicodedata

from bot.parsing import yes_no
from bot.parsing.calendar import ABBREVIATIONS, MONTHS, WEEKDAYS
from bot.parsing.spelling import folded
from bot.spreadsheets.formula_guard import unguarded

# What a till or a booking system writes in its own columns. It says nothing about a guest.
ROUTINE = re.compile(
    "|".join([*WEEKDAYS, *MONTHS, *ABBREVIATIONS])
    + r"|at|am|pm|utc|gmt|bst|[cemp][sd]?t|gbp|eur|usd|table"
    r"|breakfast|brunch|lunch|dinner|evening|(?:tele)?phone|e?mail|web(?:site)?|online|widget|app"
    r"|walk|in|walkin|google|opentable|booking|import|chat|staff|not|(?:un|pre)?paid|card|cash|."
)
UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")


def has_words(text: str) -> bool:
    """Whether a cell says more than an amount, an id, a link, a date or a routine word."""
    parts = (part for part in text.split() if not re.search(r"\d|://", part))
    words = folded(" ".join(parts)).split()
    return not all(map(ROUTINE.fullmatch, words)) and yes_no.is_marked(text)


def is_phone(text: str) -> bool:
    return sum(map(str.isdigit, text)) > 4


def tidy(cell: str) -> str:
    """A cell without what copying and saving leave in it."""
    text = unguarded(cell.strip())
    if not (text.isascii() and text.isprintable()):
        text = UNPRINTABLE.sub("", unicodedata.normalize("NFC", text))
        text = re.sub(r"\r\n?", "\n", re.sub("[\xa0\u202f]", " ", text))
    return text.strip()
