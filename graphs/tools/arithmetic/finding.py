"""Finds plain sums in a message. Booking talk is full of numbers, so any doubt means none."""

import re
from collections.abc import Mapping
from decimal import Decimal

from bot.domain.sums import BadSum, parse
from bot.parsing.numbers import NUMBER, in_figures
from graphs.tools.arithmetic.currencies import without_currency
from graphs.tools.arithmetic.notation import in_signs

Call = tuple[str, dict[str, str]]

LONGEST_MESSAGE = 1000

_MIGHT_BE = re.compile(
    r"[-+*/×÷^%√²³−–]|\dx|\b(?:x|plus|minus|less|times|over|multipl|divid|add|sum|total|subtract"
    r"|take|differ|product|per|pct|squar|cube|sqrt|rais|power|mod|half of|third|quarter|double"
    r"|twice|split|shar|each|ways|between)"
)
_LONG_SUM = re.compile(r"[a-z' :]{0,40}[\d.( ]+[-+*/×÷^][-+*/×÷^\d.,()% ]+[=?\s]{0,5}")
_BREAK = re.compile(
    r"[?!;]|\.(?!\d)|\b(?:and )?also\b|(?:,|\band) (?=what|how much|calculate|split)"
)
_COURTESY = r"hi|hey|hello|ok|okay|so|oh|and|please|pls|thanks|thank you|cheers|quick question"
_FRAME = re.compile(
    rf"(?:(?:{_COURTESY}|(?:can|could|would) you|tell me|do you know)\b[ ,:]*)*"
    r"(?P<asks>(?:what(?:'?s| is| are| does)|how much(?: is|'s)|calculate|calc|compute|work out"
    r"|solve|evaluate)\b[ :]*)?"
    rf"(?P<sum>.*?)(?P<equals> ?=| equals?| make)?(?:[ ,]+(?:{_COURTESY}|for me))*"
)
_SURE = re.compile(
    r"[*×÷^√²³%£$€¥₹]|\b(?:times|multiply|multiplied|divided?|squared?|cubed?|sqrt|raised|power"
    r"|subtract|sum|product|mod)\b"
)
_DATE_OR_PHONE = re.compile(r"\+?\d+([-/])(?:\d+\1)+\d\d+|(?:[+0]\d|\(\d+\) ?\d)[\d ()-]{6,}")
_CLOCK_OR_COUNT = re.compile(r"\d\d?(?:\.(?:[0-5][05]|0\d|1[12]))?|[012]?\d[03]0")

_SPLITS = re.compile(r"\b(?:split\w*|divided?|shared?|each|per (?:person|head)|ways|between)\b")
_TIP = r"(?:tip|gratuity|service(?: charge)?)"
_TIP_PERCENT = re.compile(rf"({NUMBER})%")
_TIP_AMOUNT = re.compile(rf"{_TIP} of ({NUMBER})|({NUMBER}) (?:for |as )?(?:a |the )?{_TIP}")
_PEOPLE = re.compile(
    rf"(?<![\d.])({NUMBER})[ -](?:ways?|people|persons|guests|friends|diners|of us)\b"
    rf"|\b(?:between|among|amongst|across|by|into|for|we're|we are) (?:the |us )?({NUMBER})"
)
# Any other word, such as "tables", "off" or "including", could change the meaning.
_BILL_WORDS = re.compile(
    rf"\b(?:{_COURTESY}|{_TIP}|split\w*|divided?|shared?|each|per|person|head|between|a|an|the|our"
    r"|my|bill|check|tab|total|is|was|it|it's|that|of|to|us|we|i|you|me|can|could|would|do|does"
    r"|how|much|what|what's|whats|with|plus|add|adding|on|top|comes?|came|pays?|owes?|equally"
    r"|evenly|there|are|if|help|leave|for|calculate|work|out|people|up)\b|[\s,.?!:+]"
)


def read(text: str) -> list[Call]:
    """A tool call for each sum. A message that says anything else as well gives none."""
    text = text.lower().replace("’", "'")
    if len(text) > LONGEST_MESSAGE:  # the tool refuses it unread
        start = text[:LONGEST_MESSAGE]
        return [("calculate", {"expression": start})] if _LONG_SUM.fullmatch(start) else []
    if not _MIGHT_BE.search(text):
        return []
    text = in_figures(text.replace("\n", "; "))
    if re.search(r"\d!", text):  # a factorial, perhaps
        return _bill(text)
    return _clause_by_clause(text) or _bill(text)


def grounded(arguments: Mapping[str, object], text: str) -> bool:
    """Whether every number in a model's tool call is one that the guest gave."""
    given = _numbers(text)
    return all(
        _numbers(str(value)) <= (given | {0} if name.startswith("tip") else given)
        for name, value in arguments.items()
    )


def _numbers(text: str) -> set[Decimal]:
    """Those written, and those implied: "squared" gives a 2."""
    plain, _ = without_currency(in_figures(text))
    return {Decimal(number) for number in re.findall(NUMBER, f"{plain} {in_signs(plain)}")}


def _clause_by_clause(text: str) -> list[Call]:
    calls: list[Call] = []
    for clause in _BREAK.split(text):
        framed = _FRAME.fullmatch(clause.strip(" ,"))
        if not framed or not (words := framed["sum"]):
            continue
        asked = bool(framed["asks"] or framed["equals"] or calls)
        found = _sums([words], asked) or _bill(words) or _sums(re.split(",? and |, ", words), asked)
        if not found:
            return []
        calls += found
    return calls


def _sums(phrases: list[str], asked: bool) -> list[Call]:
    if all(_is_sum(phrase, asked) for phrase in phrases):
        return [("calculate", {"expression": phrase}) for phrase in phrases]
    return []


def _is_sum(phrase: str, asked: bool) -> bool:
    numbers = re.findall(NUMBER, phrase)
    if not numbers or _DATE_OR_PHONE.fullmatch(phrase):
        return False
    if not (asked or _SURE.search(phrase)):
        # Unasked, "2 + 2" is a party, "2 x 4" two tables, and "7-8" or "4/5" a time or a date.
        dashes_only = not re.search(r"[a-z.]|\d ?\+", phrase)
        if dashes_only or (all(map(_CLOCK_OR_COUNT.fullmatch, numbers)) and not _spelt_out(phrase)):
            return False
    written = in_signs(without_currency(phrase)[0])
    try:
        parse(written)
    except BadSum as bad:
        return bad.fault == "too_long" and not re.search("[a-z]", written)
    return not re.fullmatch(rf"[-+( ]*{NUMBER}[%) ]*", written)


def _spelt_out(phrase: str) -> bool:
    """Whether a sum cannot be a party, and is joined as no time or date would be."""
    numbers = re.findall(NUMBER, phrase)
    prices = sum("." in number for number in numbers) > 1
    large = any(Decimal(number) > 31 for number in numbers)
    return (large or prices) and bool(re.search(r"\+|plus|minus|half of|add", phrase))


def _bill(text: str) -> list[Call]:
    if not _SPLITS.search(text):
        return []
    rest, signs = without_currency(text)
    arguments = {}
    parts = {"tip_percent": _TIP_PERCENT, "people": _PEOPLE, "tip_amount": _TIP_AMOUNT}
    for name, pattern in parts.items():
        if found := pattern.search(rest):
            arguments[name] = next(filter(None, found.groups()))
            rest = f"{rest[: found.start()]} , {rest[found.end() :]}"
    amounts = re.findall(NUMBER, rest)
    unknown_words = _BILL_WORDS.sub("", re.sub(NUMBER, "", rest))
    if "people" not in arguments or len(amounts) != 1 or unknown_words or len(signs) > 1:
        return []
    [amount] = amounts
    # "Split 8 into 2" and "7.30 for 4, split the bill" are about tables.
    named = rf"(?:split|divide|share) {amount} (?:between|among|by|\S+ ways)|(?:is|of|was) {amount}"
    sizeable = Decimal(amount) > 24 and not re.fullmatch(r"(?:1[1-9]|2[0-3])[03]0", amount)
    priced = "." in amount and not _CLOCK_OR_COUNT.fullmatch(amount)
    if not (signs or len(arguments) > 1 or sizeable or priced or re.search(named, text)):
        return []
    return [("split_bill", {"amount": "".join(signs) + amount, **arguments})]
