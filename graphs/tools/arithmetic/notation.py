"""Turns a sum in words into one in signs."""

import re

from bot.parsing.numbers import NUMBER

_N = rf"(-?{NUMBER}%?)"
_TIP = r"(?:tip|gratuity|service(?: charge)?|tax|vat)"

# Applied in order, to text whose numbers are already figures.
_REWRITES = [
    (re.compile(pattern), signs)
    for pattern, signs in [
        (r"\b(?:the|an?)\b ?", ""),
        (r"[−–]", "-"),
        (r"\bnegative ", "-"),
        (rf"^what(?:%| percentage) of {_N} is {_N}$", r"\2 ÷ \1 × 100"),
        (rf"^{_N} (?:as|is what)(?:%| percentage) of {_N}$", r"\1 ÷ \2 × 100"),
        (rf"^(?:add|sum(?: of)?|total of) {_N}(?: {_TIP})? (?:on )?to {_N}", r"\2 + \1"),
        (rf"^(?:add(?: up)?|sum(?: of)?|total of) (?={_N}(?:,| and))", "Σ"),
        (rf"\b(?:multiply|product of) {_N} (?:by|and|with) ", r"\1 × "),
        (rf"\bdivide {_N} by ", r"\1 ÷ "),
        (rf"\b(?:subtract|take(?: away)?) {_N} from {_N}", r"\2 - \1"),
        (rf"\bdifference between {_N} and {_N}", r"\1 - \2"),
        (rf"({NUMBER}%) (?:off(?: of)?|discount on) {_N}", r"\2 - \1"),
        (rf"% {_TIP} (?:on|for|of)(?: bill of)?\b|% on\b", "% of"),
        (rf"\b(?:with|and) (?={NUMBER}% {_TIP})", "+ "),
        (rf"(?<=%) {_TIP}|(?<=\d) bill$", ""),
        (rf"\bhalf of {_N}", r"(\1 ÷ 2)"),
        (rf"\bthird of {_N}", r"(\1 ÷ 3)"),
        (rf"\bquarter of {_N}", r"(\1 ÷ 4)"),
        (r"\b(?:double|twice) ", "2 × "),
        (r"\b(?:square root(?: of)?|sqrt(?: of)?) ?", "√"),
        (rf"\bcube root of {_N}", r"(\1 ^ (1 ÷ 3))"),
        (rf"\bsquare of {_N}", r"\1 ^ 2"),
        (r" ?\bsquared\b|²", " ^ 2"),
        (r" ?\bcubed\b|³", " ^ 3"),
        (rf"\b(?:raised )?to {_N}(?:(?:st|nd|rd|th) power| power)", r"^ \1"),
        (r"\b(?:(?:raised )?to power(?: of)?|raised to)\b|\*\*", "^"),
        (rf"\^ {_N}(?:st|nd|rd|th)", r"^ \1"),
        (r"\b(?:multiplied by|times)\b|\*|(?<![a-z])x(?![a-z])", "×"),
        (r"\b(?:divided by|over)\b|/", "÷"),
        (r"\b(?:plus|added to)\b", "+"),
        (r"\b(?:minus|less|take away)\b", "-"),
        (r"\bmodulo\b|%(?= ?\d)", " mod "),
        (r"(?<=[\d)])(?=[(√])", "×"),
        (r"(?<=[\d)%]) ?([-+×÷^]) ?", r" \1 "),
        (r" +", " "),
    ]
]


def in_signs(text: str) -> str:
    for pattern, signs in _REWRITES:
        text = pattern.sub(signs, text)
    if text.startswith("Σ"):  # a list to add up
        return re.sub(r",? and |, ?", " + ", text[1:])
    return text.strip()
