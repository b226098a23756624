"""Reads likes, dislikes, a budget and a time of day from the guest's words."""

import re
from collections.abc import Iterator, Sequence
from statistics import median_low

from bot.domain.house import Place
from bot.domain.outing import Tastes
from bot.parsing.numbers import NUMBER, in_figures

# What a guest says, and the kinds of place that it also covers.
COVERS = {
    "museum": "gallery exhibition",
    "art": "gallery exhibition",
    "gallery": "art",
    "exhibition": "gallery museum",
    "culture": "museum gallery theatre",
    "history": "museum castle historic monument ruin",
    "church": "cathedral chapel abbey basilica",
    "cathedral": "church basilica",
    "religious": "church cathedral chapel abbey basilica temple mosque synagogue",
    "park": "garden",
    "garden": "park",
    "nature": "park garden beach",
    "shopping": "shop market mall",
    "shop": "shopping mall",
    "market": "shopping",
    "view": "viewpoint",
    "height": "viewpoint tower",
    "pub": "bar",
    "bar": "pub",
    "drink": "bar pub",
    "alcohol": "bar pub brewery",
    "boat": "ship",
    "theater": "theatre",
    "movie": "cinema",
}

_AGAINST = (
    r"no|not|nothing|none|never|nor|neither|without|avoid\w*|skip\w*|except|hates?|dislikes?"
    r"|(?:do|does|did|ca|wo|would|is|are)n'?t|cannot|(?:sick|tired|bored|enough) (?:of|with)"
    r"|rather than|instead of|other than|apart from|already (?:seen|done|been)|afraid|scared"
)
_FOR = r"loves?|likes?|enjoys?|prefer\w*|wants?|fancy|maybe|just|only|please|fine|ok|good|great"
_TURN = re.compile(rf"\b(?:{_AGAINST})\b")
_WELCOMES = re.compile(rf"\b(?:{_FOR}|something|somewhere|we|i|keep|stay)\b")
_CONDEMNS = re.compile(r"\b(?:(?:are|is)(?:n'?t| not| out| boring| a no)|bores?)\b|\bno thanks$")
_CLAUSE = re.compile(r"([.?!;,\n]|\bbut\b|\b(?:and|so) (?=we\b|i\b|some|keep|stay|love|like))")
_FREE = re.compile(
    r"(?<!we're )(?<!we are )(?<!i'm )(?<!i am )(?<!gluten )(?<!step )(?<!feel )(?<!-)"
    r"\bfree\b(?! (?:time|from|after|until|all|on|afternoon|morning|evening|day|hours?)\b)"
    r"|\b(?:no|zero) (?:money|cost|(?:entry |entrance )?fees?)\b(?! (?:limit|worries))"
    r"|\bnothing (?:\w+ ){0,4}?(?:costs?|paid|pay)\b|\b(?:costs?|spend|pay) nothing\b"
    r"|(?:n'?t|\bnot|\bwithout) (?:(?!mind)\w+ ){0,4}?"
    r"(?:(?:spend|pay|cost)(?:s|ing)? (?:any\w*|money|a (?:penny|cent|dime))|pay(?:ing)?\b)"
    r"|\b(?:broke|skint)\b"
)
_NEED_NOT_BE = re.compile(
    r"(?:n'?t|not) (?:have|need) to be \w+|\bfree,? (?:or|and|some) (?:some )?(?:paid|not\b)"
)
_CHEAP = re.compile(
    r"\b(?:cheap\w*|inexpensive|affordable|(?:low|tight|small|on a)[ -]budget|low[ -]cost)\b"
    r"|(?:n'?t|\bnot|\bnothing) (?:\w+ ){0,4}?"
    r"(?:expensive|pricey|(?:spend|pay|cost)s? (?:too )?much)"
)
_SUM = re.compile(
    rf"[£$€¥] ?({NUMBER})|({NUMBER}) ?(?:[£$€]|(?:pound|euro|dollar|buck)s?\b|quid|eur\b|gbp|usd)"
    rf"|\b(?:budget(?: of| is|:)?|under|max(?:imum)?|up to|at most|(?:less|more) than) ({NUMBER})"
    r"(?![:.]?\d| ?(?:min|hour|hr|km|mile|year|people|stop|place|[ap]m|s\b))"
)


def read_tastes(wishes: str, places: Sequence[Place]) -> Tastes:
    text = re.sub(r"\b(?:any|every)(?:thing|where) but\b", "except", wishes.lower())
    text = text.replace("’", "'").replace("don't mind", "like")
    wanted, unwanted = "", ""
    for phrase, welcome in _phrases(text):
        wanted, unwanted = (
            (f"{wanted} {phrase}", unwanted) if welcome else (wanted, f"{unwanted} {phrase}")
        )
    leaning = {p.name: _mention(p, wanted) - 1.5 * _mention(p, unwanted) for p in places}
    indoors = _says(r"in(?:doors?|side)", wanted) or _says(r"out(?:doors?|side)", unwanted)
    outdoors = _says(r"out(?:doors?|side)|fresh air", wanted) or _says(
        r"in(?:doors?|side)", unwanted
    )
    part = re.search(r"\b(?:morning|afternoon|evening)\b", wanted.replace("tonight", "evening"))
    return Tastes(
        likes=frozenset(name for name in leaning if leaning[name] > 0),
        dislikes=frozenset(name for name in leaning if leaning[name] < 0),
        budget=_budget(in_figures(text), places),
        indoors=None if indoors == outdoors else indoors,
        after=_says(r"afterwards?|after(?! work| \d| school| that)", wanted)
        and not _says(r"before(?:hand)?", wanted),
        part_of_day=part[0] if part else Tastes.part_of_day,
    )


def _phrases(text: str) -> Iterator[tuple[str, bool]]:
    """Each phrase, and whether it is welcome. A "no" runs on through a list."""
    parts = _CLAUSE.split(text)
    refusing = False
    for joint, clause in zip(["", *parts[1::2]], parts[::2], strict=True):
        if _CONDEMNS.search(clause):
            yield clause, False
            refusing = False
        elif turn := _TURN.search(clause):
            yield clause[: turn.start()], True
            refused, *rest = re.split(r"\b(?=before|after)", clause[turn.end() :])
            yield refused, False
            yield "".join(rest), True
            refusing = not _says("costs?|money|expensive|pricey|pay", refused)
        else:
            listed = not _WELCOMES.search(clause) or _says("or", clause)
            setting = _says(r"(?:in|out)(?:doors?|side)|after\w*|morning|evening|free", clause)
            refusing = refusing and joint == "," and listed and not setting
            yield clause, not refusing


def _mention(place: Place, text: str) -> int:
    """How directly the text speaks of a place: by name, by kind, by a related word, or not."""
    if re.search(rf"\b{re.escape(place.name.lower().removeprefix('the '))}(?!\w)", text):
        return 4
    said = _stems(text)
    if said & (_stems(place.kind) | _stems(place.name) & COVERS.keys()):
        return 2
    related = {kind for word in said for kind in COVERS.get(word, "").split()}
    return int(bool(related & _stems(f"{place.kind} {place.name}")))


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"\w{3,}", text.lower())) - {"and", "the"}
    return {re.sub(r"(?<=ch|sh)es$|(?<![su])s$", "", re.sub("ies$", "y", word)) for word in words}


def _says(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", text))


def _budget(text: str, places: Sequence[Place]) -> float | None:
    text = _NEED_NOT_BE.sub("", text)
    if stated := _SUM.search(text):
        return float(next(filter(None, stated.groups())))
    if _CHEAP.search(text):  # cheap is relative to the neighbourhood, whatever its currency
        return median_low([place.price for place in places if place.price] or [0]) / 2
    return 0 if _FREE.search(text) else None
