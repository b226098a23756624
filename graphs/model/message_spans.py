"""A message as runs of words that read as a day, a time or a party. Each word serves one value."""

import re
from collections.abc import Iterable, Iterator
from datetime import time, timedelta
from itertools import pairwise

from bot import parsing
from bot.parsing.calendar import MONTHS
from bot.parsing.party_phrases import KNOWN_SIZE, ONE, SETS, SEVERAL, SPEAKER
from bot.parsing.spelling import MENTION, plain
from graphs.reader import ReaderContext

KINDS = "day", "time", "party"
LONGEST = {"day": 7, "time": 7, "party": 14}  # words
HEADS = ONE | SEVERAL | SPEAKER | {*SETS, *KNOWN_SIZE, "more", "add", "fewer", "less", "extra"}
WORD = re.compile(rf"{MENTION.pattern}|[$£€]?\w+(?:[:./'’\"-]\w+)*|[+&@]", re.I)
# The shortest phrase for a value begins or ends with one of these, so the search starts from them.
CORE = {
    "day": re.compile(
        rf"\d|day|week|month|night|morrow|now|hour|minute|mas$|nye|valentine|patrick|halloween"
        rf"|morning|noon|evening|lunch|dinner|brunch|breakfast|{'|'.join(MONTHS)}"
    ),
    "time": re.compile(r"\d|noon|night|now|same|hour|minute|half|quarter|later|earlier|sooner"),
    "party": re.compile(rf"\d|\b(?:{'|'.join(HEADS)}|and|plus|with|another|same|solo|alone)\b"),
}
# Limits on one message, which keep its checks to some 25 ms. A reading is one phrase as one kind.
MOST_WORDS, MOST_CORES, MOST_READINGS = 200, 60, 500
# What a value looks like when nothing but its own words vouches for it.
PLAIN = {
    "day": re.compile(rf"(?!(?:{'|'.join(MONTHS)}|now|a|an)$)"),
    "time": re.compile(r".*(?:\d[:.h ]?\d\d|[ap]m|clock|noon|night|half|quarter|ier|ater)|at \d"),
    "party": re.compile(rf"\d+ (?:of us|top|{'|'.join(HEADS)})$|(?:add|party of|table for) \d+$"),
}
LOOKALIKE = re.compile(r"[$£€]|\bwe['’]d\b|^20\d[1-46-9]$", re.I)  # no Wednesday, no 20:27
VAGUE = re.compile(r"(?:it|that|is|it['’]?s) ", re.I)  # "make it 8" may be an hour or a party
YEAR = re.compile(r" 20\d\d$")
SUBJECT = re.compile(r"i (?!and\b|with\b|plus\b|[+&])", re.I)  # "I have 3 people" is three
MINUTES = re.compile(r"(?:fifteen|thirty|forty.five)$", re.I)
REFUSED = re.compile(r"\b(?:not|instead of|rather than)(?: on| at| for| the)* $", re.I)
CORRECTED = re.compile(r"\b(?:no|wait|sorry|oops|meant?|actually|scratch that)\b", re.I)
CALENDAR = re.compile(rf"\b(?:th|{'|'.join(MONTHS)})\b")
# More than a bare number, which is a day only when a day was asked for.
DATED = re.compile(r"\d[./-]\d|\b(?!the|for|about|date|please)[a-z]{3}|\bth\b|the \d")


class Tangled(Exception):
    """A message has too many figures to check without keeping other guests waiting."""


class MessageSpans:
    def __init__(self, text: str, scene: ReaderContext) -> None:
        self.text, self.scene = text, scene
        self.words = list(WORD.finditer(text))
        self.taken: set[int] = set()
        self.values: dict[tuple[str, str], set[object]] = {}
        if len(self.words) > MOST_WORDS:
            raise Tangled
        self.spelt = [plain(word[0]) for word in self.words]
        self.cores = {
            kind: [n for n, word in enumerate(self.spelt) if core.search(word)]
            for kind, core in CORE.items()
        }
        holidays = {start for start, _ in parsing.holiday_spans(text, scene.house.venue.country)}
        named = {n for n, word in enumerate(self.words) if word.start() in holidays}
        self.cores["day"] = sorted({*self.cores["day"], *named})
        if max(map(len, self.cores.values())) > MOST_CORES:
            raise Tangled

    def value(self, kind: str, phrase: str) -> set[object]:
        if (kind, phrase) not in self.values:
            if len(self.values) >= MOST_READINGS:
                raise Tangled
            self.values[kind, phrase] = self._value(kind, phrase)
        return self.values[kind, phrase]

    def _value(self, kind: str, phrase: str) -> set[object]:
        """Changes ("one more") are read against odd values, so they match only each other."""
        scene = self.scene
        if LOOKALIKE.search(phrase):
            return set()
        if kind == "day":
            if scene.asked != "day" and not DATED.search(plain(phrase)):
                return set()
            current = scene.today + timedelta(days=1000)
            order, country = scene.day_first, scene.house.venue.country
            return {
                *parsing.days(
                    phrase, scene.today, day_first=order, current=current, country=country
                )
            }
        if kind == "time":
            times = parsing.times(phrase, current=time(12, 1), now=time(12, 2))
            return set() if "/" in phrase else {*times}
        party, words = parsing.party(phrase, current=1000), plain(phrase).split()
        mentioned = party == 1 and not ONE.isdisjoint(words) and {"1", *SPEAKER}.isdisjoint(words)
        return (
            {party} if party and not mentioned and not re.fullmatch(r"\d{3,4}", phrase) else set()
        )

    def readings(self, phrase: str) -> list[str]:
        return [kind for kind in KINDS if self.value(kind, phrase)]

    def phrase(self, span: range) -> str:
        return self.text[self.words[span[0]].start() : self.words[span[-1]].end()]

    def meaning(self, kind: str, phrase: str) -> range | None:
        """The fewest free words that mean the same as a phrase."""
        meant = self.value(kind, phrase)
        for span in self._free(kind) if meant else ():
            if meant & self.value(kind, self.phrase(span)) and not self._spoken_for(kind, span):
                return span
        return None

    def unmistakable(self, kind: str) -> list[range]:
        """The free runs that can be nothing else: "tomorrow", "7pm", "4 people"."""
        spans: list[range] = []
        for span in self._free(kind, longest=3):
            phrase = self.phrase(span)
            if any(set(span) & set(other) for other in spans):
                continue
            if (
                PLAIN[kind].match(plain(phrase))
                and not re.search(r"[,.!?] |^(?:first|second|third)$", phrase)
                and self.value(kind, phrase)
                and self.readings(phrase) == [kind]
            ):
                wide = self._widest(kind, span)
                spans = [other for other in spans if not set(other) & set(wide)] + [wide]
        return sorted(spans, key=lambda span: span.start)

    def strike_out(self) -> None:
        """Set aside what the guest takes back: "not Monday", "Monday, sorry, Tuesday"."""
        struck: list[range] = []
        for kind in KINDS:
            spans = self.unmistakable(kind)
            refused = [s for s in spans if self._refused(s)]
            struck += refused
            for first, second in pairwise(s for s in spans if s not in refused):
                between = range(first.stop, second.start)
                if 0 < len(between) <= 5 and CORRECTED.search(self.phrase(between)):
                    struck.append(first)
        self.taken.update(*struck)

    def table_for(self) -> range | None:
        """Once the time is known, a "for 4" that is left over is the party."""
        pairs = (span for span in self._free("party", longest=2) if len(span) == 2)
        found = [
            span
            for span in pairs
            if re.fullmatch(r"for \d\d?", plain(self.phrase(span)))
            and not self._spoken_for("party", span[1:])
        ]
        return found[0][1:] if len(found) == 1 else None

    def whole(self, kind: str, span: range) -> str:
        """Take all of a phrase. A small model copies half: "Friday" for "Friday next week"."""
        self.taken.difference_update(span)
        widest = self._widest(kind, span)
        self.taken.update(widest)
        return self.phrase(widest)

    def _refused(self, span: range) -> bool:
        start = self.words[span[0]].start()
        return bool(REFUSED.search(self.text, max(start - 40, 0), start))

    def _widest(self, kind: str, span: range) -> range:
        widest = span
        for wider in self._around(kind, span):
            value = self._widens(kind, wider, span) and self.value(kind, self.phrase(wider))
            dated = kind == "day" and YEAR.search(self.phrase(wider))
            if value and (dated or value != self.value(kind, self.phrase(widest))):
                widest = wider
        return widest

    def _widens(self, kind: str, wider: range, span: range) -> bool:
        if kind == "party":  # any unknown word would be counted as somebody's name
            ends = {wider[0], wider[-1]}.difference(span)
            if not all(self.spelt[n].removeprefix("a ") in HEADS for n in ends):
                return False
            listed = plain(self.phrase(span)) in SPEAKER and " and " in self.phrase(wider)
            goes_on = self.text[self.words[wider[-1]].end() :].startswith(", and ")
            joined = self._adjoins(wider, span, " ," if listed and not goes_on else " ")
            return joined and not SUBJECT.match(self.phrase(wider))
        if kind == "day" and CALENDAR.search(plain(self.phrase(wider))):  # "Sunday, May 2"
            return self._adjoins(wider, span, " ,")
        spelt = kind == "time" and wider.start == span.start and MINUTES.search(self.phrase(wider))
        return self._adjoins(wider, span) and bool(spelt or not self._adds_number(wider, span))

    def _spoken_for(self, kind: str, span: range) -> bool:
        """The next word can show a number to be something else: "six people" is not a time."""
        for wider in range(span.start - 1, span.stop), range(span.start, span.stop + 1):
            if self._adjoins(wider, span) and not self._adds_number(wider, span):
                readings = self.readings(self.phrase(wider))
                vague = VAGUE.match(self.phrase(wider))
                if readings and kind not in readings and not vague:
                    return plain(self.phrase(span)).isdigit()
        return False

    def _free(self, kind: str, longest: int = 0) -> Iterator[range]:
        """The runs that could be a value, shortest first."""
        cores = self.cores[kind]
        for length in range(1, (longest or LONGEST[kind]) + 1):
            yield from self._runs(sorted({*cores, *(n + 1 - length for n in cores)}), length)

    def _around(self, kind: str, span: range) -> Iterator[range]:
        """The runs that hold a span, shortest first."""
        for length in range(len(span), LONGEST[kind] + 1):
            yield from self._runs(range(span.stop - length, span.start + 1), length)

    def _runs(self, starts: Iterable[int], length: int) -> Iterator[range]:
        for start in starts:
            span = range(start, start + length)
            if start >= 0 and span.stop <= len(self.words) and self.taken.isdisjoint(span):
                yield span

    def _adjoins(self, wider: range, span: range, marks: str = " ") -> bool:
        """Whether the words added to a span are free, with no punctuation in between."""
        if wider.start < 0 or wider.stop > len(self.words) or not self.taken.isdisjoint(wider):
            return False
        joints = [*range(wider.start, span.start), *range(span.stop - 1, wider.stop - 1)]
        gaps = (self.text[self.words[n].end() : self.words[n + 1].start()] for n in joints)
        return not any(gap.strip(marks) for gap in gaps)

    def _adds_number(self, wider: range, span: range) -> bool:
        return any(re.search(r"\d", self.spelt[n]) for n in wider if n not in span)
