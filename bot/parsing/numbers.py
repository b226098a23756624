"""Numbers as people write them: "eighty", "a hundred and twenty", "1,250.50", "2k"."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

_SMALL = re.findall(
    r"\w+",
    """zero one two three four five six seven eight nine ten eleven twelve
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen""",
)
_TENS = "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"
_ORDINALS = re.findall(
    r"\w+",
    """first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth""",
)
NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS, 1)} | {"thirtieth": 30}

_UNITS = re.compile(r"(people|persons?|guests?|covers?|adults?|pax|ppl|p|min(ute)?s?)\.?$", re.I)
NUMBER = r"(?<!\d)\d+(?:\.\d+)?"
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_DIGIT = f"(?:{'|'.join(_SMALL[:10])})"
_TO_99 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -]{_DIGIT})?|{'|'.join(_SMALL)})\b"
_TO_999 = rf"(?:(?:{_TO_99}|a) hundred(?:(?: and)? {_TO_99})?|{_TO_99})"
_SCALE = f"(?:{'|'.join(_SCALES)})"
_SPELT = re.compile(
    rf"\b((?:{_TO_999}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {_TO_999})?)*)"
    rf"(?: point((?: {_DIGIT})+))?\b"
)
_SCALED = re.compile(rf"(?<![\d.])(\d{{1,9}}(?:\.\d+)?)(?:k| ({_SCALE}))\b")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?!,?\d)")
_CONTINENTAL = re.compile(r"(?<![\d.,])(\d+|\d{1,3}(?:\.\d{3})+),(\d\d?)(?![.,]?\d)")


def in_figures(text: str) -> str:
    """Lower-case text, its numbers as plain figures: "twenty-one", "1,250.50", "18,50", "2k"."""
    text = words_as_figures(text)
    text = _CONTINENTAL.sub(lambda n: f"{n[1].replace('.', '')}.{n[2]}", text)
    text = _GROUPED.sub(lambda n: n[0].replace(",", ""), text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(r"(?<=\d) and a half\b", ".5", text)
    text = _SCALED.sub(lambda n: f"{(Decimal(n[1]) * _SCALES.get(n[2], 1000)).normalize():f}", text)
    return re.sub(r" ?(?:%|per ?cent\b|pct\b)", "%", text)


def words_as_figures(text: str) -> str:
    return _SPELT.sub(_spelt, " ".join(text.lower().split()))


@lru_cache(maxsize=1024)
def whole_number(cell: str) -> int | None:
    """A cell that holds one whole number, with or without its unit."""
    bare = re.sub(r"^[x×]|,0{1,2}$", "", _UNITS.sub("", cell).lower())
    with suppress(ValueError):
        number = float(words_as_figures(bare))
        if number.is_integer():
            return int(number)
    return None


def _spelt(match: re.Match[str]) -> str:
    total = group = 0
    for word in re.split("[ -]", match[1]):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += NUMBERS.get(word, 0)
    decimals = "".join(str(NUMBERS[word]) for word in (match[2] or "").split())
    return f"{total + group}.{decimals}".removesuffix(".")
