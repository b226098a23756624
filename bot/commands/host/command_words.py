"""The words of a one-line command, from which each value is taken as it is recognised."""

import re
from collections.abc import Callable, Iterator
from datetime import date, time
from itertools import groupby

from bot import parsing
from bot.commands.command import Mistyped
from bot.domain.house import House
from bot.parsing import table_lists
from bot.parsing.calendar import MONTHS
from bot.parsing.spelling import plain, vocabulary
from bot.wording import usage_text

Reader = Callable[[str], object]  # the meaning of a phrase; falsy if it has none

MAX_WORDS, MAX_PHRASE = 40, 6  # later words can only be notes
LINKS = vocabulary("at on in for under the from to until till through - – and")
LABELS = vocabulary("time day date length")
PHONE_LABELS = vocabulary("phone tel mobile mob cell ph")
YOUNG = r"(?: and| plus| ,)? (?:\d+|a) (?:kids?|child|children|baby|babies|infants?)"
HEADS = rf"(?:people|covers|guests|adults?(?:{YOUNG})*|plus \d+)"
PARTY = re.compile(rf"(?:(?:table )?for|x|party(?: of)?) \d+(?: {HEADS})?|\d+ {HEADS}")
QUOTED = re.compile(r'["“]([^"“”]*)["”]')
LENGTH = re.compile(r"(?:for )?[\d.]+ (?:hour(?: \d+(?: m| minute)?)?|minute|m)")


class CommandWords:
    def __init__(self, line: str) -> None:
        self.words = line.split()
        self.taken: set[int] = set()
        self.remarks: set[int] = set()  # words from which no value is taken

    def text(self, span: range) -> str:
        return " ".join(self.words[n] for n in span).strip(",; ")

    def take(self, read: Reader) -> str:
        """The first phrase that reads, at its longest."""
        spans = [span for span in self.spans() if read(self.text(span))]
        if not spans:
            return ""
        span = spans[0]
        if rival := next((s for s in spans if s.start in span and s.stop > span.stop), None):
            raise Mistyped(
                usage_text.unclear(self.text(range(span.start, rival.stop)))
            )  # "4 March 12"
        self.taken.update(span)
        return self.text(span)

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
            first, *more = group
            run = range(first, first + len(more) + 1)
            if run.stop < len(self.words):
                run = self.unlinked(run, labels=run[-1] not in self.remarks)
            if not taken and self.text(run):
                runs.append(run)
        return runs

    def unlinked(self, run: range, *, labels: bool = True) -> range:
        """A run without the "on the" that ties it to the value after it."""
        links = (*LINKS, *LABELS) if labels else LINKS
        while run and self.words[run[-1]] in links:
            run = run[:-1]
        return run

    def clause_from(self, start: int) -> range:
        """The words up to the next comma, or to whatever has been taken."""
        later = range(start + 1, len(self.words))
        ends = (n for n in later if self.opens_clause(n) or n in self.taken)
        return range(start, start if start in self.taken else next(ends, len(self.words)))

    def opens_clause(self, n: int) -> bool:
        return n == 0 or n - 1 in self.taken or self.words[n - 1].endswith((",", ";"))

    def spans(self, starts: range = range(MAX_WORDS)) -> Iterator[range]:
        """Each run that could be a value: earliest first, and then longest first."""
        barred = self.taken | self.remarks
        for start in range(starts.start, min(starts.stop, MAX_WORDS)):
            for stop in range(min(start + MAX_PHRASE, len(self.words)), start, -1):
                if barred.isdisjoint(span := range(start, stop)):
                    yield span


def number(phrase: str) -> bool:
    return " " not in phrase and not phrase.startswith("+") and plain(phrase).isdigit()


def party(phrase: str) -> bool:
    """One that says it is a party size: "for 4", "x4", "4 people"."""
    return bool(PARTY.fullmatch(plain(phrase.replace("×", "x"))))


def length(phrase: str) -> bool:
    return bool(LENGTH.fullmatch(plain(phrase)))


def day(phrase: str, today: date, day_first: bool, country: str = "") -> list[date]:
    """A bare number is no part of a day, unless it stands by a month: "fri 4" is for four."""
    words = plain(phrase).split()
    counted = "a" in words or any(map(number, phrase.split()))
    if words[:1] == ["for"] and counted:
        return []  # "for a week" is how long, not when
    if counted and not {*MONTHS, "day", "week", "fortnight"} & set(words):
        return []
    return parsing.days(phrase, today, day_first=day_first, country=country)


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
    return [] if unmarked else parsing.times(phrase, current=time(12))


def tables(phrase: str, house: House) -> tuple[str, ...]:
    """Such as "T3", "T1+T2" or "table 12"."""
    named = table_lists.names(phrase, house.table_names, spaced=True)
    dangling = re.search(r"(?i)^(?:[+&]|and\b)|(?:[+&]|\band|\btables?)$", phrase)
    return named if all(map(house.table, named)) and not dangling else ()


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
