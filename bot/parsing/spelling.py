"""One spelling for each word, so that the grammars need know only that one."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache

from bot.parsing.calendar import ABBREVIATIONS, MONTHS, WEEKDAYS
from bot.parsing.numbers import NUMBERS, ORDINALS

LONGEST_PHRASE = 200


def vocabulary(words: str) -> tuple[str, ...]:
    return tuple(words.split())


Changes = list[tuple[re.Pattern[str], str]]


def changes(*pairs: tuple[str, str]) -> Changes:
    """Patterns and their replacements, for `changed` to make in order."""
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


def changed(text: str, made: Changes) -> str:
    for pattern, replacement in made:
        text = pattern.sub(replacement, text)
    return text


_VARIANTS = {
    "tomorrow": "tmrw tmr tmw tmrrw tmro tmoz tmrow tomo tomoz tomm tomrw tomorow"
    " tommorow tomoro tommoro tomorro 2moro 2morrow 2mrw 2moz 2morro 2mor",
    "tonight": "tonite tonit tn tnite tonght 2nite 2night",
    "today": "2day tdy tday todya toady",
    "wednesday": "wensday wendsday",
    "thursday": "thrs",
    "saturday": "satdy",
    "april": "apirl aprl arpil",
    "march": "mrach marhc",
    "next": "nxt nex",
    "week": "wk wks weeks",
    "weekend": "wknd wkend",
    "day": "days",
    "month": "months",
    "night": "nite",
    "evening": "eve evenin",
    "afternoon": "arvo",
    "noon": "midday noonish",
    "minute": "min mins minutes",
    "hour": "h hr hrs hours",
    "quarter": "qtr quater quarters",
    "oclock": "oclok",
    "before": "b4",
    "until": "til till",
    "about": "abt approx approximately roughly around round arnd",
    "people": "ppl pple peeps pax persons person pers",
    "forty": "fourty",
    "and": "& n",
    "with": "w",
    "at": "@",
    "plus": "+",
}
_SPELLINGS = ABBREVIATIONS | {
    variant: word for word, variants in _VARIANTS.items() for variant in variants.split()
}
_EASILY_MISTYPED = (
    *WEEKDAYS,
    *(month for month in MONTHS if len(month) > 5),
    *vocabulary(
        "tomorrow tonight people evening afternoon quarter midnight minute earlier children adults"
    ),
)
_LOOKALIKES = frozenset(vocabulary("sundae sundry quartet earliest events augusta augusto"))

_OPENS_A_VALUE = {*NUMBERS, *ORDINALS, *WEEKDAYS, *MONTHS} | set(
    vocabulary("""today tonight tomorrow this next weekend noon midnight half quarter about
    morning afternoon evening night breakfast brunch lunch lunchtime dinner""")
)
_OPENS_A_VALUE |= {variant for variant, word in _SPELLINGS.items() if word in _OPENS_A_VALUE}
# Someone's handle, such as "@Ben". The "@" of "@7:30pm", "@eight" or "@friday" is "at".
MENTION = re.compile(
    rf"(?<![\w@])@(?!\d|(?:{'|'.join(sorted(_OPENS_A_VALUE))})(?:ish|[ap]m)?\b)\w+(?:[.'’-]\w+)*",
    re.IGNORECASE,
)


def slips(word: str) -> set[str]:
    """The word, and the word less any one letter: two words a typo apart share one of these."""
    return {word} | {word[:n] + word[n + 1 :] for n in range(len(word))}


_MEANT = {slip: word for word in _EASILY_MISTYPED for slip in slips(word)}


@lru_cache(maxsize=4096)
def respell(word: str) -> str:
    """The usual spelling of a lower-case word."""
    if word in _SPELLINGS or not 5 <= len(word) <= 12 or word in _LOOKALIKES:
        return _SPELLINGS.get(word, word)
    near = {_MEANT[slip] for slip in slips(word) if slip in _MEANT}
    # Sharing a slip is not enough: "Farida" and "Friday" do.
    meant = {w for w in near if len(w) != len(word) or sum(map(str.__ne__, w, word)) <= 2}
    return min(meant) if len(meant) == 1 and word[0] == min(meant)[0] else word


_DOTTED = re.compile(r"(?<![a-z])([ap])(?:\. ?| )m\b\.?")
_OCLOCK = re.compile(r"(?<![a-z])o\W{0,2}clock")
STRUCK_OUT = re.compile(r"~~[^~]+~~|(?<!\S)~[^~\s][^~]*(?<=\S)~(?!\w)")  # Discord's, Slack's
# `plain` drops symbols, but these make a figure something other than a day or a time.
OTHER_QUANTITY = re.compile(r"[$£€%<>≤≥≠]")
_TOKEN = re.compile(
    r"\b(?:2(?:mor|mrw|moz|nite|night|day\b)[a-z]*|b4)|[0-9]+(?:[:;./-][0-9]+)*|[^\W0-9_]+|[,+&@]"
)


def _someone(mention: re.Match[str]) -> str:
    return "everyone" if mention[0] in ("@everyone", "@here", "@channel") else "a friend"


def plain(phrase: str, ignore: Container[str] = ()) -> str:
    """A phrase respelt, with numbers in digits and "third" or "3rd" as "3 th"."""
    if len(phrase) > LONGEST_PHRASE:
        return ""
    text = unicodedata.normalize("NFKC", STRUCK_OUT.sub(" ", phrase)).casefold()
    text = re.sub(r"['’]", "", MENTION.sub(_someone, text))
    text = re.sub(r"(?<![\w.:])-(?=[0-9])", "minus ", text)
    words: list[str] = []
    tens = False
    for token in _TOKEN.findall(_OCLOCK.sub(" oclock", _DOTTED.sub(r" \1m ", text))):
        word = respell(token.removesuffix("ish") if token[:-3] in NUMBERS else token)
        number = NUMBERS.get(word, ORDINALS.get(word))
        if number is not None:
            words.append(str(int(words.pop()) + number if tens and number < 10 else number))
            words += ["th"] * (word in ORDINALS)
        else:
            words.append("th" if word in ("st", "nd", "rd") else word)
        tens = NUMBERS.get(word, 0) >= 20
    return " ".join(word for word in words if word not in ignore)


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Words without their case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare))
