"""Phrases that ask for more than one day: "every friday", "weekly", "mon and tue", "until june"."""

import re

from bot.commands.host.command_words import CommandWords
from bot.parsing.calendar import MONTHS, WEEKDAYS
from bot.parsing.spelling import plain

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
    rf"|(?:(?:and|then|plus) (?:(?:the|same|time|table|again|on) )*|same |again )next {_PERIOD}"
    rf"|(?:and|then|plus) (?:the )?(?:same|again) (?:time |again )?(?:on )?{_DAY}"
    rf"|(?:\d+ th|last) {_WEEKDAY} of (?:the|each|every) month"
    rf"|(?:until|through) (?:(?:the )?end of )?(?:{_DAY}|{_MONTH}|christmas|further notice))"
)
# Respelling takes these for a slip of one day.
_PLURAL = re.compile(f"(?i){_WEEKDAY}s")
# In a remark, "until sunday" or "for 2 weeks" is as likely to be about something else.
_OUTRIGHT = re.compile(r"(?i)\b(?:every|each|same|again|recurring|\w+ly)\b")
_ALSO_A_NAME = re.compile(r"[A-Z][a-z]+(?:ly|days)|and Sun")


def is_repeat(phrase: str) -> bool:
    return bool(_PLURAL.fullmatch(phrase) or _REPEAT.fullmatch(plain(phrase)))


def is_outright(phrase: str) -> bool:
    return bool(_OUTRIGHT.search(phrase)) and is_repeat(phrase)


def describes_the_guest(words: CommandWords, span: range) -> bool:
    """Such as "Daily Mail", "Keith Weekly" or "weekly regular"."""
    before = "".join(words.words[max(span.start - 1, 0) : span.start])
    after = "".join(words.words[span.stop : span.stop + 1]) * (words.words[span[-1]][-1] != ",")
    beside = before.lstrip('"“'), after.rstrip('"”,')
    named = any(w.isalpha() and w.istitle() and not re.fullmatch(_DAY, plain(w)) for w in beside)
    if named and _ALSO_A_NAME.fullmatch(words.text(span).strip('"“”')):
        return True
    return len(span) == 1 and plain(after) in ("regular", "regulars", "customer", "guest")


def has_repeat(text: str) -> bool:
    words = CommandWords(text)
    return any(is_repeat(words.text(span)) for span in words.spans())
