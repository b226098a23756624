"""Which of the house's areas a guest asks to sit in."""

from bot.domain.house import House
from bot.parsing.spelling import plain, vocabulary
from bot.services.guests.drafting import ANYWHERE
from graphs.reader.tagger import Tagged
from graphs.reader.tokens import written

_OUTDOORS = vocabulary("outside outdoor outdoors alfresco fresco terrace patio garden")
_REFUSALS = frozenset(vocabulary("not no never except avoid dont doesnt"))
_ALL_BUT = ["anywhere", "but"]
_BESIDE = frozenset(vocabulary("near by from next"))


def area(message: Tagged, house: House) -> str:
    """The one area that the guest asks for, or "anywhere" if they take a wish back."""
    if message.spans("anywhere"):
        return ANYWHERE
    outdoor = [name for name in house.areas if name.casefold() in house.venue.outdoor_areas]
    names = {word: name for name in outdoor[:1] for word in _OUTDOORS}
    names |= {plain(name): name for name in house.areas}
    words, wanted = written(message.tokens), set()
    for phrase, name in names.items():
        said = phrase.split()
        for n in (n for n in range(len(words)) if words[n : n + len(said)] == said):
            lead = [word for word in _lead(words, n) if word not in ("the", "to")]
            if message.tags[n] not in ("ask", "name") and _BESIDE.isdisjoint(lead[-1:]):
                refused = _REFUSALS.intersection(lead) or lead[-2:] == _ALL_BUT
                wanted.add(ANYWHERE if refused else name)
    wanted = wanted - {ANYWHERE} or wanted
    return wanted.pop() if len(wanted) == 1 else ""


def _lead(words: list[str], n: int) -> list[str]:
    """The few words before a word, back to a mark."""
    lead = words[max(n - 5, 0) : n]
    return lead[max((m + 1 for m, word in enumerate(lead) if not word.isalnum()), default=0) :]
