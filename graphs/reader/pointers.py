"""The words that point at one of a guest's bookings, or away from one."""

from bot.parsing.spelling import vocabulary
from graphs.reader.context import ReaderContext
from graphs.reader.tagger import Span, Tagged
from graphs.reader.tokens import UNKNOWN, written

_EVERY = frozenset(vocabulary("all everything both"))
_EXCEPTIONS = frozenset(vocabulary("except apart besides than not isnt keep"))
_FILLERS = frozenset(vocabulary("the from for on one my our"))


def which(said: str, message: Tagged, context: ReaderContext) -> str:
    """`said` is what the tagger found. A word that we don't know may be the booking's name."""
    codes = [token.text for token in message.tokens if token.kind == "code"]
    words = list(dict.fromkeys(codes)) or _reworded(message) or said.split()
    if not words and context.asked and context.bookings and says_my_booking(message):
        return "my booking"  # and not the one being put together
    return " ".join(words + [t.text for t in message.untagged if t.word == UNKNOWN and t.text[2:]])


def says_my_booking(message: Tagged) -> bool:
    kinds = [token.kind for token in message.tokens]
    return any(
        kind in ("booking", "'table") and "owner" in kinds[max(n - 2, 0) : n]
        for n, kind in enumerate(kinds)
    )


def _reworded(message: Tagged) -> list[str]:
    """ "The two of them" is both, and a booking that is to be kept must never be the one picked."""
    words = written(message.tokens)
    tagged = [n for n, tag in enumerate(message.tags) if tag == "old"]
    if tagged and words[tagged[-1]] == "two" and "them" in words:
        return ["both"]
    days = (n for n, t in enumerate(message.tokens) if t.kind in ("weekday", "near"))
    loose = (Span("O", n, n + 1) for n in days if message.tags[n] == "O")
    spans = [*message.spans("old"), *loose]
    kept = [message.quote(span) for span in spans if _is_excepted(words[: span.first])]
    if not kept:
        return []
    picked = [said for span in message.spans("old") if (said := message.quote(span)) not in kept]
    named = [said for said in picked if _EVERY.union(["other"]).isdisjoint(said.lower().split())]
    return named or [*["all"] * (not _EVERY.isdisjoint(words)), "other", "than", *kept]


def _is_excepted(before: list[str]) -> bool:
    lead = [word for word in before if word not in _FILLERS][-1:]
    return not _EXCEPTIONS.isdisjoint(lead) or (lead == ["but"] and not _EVERY.isdisjoint(before))
