"""A message as runs of words that read as a day, a time or a party. Each word serves one value."""

import re
from collections.abc import Iterator
from datetime import time, timedelta

from bot import phrases
from bot.phrases.headcount import KNOWN_SIZE, ONE, SETS, SEVERAL, SPEAKER
from bot.phrases.spelling import plain
from graphs.reader import Context

KINDS = "day", "time", "party"
LONGEST = {"day": 7, "time": 7, "party": 14}  # words
HEADS = ONE | SEVERAL | SPEAKER | {*SETS, *KNOWN_SIZE, "more", "add", "fewer", "less", "extra"}
WORD = re.compile(r"\w+(?:[:./'’\"-]\w+)*|[+&@]")
COUNTED = re.compile(r"\d+ \D|add \d")
# More than a bare number, which is a day only when a day was asked for.
DATED = re.compile(r"\d[./-]\d|\b(?!the|for|about|date|please)[a-z]{3}|\bth\b|the \d")


class Words:
    def __init__(self, text: str, scene: Context) -> None:
        self.text, self.scene = text, scene
        self.words = list(WORD.finditer(text))
        self.taken: set[int] = set()

    def value(self, kind: str, phrase: str) -> set[object]:
        """Changes ("one more") are read against odd values, so they match only each other."""
        scene = self.scene
        if kind == "day":
            if scene.asked != "day" and not DATED.search(plain(phrase)):
                return set()
            current = scene.today + timedelta(days=1000)
            return {*phrases.days(phrase, scene.today, day_first=scene.day_first, current=current)}
        if kind == "time":
            return {*phrases.times(phrase, current=time(12, 1), now=time(12, 2))}
        party = phrases.party(phrase, current=1000)
        return {party} if party else set()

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
        for span in self._free(kind):
            phrase = self.phrase(span)
            overlaps = any(set(span) & set(other) for other in spans)
            counted = kind != "party" or (len(span) == 2 and COUNTED.match(plain(phrase)))
            if counted and not overlaps and self.readings(phrase) == [kind]:
                spans.append(span)
        return spans

    def whole(self, kind: str, span: range) -> str:
        """Take all of a phrase. A small model copies half: "Friday" for "Friday next week"."""
        self.taken.difference_update(span)
        widest = span
        for wider in self._free(kind):
            if wider.start <= span.start and span.stop <= wider.stop and self._adjoins(wider, span):
                if kind == "party":  # any unknown word would be counted as somebody's name
                    ends = {wider[0], wider[-1]}.difference(span)
                    fits = all(plain(self.words[n][0]) in HEADS for n in ends)
                else:
                    fits = not self._adds_number(wider, span)
                value = self.value(kind, self.phrase(wider)) if fits else None
                if value and value != self.value(kind, self.phrase(widest)):
                    widest = wider
        self.taken.update(widest)
        return self.phrase(widest)

    def _spoken_for(self, kind: str, span: range) -> bool:
        """The next word can show a number to be something else: "six people" is not a time."""
        for wider in range(span.start - 1, span.stop), range(span.start, span.stop + 1):
            if self._adjoins(wider, span) and not self._adds_number(wider, span):
                readings = self.readings(self.phrase(wider))
                if readings and kind not in readings:
                    return plain(self.phrase(span)).isdigit()
        return False

    def _free(self, kind: str) -> Iterator[range]:
        """Shortest first."""
        for length in range(1, LONGEST[kind] + 1):
            for start in range(len(self.words) - length + 1):
                if self.taken.isdisjoint(span := range(start, start + length)):
                    yield span

    def _adjoins(self, wider: range, span: range) -> bool:
        """Whether the words added to a span are free, with no punctuation in between."""
        if wider.start < 0 or wider.stop > len(self.words) or not self.taken.isdisjoint(wider):
            return False
        joints = [*range(wider.start, span.start), *range(span.stop - 1, wider.stop - 1)]
        gaps = (self.text[self.words[n].end() : self.words[n + 1].start()] for n in joints)
        return not any(gap.strip(" ") for gap in gaps)

    def _adds_number(self, wider: range, span: range) -> bool:
        return any(re.search(r"\d", plain(self.words[n][0])) for n in wider if n not in span)
