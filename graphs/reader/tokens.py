"""A message as words, each with its usual spelling and its kind."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from bot.parsing.numbers import NUMBERS
from bot.parsing.spelling import MENTION, respell, slips
from graphs.reader.kinds import KINDS

TRAINED = Path(__file__).parent / "trained"
UNKNOWN = "<?>"
COMMON = 700  # so many of the commonest words are recognised through a typo

_CODE = "[cfhjklqrwxy](?=[a-z]{0,4}[0-9])[0-9b-df-hj-np-tv-z]{5}"  # a booking's, or a slip for one
_TOKEN = re.compile(
    rf"{MENTION.pattern}|"
    r"(?<![a-z])(?:[ap](?:\. ?| )m\b\.?|o\W?clock)|\b2(?:mor|mrw|moz|nite|night|day\b)[a-z]*"
    rf"|\b(?:mrs?|ms|mx|dr|prof|rev)\.|\b{_CODE}\b"
    r"|[0-9]+(?:[:;./-][0-9]+)*|[^\W0-9_]+(?:['’][a-z]+)?|([^\s\ufe0f\U0001f3fb-\U0001f3ff])\1*|\n",
    re.IGNORECASE,
)
_MENTIONS = re.compile(
    rf"{MENTION.pattern}(?:[ ,&+]{{1,4}}(?:and )?{MENTION.pattern})*", re.IGNORECASE
)
# What stands before or after those who are spoken of as guests, rather than spoken to.
_BRINGS = re.compile(
    r"(?:\b(?:and|n|plus|with|without|minus|add|remove|bring\w*|for|me,?|myself,?)|[&+]) *$", re.I
)
_COMES = re.compile(
    r" *(?:[&+]|(?:and|n|plus|too|joins?|(?:is|are|will be|isn.?t|aren.?t) (?:\w+ )?(?:com|join)ing"
    r"|(?:will|can.?t|won.?t) (?:come|join|make)|(?:dropped|pulled) out|bailed)\b)",
    re.IGNORECASE,
)
_GREETS = re.compile(r"\b(?:thanks|thank you|thx|ty|cheers|hi|hey|hello|sorry|cc)\W*$", re.I)
_SHAPES = [
    (re.compile(pattern), kind)
    for pattern, kind in [
        (r"0?[1-9]|1[0-2]", "small"),
        (r"\d\d?", "number"),
        (r"\d\d?[:;]\d\d(:00)?|\d\d?\.\d[05]", "clock"),
        (r"20(1[6-9]|2[1-9]|3[1-9])", "year"),
        (r"([01]?\d|2[0-3])[0-5][05]", "digits"),
        (r"\d\d?/\d\d?|\d\d?\.(0\d|1[0-2])|\d+[/.-]\d\d?[/.-]\d{1,4}", "date"),
        (r"[\d:]{1,5}-[\d:]{1,5}", "range"),
        (r".{5,}", "long"),
        (r".*", "amount"),
    ]
]


class Token(NamedTuple):
    text: str
    start: int
    end: int
    word: str  # its usual spelling, or UNKNOWN
    kind: str  # its class ("weekday", "clock"), or else the word, quoted

    @property
    def is_mention(self) -> bool:
        return bool(MENTION.fullmatch(self.text))


class Lexicon:
    """The words that the models know, commonest first."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = dict.fromkeys(words)
        self.common = dict.fromkeys(islice(self.words, COMMON))
        common = [word for word in self.common if len(word) > 3]
        self.meant = {slip: word for word in reversed(common) for slip in slips(word)}

    def tokens(self, text: str) -> list[Token]:
        """A mention counts as a friend, or else as nothing."""
        heard = _MENTIONS.sub(_unless_addressed, text) if "@" in text else text
        found = _TOKEN.finditer(heard)
        return [Token(m[0], m.start(), m.end(), *self._look_up(spelt(m[0]))) for m in found]

    def _look_up(self, word: str) -> tuple[str, str]:
        if word[0].isascii() and word[0].isdigit():
            kind = next(kind for shape, kind in _SHAPES if shape.fullmatch(word))
            return word if word in ("1", "2", "4") else f"<{kind}>", kind
        if re.fullmatch(_CODE, word):
            return "<code>", "code"
        if number := NUMBERS.get(word.removesuffix("ish")):
            return word if number == 1 else "<spelt>", "small" if number <= 12 else "number"
        if word not in self.words and word not in KINDS:
            word = self._correct(word)
        return word, KINDS.get(word, word if word == UNKNOWN else f"'{word}")

    def _correct(self, word: str) -> str:
        if not 3 < len(word) < 20:
            return UNKNOWN
        for calm in (
            word.rstrip(word[-1]) + word[-1],
            "".join(c for c, _ in groupby(word)),
        ):  # "yesss"
            if calm in self.words:
                return calm
        near = [self.meant[slip] for slip in sorted(slips(word)) if slip in self.meant]
        # A short word with one letter replaced is more often another word than a typo.
        alike = (w for w in near if len(word) > 6 or len(w) != len(word) or set(w) == set(word))
        return next((w for w in alike if w[0] == word[0]), UNKNOWN)


def _unless_addressed(found: re.Match[str]) -> str:
    """Blanks, so that the other tokens keep their places."""
    before = found.string[max(found.start() - 12, 0) : found.start()]
    dining = _BRINGS.search(before) or _COMES.match(found.string, found.end())
    return found[0] if dining and not _GREETS.search(before) else " " * len(found[0])


def spelt(text: str) -> str:
    """One token in lower case, without apostrophes, and a run of marks as one."""
    if text[0] == "@" and MENTION.fullmatch(text):
        return "friend"
    word = text.casefold()
    if word in ("we'd", "we’d"):  # no Wednesday
        return "id"
    if not word[0].isalnum():
        return respell(word[0])
    return respell(word if word[0].isdigit() else "".join(filter(str.isalnum, word)))


def written(tokens: Iterable[Token]) -> list[str]:
    """The tokens as spelt, whether or not the models know them."""
    return [spelt(token.text) for token in tokens]


@cache
def lexicon() -> Lexicon:
    return Lexicon((TRAINED / "words.txt").read_text(encoding="utf-8").split())
