"""Phrases that ask for more than one day: "every friday", "weekly", "mon and tue", "until june"."""

import re

from bot.commands.host.words import Words
from bot.phrases.spelling import MONTHS, WEEKDAYS, plain

_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_MONTH = f"(?:{'|'.join(MONTHS)})"
_DATE = rf"(?:\d+ (?:th )?(?:of )?{_MONTH}|{_MONTH} \d+(?: th)?|\d+ th|\d+[/-]\d+[/\d-]*)"
_DAY = rf"(?:(?:the|this|next) )?(?:{_WEEKDAY}|{_DATE}|today|tonight|tomorrow)"
_PERIOD = "(?:day|night|evening|week|weekday|weekend|fortnight|month)"
_REPEAT = re.compile(
    r"(?:(?:and|then|also|same|time|table|again|repeat|repeats|repeating) )*"
    rf"(?:(?:every|each)(?: (?:other|last|\d+(?: th)?))? (?:{_DAY}|{_PERIOD})"
    rf"|daily|nightly|(?:bi ?)?weekly|fortnightly|monthly|recurring|weekdays|weekends"
    rf"|(?:once|twice) a {_PERIOD}|for (?:the next )?\d+ (?:week|month)"
    rf"|(?:{_DAY} |\d+ )?(?:and|plus) {_DAY}|{_WEEKDAY} (?:to |, )?{_WEEKDAY}"
    rf"|(?:until|through) (?:(?:the )?end of )?(?:{_DAY}|{_MONTH}|christmas|further notice))"
)
# Respelling takes these for a slip of one day.
_PLURAL = re.compile(f"(?i){_WEEKDAY}s")


def is_repeat(phrase: str) -> bool:
    return bool(_PLURAL.fullmatch(phrase) or _REPEAT.fullmatch(plain(phrase)))


def has_repeat(text: str) -> bool:
    words = Words(text)
    return any(is_repeat(words.text(span)) for span in words.spans())
