"""The words of a one-line command, from which each value is taken as it is recognised."""

import re
from collections.abc import Callable, Iterator
from datetime import date, time
from itertools import groupby

from bot import phrases
from bot.commands.command import Mistyped
from bot.domain.house import House
from bot.phrases.spelling import MONTHS, plain, vocabulary
from bot.wording import usage as say

Reader = Callable[[str], object]  # the meaning of a phrase; falsy if it has none

MAX_WORDS, MAX_PHRASE = 40, 6  # later words can only be notes
LINKS = vocabulary("at on for under the from to until till through - – and time day date length")
NEAR = {"not", "no", "near", "by", "the", "avoid"}  # "near bar" is a note, not an area
PHONE_LABELS = vocabulary("phone tel mobile mob cell ph")
YOUNG = r"(?: and| plus| ,)? (?:\d+|a) (?:kids?|child|children|baby|babies|infants?)"
HEADS = rf"(?:people|covers|guests|adults?(?:{YOUNG})*|plus \d+)"
PARTY = re.compile(rf"(?:(?:table )?for|x|party(?: of)?) \d+(?: {HEADS})?|\d+ {HEADS}")
QUOTED = re.compile(r'["“]([^"“”]*)["”]')
LENGTH = re.compile(r"(?:for )?[\d.]+ (?:hour(?: \d+(?: m| minute)?)?|minute|m)")


class Words:
    def __init__(self, line: str) -> None:
        self.words = line.split()
        self.taken: set[int] = set()

    def text(self, span: range) -> str:
        return " ".join(self.words[n] for n in span).strip(",; ")

    def take(self, read: Reader) -> str:
        """The first phrase that reads, at its longest."""
        spans = [span for span in self._spans() if read(self.text(span))]
        if not spans:
            return ""
        span = min(spans, key=lambda span: (span.start, -len(span)))
        if rival := next((s for s in spans if s.start in span and s.stop > span.stop), None):
            raise Mistyped(say.unclear(self.text(range(span.start, rival.stop))))  # "4 March 12"
        self.taken.update(span)
        return self.text(span)

    def take_unless_near(self, read: Reader) -> str:
        """Like `take`, but not from a wish such as "not T3"."""
        wishes = set(filter(self._is_wish, range(len(self.words)))) - self.taken
        self.taken |= wishes
        found = self.take(read)
        self.taken -= wishes
        return found

    def take_phone(self) -> str:
        """Groups of digits, stopping short of a party size or a date that follows them."""
        for start, word in enumerate(self.words[:MAX_WORDS]):
            if not re.fullmatch(r"[+(0][\d().+-]+,?|\d{3}[\d().-]*,?", word) or _is_date(word):
                continue
            stop = start + 1
            while stop < len(self.words) and _continues(self.words[start:stop], self.words[stop]):
                stop += 1
            if 7 <= _digits(self.words[start:stop]) <= 15:
                labelled = start > 0 and self.words[start - 1].lower().strip(".:") in PHONE_LABELS
                self.taken.update(range(start - labelled, stop))
                return self.text(range(start, stop))
        return ""

    def left(self) -> list[range]:
        """The runs of words that were not taken, less those that only led up to a value."""
        runs = []
        for taken, group in groupby(range(len(self.words)), self.taken.__contains__):
            run = list(group)
            while run and run[-1] + 1 < len(self.words) and self.words[run[-1]] in LINKS:
                run.pop()
            if run and not taken and self.text(span := range(run[0], run[-1] + 1)):
                runs.append(span)
        return runs

    def _is_wish(self, n: int) -> bool:
        """The last word of "not on T3" or "drinks in the bar", but not "Li on the terrace"."""
        match ["", "", *self.words[max(n - 3, 0) : n]]:
            case [*_, word, "on" | "in" | "at", "the"]:
                prose = word.islower() and not word.endswith(",") and n - 3 not in self.taken
                return prose or word.casefold() in NEAR
            case [*_, word, "on" | "in" | "at" | "table"] | [*_, word]:
                return word.casefold() in NEAR
        return False

    def _spans(self) -> Iterator[range]:
        for start in range(min(len(self.words), MAX_WORDS)):
            for last in range(start, min(start + MAX_PHRASE, len(self.words))):
                if last in self.taken:
                    break
                yield range(start, last + 1)


def number(phrase: str) -> bool:
    return " " not in phrase and not phrase.startswith("+") and plain(phrase).isdigit()


def party(phrase: str) -> bool:
    """One that says it is a party size: "for 4", "x4", "4 people"."""
    return bool(PARTY.fullmatch(plain(phrase.replace("×", "x"))))


def length(phrase: str) -> bool:
    return bool(LENGTH.fullmatch(plain(phrase)))


def day(phrase: str, today: date, day_first: bool) -> list[date]:
    """A bare number is no part of a day, unless it stands by a month: "fri 4" is for four."""
    words = plain(phrase).split()
    counted = "a" in words or any(map(number, phrase.split()))
    if words[:1] == ["for"] and counted:
        return []  # "for a week" is how long, not when
    if counted and not {*MONTHS, "day", "week", "fortnight"} & set(words):
        return []
    return phrases.days(phrase, today, day_first=day_first)


def clock(phrase: str, today: date) -> list[time]:
    """One that says it is a time. A second number is the party: "4 10pm" is not ten past four."""
    words, spelt = phrase.split(), plain(phrase)
    if (
        (number(phrase) and len(spelt) < 3)
        or re.search(r"\bfor\b|/|\d-\d", spelt)
        or (sum(bool(re.search(r"\d", plain(word))) for word in words) > 1 and not _past(spelt))
        or any(word.isalpha() and day(word, today, True) for word in words)
    ):
        return []
    unmarked = set(re.sub(r"\b\d\d?\b(?![:.])", "", spelt).split()) <= {"on", "the", ","}
    return [] if unmarked else phrases.times(phrase, current=time(12))


def tables(phrase: str, house: House) -> tuple[str, ...]:
    """Such as "T3", "T1+T2" or "table 12"."""
    if table := house.table(phrase):
        return (table.name,)
    names = re.sub(r"(?i)^tables?\s+", "", phrase)
    parts = re.split(r"\s*(?:[+,&]|\band\b)\s*", names)
    for reading in parts, " ".join(parts).split():
        if reading and all(found := [house.table(name) for name in reading]):
            return tuple(dict.fromkeys(table.name for table in found if table))
    return ()


def area(phrase: str, house: House) -> str:
    return next((name for name in house.areas if name.casefold() == phrase.casefold()), "")


def _past(spelt: str) -> bool:
    return bool(re.fullmatch(r"(?:at )?\d+ (?:past|to) \d+(?: [ap]m)?", spelt))


def _is_date(word: str) -> bool:
    return bool(re.fullmatch(r"(?:\d{4}([-.])\d\d?\1\d\d?|\d\d?[-.]\d\d?(?:[-.]\d{2,4})?),?", word))


def _digits(words: list[str]) -> int:
    return sum(map(str.isdigit, "".join(words)))


def _continues(groups: list[str], word: str) -> bool:
    if groups[-1].endswith(",") or _is_date(word) or not re.fullmatch(r"[\d().-]+,?", word):
        return False
    abroad = groups[0].startswith("+")
    return _digits(groups) < 10 + abroad and (_digits([word]) > 1 or (abroad and len(groups) == 1))
