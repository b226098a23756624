"""Tracing a model's values back to the guest's words. The desk is given the guest's own phrase,
so a value that the model made up, or added a "pm" to, never reaches it."""

import re
from collections.abc import Iterator, Mapping
from datetime import date, time, timedelta

from bot import phrases
from bot.phrases.headcount import KNOWN_SIZE, ONE, SETS, SEVERAL, SPEAKER
from bot.phrases.spelling import plain
from graphs.reader import Context

KINDS = "day", "time", "party"
LONGEST = {"day": 7, "time": 7, "party": 14}  # words
HEADS = ONE | SEVERAL | SPEAKER | {*SETS, *KNOWN_SIZE, "more", "add", "fewer", "less", "extra"}
WORD = re.compile(r"\w+(?:[:./'’\"-]\w+)*|[+&@]")
NAME_CUE = r"\b(?:(?:name|under|nome|nombre|nom)\b(?:\W+\w+){0,2}|for|i'?m|i am|this is|call me)"
DATED = re.compile(
    r"\d[./-]\d|\b(?!the|for|about|date|please)[a-z]{3}|\bth\b|the \d"
)  # not a bare 2
DECLINING = re.compile(
    r"\b(?:n[aoã]o?h?|non|nein|nope|not|never|nvm|\w+n['’]t|(?:ca|do|wo)nt|cannot|can[cs]|cxl|ann?ul"
    r"\w*|canc\w+|storn\w+|forget|drop|scrap|scratch|bail|ditch|delete|remove|release|off|skip"
    r"|unable|sorry|afraid|unfortunately|gone|leave|nix|kill|undo|stop)\b",
    re.I,
)


class Sources:
    """One message. Each of its words is the source of one value at most."""

    def __init__(self, text: str, scene: Context) -> None:
        self.text, self.scene = text, scene
        self.words = list(WORD.finditer(text))
        self.taken: set[int] = set()

    def reserve(self, details: Mapping[str, str]) -> set[str]:
        """Set aside the words of the details that can be read already, and say which those are."""
        known = {key for key in details if key not in KINDS or self._value(key, details[key])}
        for key in known.intersection(KINDS):
            if span := self._claim(key, details[key]):
                self._widened(key, span)
        return known

    def declines(self) -> bool:
        return bool(DECLINING.search(self.text))

    def days_named(self) -> list[date]:
        """The readings of the first phrase that can only be a day."""
        for span in self._free_spans("day"):
            if self._readers(self._phrase(span)) == ["day"]:
                phrase, scene = self._widened("day", span), self.scene
                return phrases.days(phrase, scene.today, day_first=scene.day_first)
        return []

    def details(self, said: Mapping[str, str]) -> dict[str, str]:
        """Those of the model's details that the guest gave."""
        given = self._refiled(said)

        def precedence(kind: str) -> tuple[bool, ...]:
            dated = kind == "day" and not given[kind].isdigit()
            return not dated, not self.quote(given[kind]), kind != self.scene.asked

        spans = {kind: self._claim(kind, given[kind]) for kind in sorted(given, key=precedence)}
        found = {}
        for kind, span in spans.items():
            span = span or self._claim_instead(kind, given[kind])
            found[kind] = self._widened(kind, span) if span else self._translated(kind, given[kind])
        notes = self.quote(said.get("notes", ""))
        found["notes"] = "" if self._readers(notes) else notes
        found["phone"] = self.quote(said.get("phone", ""))
        found |= {
            "name": self._name(said.get("name", "")),
            "area": self._area(said.get("area", "")),
        }
        return {key: phrase for key, phrase in found.items() if phrase}

    def which(self, said: str) -> str:
        """The words that pick a booking."""
        span = self._claim("day", said) or self._claim("time", said)
        return self.quote(said) or (self._phrase(span) if span else "")

    def quote(self, said: str) -> str:
        """The same words as the guest typed them, or nothing."""
        words = re.findall(r"\w+", said.partition("=")[0])
        pattern = r"(?<!\w)\+?" + r"\W*".join(map(re.escape, words)) + r"(?!\w)"
        found = re.search(pattern, self.text, re.I) if words else None
        return found[0] if found else ""

    def _refiled(self, said: Mapping[str, str]) -> dict[str, str]:
        """The day, time and party, even if "18:30" was filed under day or notes."""
        given = {kind: said[kind] for kind in KINDS if said.get(kind)}
        for key, phrase in said.items():
            readers = self._readers(phrase) if key in (*KINDS, "notes") else []
            if self.scene.asked in readers and len(self.words) == 1:
                return {self.scene.asked: phrase}
            if len(readers) == 1 and readers[0] not in given:
                given.pop(key, None)
                given[readers[0]] = phrase
        return given

    def _name(self, said: str) -> str:
        name = self.quote(said)
        cued = re.search(rf"{NAME_CUE}\W+{re.escape(name)}", self.text, re.I)
        venue = name.casefold() in self.scene.house.venue.name.casefold()
        plausible = cued and not venue and not self._readers(name)
        return name if plausible or self.scene.asked == "name" else ""

    def _area(self, said: str) -> str:
        return said.rpartition("=")[2].strip() if self.quote(said) else ""

    def _translated(self, kind: str, said: str) -> str:
        """In "amanhã = tomorrow" the source is there, but only the model can read it."""
        source, _, english = said.partition("=")
        foreign = self.quote(source) and not self._readers(source)
        return english.strip() if foreign and self._value(kind, english) else ""

    def _claim(self, kind: str, said: str) -> range | None:
        """Take the fewest free words that mean what the model said."""
        readings = (self._value(kind, part) for part in re.split(r"[=(]", said))
        if not (meant := next(filter(None, readings), None)):
            return None
        for span in self._free_spans(kind):
            if meant & self._value(kind, self._phrase(span)) and not self._spoken_for(kind, span):
                self.taken.update(span)
                return span
        return None

    def _claim_instead(self, kind: str, said: str) -> range | None:
        """The model saw a value but miscopied it: "June 6" for "the 6th". Take the words that it
        half gives or else, for a value still wanted, the only ones that could be meant."""
        spans: list[range] = []
        for span in self._free_spans(kind):
            overlaps = any(set(span) & set(other) for other in spans)
            phrase = self._phrase(span)
            counted = kind != "party" or (len(span) == 2 and re.match(r"\d+ \D", plain(phrase)))
            if counted and not overlaps and self._readers(phrase) == [kind]:
                spans.append(span)
        words = set(plain(said).split()) - {"th", "am", "pm", "the", "at", "on", "people"}
        alike = [span for span in spans if words & set(plain(self._phrase(span)).split())]
        wanted = kind not in self.scene.known and not self.scene.bookings and "=" not in said
        if not (alike or (wanted and len(spans) == 1)):
            return None
        self.taken.update(span := (alike or spans)[0])
        return span

    def _spoken_for(self, kind: str, span: range) -> bool:
        """The next word can show a number to be something else: "six people" is not a time."""
        for wider in range(span.start - 1, span.stop), range(span.start, span.stop + 1):
            if self._adjoins(wider, span) and not self._adds_number(wider, span):
                readers = self._readers(self._phrase(wider))
                if readers and kind not in readers:
                    return plain(self._phrase(span)).isdigit()
        return False

    def _widened(self, kind: str, span: range) -> str:
        """A small model copies half a phrase: "Friday" for "Friday next week"."""
        self.taken.difference_update(span)
        widest = span
        for wider in self._free_spans(kind):
            if wider.start <= span.start and span.stop <= wider.stop and self._adjoins(wider, span):
                ends = {wider[0], wider[-1]}.difference(span)
                if kind == "party":  # any unknown word would be counted as somebody's name
                    fits = all(plain(self.words[n][0]) in HEADS for n in ends)
                else:
                    fits = not self._adds_number(wider, span)
                value = self._value(kind, self._phrase(wider)) if fits else None
                if value and value != self._value(kind, self._phrase(widest)):
                    widest = wider
        self.taken.update(widest)
        return self._phrase(widest)

    def _free_spans(self, kind: str) -> Iterator[range]:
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

    def _phrase(self, span: range) -> str:
        return self.text[self.words[span[0]].start() : self.words[span[-1]].end()]

    def _readers(self, phrase: str) -> list[str]:
        return [kind for kind in KINDS if self._value(kind, phrase)]

    def _value(self, kind: str, phrase: str) -> set[object]:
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
