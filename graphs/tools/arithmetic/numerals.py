"""Numbers and currencies as people write them."""

import re
from decimal import Decimal

NUMBER = r"(?<!\d)\d+(?:\.\d+)?"

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}

_DIGIT = f"(?:{'|'.join(_SMALL.split()[:10])})"
_TO_99 = rf"(?:(?:{'|'.join(_TENS.split())})(?:[ -]{_DIGIT})?|{'|'.join(_SMALL.split())})\b"
_TO_999 = rf"(?:(?:{_TO_99}|a) hundred(?:(?: and)? {_TO_99})?|{_TO_99})"
_SCALE = f"(?:{'|'.join(_SCALES)})"
_SPELT = re.compile(
    rf"\b((?:{_TO_999}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {_TO_999})?)*)"
    rf"(?: point((?: {_DIGIT})+))?\b"
)
_SCALED = re.compile(rf"(?<![\d.])(\d{{1,9}}(?:\.\d+)?)(?:k| ({_SCALE}))\b")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?!,?\d)")
_CONTINENTAL = re.compile(r"(?<![\d.,])(\d+|\d{1,3}(?:\.\d{3})+),(\d\d?)(?![.,]?\d)")

_SIGNS = {"pound": "£", "quid": "£", "gbp": "£", "euro": "€", "eur": "€", "yen": "¥"}
_SIGNS |= {"dollar": "$", "buck": "$", "usd": "$", "rupee": "₹"}
_CURRENCY = re.compile(rf"([£$€¥₹])|(?<![a-z])({'|'.join(_SIGNS)})s?(?![a-z])")


def in_figures(text: str) -> str:
    """Lower-case text, its numbers as plain figures: "twenty-one", "1,250.50", "18,50", "2k"."""
    text = _SPELT.sub(_spelt, " ".join(text.lower().split()))
    text = _CONTINENTAL.sub(lambda n: f"{n[1].replace('.', '')}.{n[2]}", text)
    text = _GROUPED.sub(lambda n: n[0].replace(",", ""), text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(r"(?<=\d) and a half\b", ".5", text)
    text = _SCALED.sub(lambda n: f"{(Decimal(n[1]) * _SCALES.get(n[2], 1000)).normalize():f}", text)
    return re.sub(r" ?(?:%|per ?cent\b|pct\b)", "%", text)


def without_currency(text: str) -> tuple[str, set[str]]:
    """The text without its currencies, and their signs."""
    signs = {sign or _SIGNS[word] for sign, word in _CURRENCY.findall(text)}
    return " ".join(_CURRENCY.sub(" ", text).split()), signs


def _spelt(match: re.Match[str]) -> str:
    total = group = 0
    for word in re.split("[ -]", match[1]):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += _VALUES.get(word, 0)
    decimals = "".join(str(_VALUES[word]) for word in (match[2] or "").split())
    return f"{total + group}.{decimals}".removesuffix(".")
