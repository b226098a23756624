"""Where a text names a holiday, and the days that the name stands for."""

import re
from collections import defaultdict
from datetime import date
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from bot.parsing.holidays import public
from bot.parsing.holidays.feasts import ELSEWHERE, FEASTS, When
from bot.parsing.holidays.words import WORD, key, stem

# A country's own list is loaded only for a text with one of these after an uncommon word.
_CUES = {"day", "holiday", "birthday", "festival", "feast", "anniversary", "jayanti", "eve"}
_COMMON = set(
    key("""the a an that this same next any which what my our your her his their one two
    three all per other another each every good nice great lovely on for
    following previous last first""").split()
)
# After these a name is an occasion, which may be kept on any day: "our Christmas party".
_THINGS = set(
    key("""party menu meal gift present voucher card tree decoration egg costume cake pudding
    market break period season special drink celebration""").split()
)
_GAP = re.compile(r"[.,]?[ \t-]{0,3}")


class Named(NamedTuple):
    start: int
    end: int
    name: str


def holiday_spans(text: str, country: str) -> list[tuple[int, int]]:
    """The extents of the holidays' names in a message, whether or not they have a date here."""
    return [
        (start, end)
        for start, end, _ in find(text, country)
        if text[start:end].lower() != "valentine"  # as likely a person
    ]


def find(text: str, country: str) -> list[Named]:
    """Left to right, each the longest name that starts there."""
    words = list(WORD.finditer(text))
    stems = [stem(word[0]) for word in words]
    cued = not _CUES.isdisjoint(stems) and any(
        word in _CUES and before.isalpha() and before not in _COMMON
        for before, word in pairwise(stems)
    )
    lexicon, found, free = _lexicon(country if cued else ""), [], 0
    for n, first in enumerate(stems):
        for name in lexicon.get(first, ()) if n >= free else ():
            stop = n + len(name)
            if stems[n:stop] == name and _unbroken(text, words[n:stop]):
                free = stop
                if not (len(name) == 1 and _is_thing(text, words[n : n + 3], stems[n : n + 3])):
                    found.append(Named(words[n].start(), words[stop - 1].end(), " ".join(name)))
                break
    return found


def dates(name: str, country: str, year: int) -> list[date]:
    """The days in one year of a name that `find` gave."""
    feast = _feasts().get(name)
    return feast(year, country) if feast else public.dates(name, country, year)


def _unbroken(text: str, words: list[re.Match[str]]) -> bool:
    """Only a short word, such as "St.", takes a stop or a comma inside a name."""
    gaps = [(word[0], text[word.end() : after.start()]) for word, after in pairwise(words)]
    return all(
        _GAP.fullmatch(gap) and (gap[0] not in ".," or word.lower() in ("st", "dr", "jr", "king"))
        for word, gap in gaps
    )


def _is_thing(text: str, words: list[re.Match[str]], stems: list[str]) -> bool:
    following = stems[1:]
    if not following or following == ["party", "of"]:
        return False
    return following[0] in _THINGS and _unbroken(text, words[:2])


def _spellings(names: str) -> list[str]:
    spellings = []
    for name in names.split(","):
        parts = re.split(r"\[(.*?)\]", name)
        choices = [(part, "") if n % 2 else (part,) for n, part in enumerate(parts)]
        spellings += [key(" ".join(chosen)) for chosen in product(*choices)]
    return spellings


@cache
def _feasts() -> dict[str, When]:
    return {name: when for names, when in FEASTS.items() for name in _spellings(names)}


@cache
def _lexicon(country: str) -> dict[str, list[list[str]]]:
    """Names by their first word, longest first."""
    names = {*_feasts(), *_spellings(ELSEWHERE)}
    # "Day after Thanksgiving" is the grammar's to read, whichever regions take it off.
    names |= {n for n in public.names(country) if not re.search(r"\b(?:after|before)\b", n)}
    lexicon = defaultdict(list)
    for words in sorted(map(str.split, names), key=len, reverse=True):
        lexicon[words[0]].append(words)
    return dict(lexicon)
