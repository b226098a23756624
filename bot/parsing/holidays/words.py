"""One spelling for each word of a holiday's name: "St. Patrick's Day" is "saint patrick day"."""

import re
from functools import lru_cache

from bot.parsing.calendar import ABBREVIATIONS, WEEKDAYS
from bot.parsing.spelling import folded, respell

WORD = re.compile(r"[^\W_]+(?:['’`][^\W_]*)*")
_VARIANTS = {
    "christmas": "xmas chrismas christmass cristmas chistmas crimbo chrimbo",
    "saint": "st",
    "labor": "labour",
    "mother": "mum mom mommy mummy",
    "father": "dad",
    "patrick": "paddy patty pat patric",
    "valentine": "valentin valintine valantine valetine",
    "halloween": "haloween holloween",
    "thanksgiving": "thanksgivin thankgiving thxgiving",
    "diwali": "deepavali divali",
    "year": "yr",
}
_SPELLINGS = {
    variant.removesuffix("s"): word.removesuffix("s")
    for word, variants in _VARIANTS.items()
    for variant in variants.split()
}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Without a final "s", since nobody agrees where the apostrophe goes."""
    bare = folded(word).replace(" ", "")
    if (weekday := ABBREVIATIONS.get(bare) or respell(bare)) in WEEKDAYS:
        return weekday
    if bare != "days":  # "Christmas, 2 days before" has no Christmas Day in it
        bare = bare.removesuffix("s")
    return _SPELLINGS.get(bare, bare)


def key(name: str) -> str:
    return " ".join(map(stem, WORD.findall(name)))
