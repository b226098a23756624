"""Tracing a model's values back to the guest's words. An intent holds the guest's own phrase,
so a value that the model made up, or added a "pm" to, never reaches it."""

import re
from collections.abc import Mapping

from bot.parsing.party_phrases import SPEAKER
from bot.parsing.spelling import MENTION, plain
from graphs.model import foreign
from graphs.model.message_spans import KINDS, MessageSpans
from graphs.reader import ReaderContext

NAME_CUE = r"\b(?:(?:name|under|nome|nombre|nom)\b(?:\W+\w+){0,2}|for|i'?m|i am|this is|call me)"
NAMED = re.compile(
    r"\b(?i:under|this is|name(?:['’]s| is| of|:)?) "
    r"((?:(?:Mr|Mrs|Ms|Dr)\.? )?[A-Z][a-z'’][\w'’-]*(?: [A-Z][\w'’-]+){0,2})"
)
OTHERS = re.compile(rf" and |{MENTION.pattern}", re.I)
SLIGHT = {"th", "am", "pm", "the", "at", "on", "people"}


class Grounding:
    def __init__(self, text: str, scene: ReaderContext, *, glean: bool = False) -> None:
        """With `glean`, a value that the model passed over is taken if there is no mistaking it."""
        self.text, self.scene, self.words = text, scene, MessageSpans(text, scene)
        self.glean = glean
        self.words.strike_out()

    def reserve(self, details: Mapping[str, str]) -> set[str]:
        """Set aside the words of the details that can be read already, and say which those are."""
        known = {key for key in details if key not in KINDS or self.words.value(key, details[key])}
        for kind in filter(known.__contains__, KINDS):
            if span := self._claim(kind, details[kind]):
                self.words.whole(kind, span)
        if span := self._claim("party", details.get("figure", "")):
            self.words.whole("party", span)
        return known

    def details(self, said: Mapping[str, str]) -> dict[str, str]:
        """Those of the model's details that the guest gave."""
        notes, area = self._quote(said.get("notes", "")), said.get("area", "")
        found = self._terms(self._refiled(said)) | {
            "name": self._name(said.get("name", "")) or self._missed_name(),
            "phone": self._quote(said.get("phone", "")),
            "notes": "" if self.words.readings(notes) else notes,
            "area": area.rpartition("=")[2].strip() if self._quote(area) else "",
        }
        return {key: phrase for key, phrase in found.items() if phrase}

    def which(self, said: str) -> str:
        """The words that pick a booking."""
        span = self._claim("day", said) or self._claim("time", said)
        return self._quote(said) or (self.words.phrase(span) if span else "")

    def _refiled(self, said: Mapping[str, str]) -> dict[str, str]:
        """The day, time and party, even if "18:30" was filed under day or notes."""
        given = {kind: said[kind] for kind in KINDS if said.get(kind)}
        for key, phrase in said.items():
            readings = self.words.readings(phrase) if key in (*KINDS, "notes") else []
            if key == "notes" and "party" in readings:  # "for my friend"
                continue
            if self.scene.asked in readings and len(self.text.split()) == 1:
                return {self.scene.asked: phrase}
            if len(readings) == 1 and readings[0] not in given:
                given.pop(key, None)
                given[readings[0]] = phrase
        return given

    def _terms(self, given: Mapping[str, str]) -> dict[str, str]:
        def precedence(kind: str) -> tuple[bool, ...]:
            """Who gets a disputed number: a date, a faithful copy, the answer to our question."""
            dated = kind == "day" and not given[kind].isdigit()
            return not dated, not self._quote(given[kind]), kind != self.scene.asked

        spans = {kind: self._claim(kind, given[kind]) for kind in sorted(given, key=precedence)}
        found: dict[str, str] = {}
        for kind in KINDS:
            said = given.get(kind, "")
            span = spans.get(kind) or self._missed(kind, said)
            if kind == "party" and self.glean and found["time"]:
                span = span or self.words.table_for()
            found[kind] = self.words.whole(kind, span) if span else self._translated(kind, said)
        if plain(found["party"]) in SPEAKER and OTHERS.search(
            self.text.partition(found["party"])[2]
        ):
            found["party"] = ""  # only the head of a list: better to ask how many
        return found

    def _claim(self, kind: str, said: str) -> range | None:
        for part in re.split(r"[=(]", said):
            if span := self.words.meaning(kind, part):
                self.words.taken.update(span)
                return span
        return None

    def _missed(self, kind: str, said: str) -> range | None:
        """The words that the model half gives ("June 6" for "the 6th"), or the only ones left."""
        spans = self.words.unmistakable(kind)
        marks = set(plain(said).split()) - SLIGHT
        alike = [span for span in spans if marks & set(plain(self.words.phrase(span)).split())]
        alone = self.glean and len(spans) == 1 and "=" not in said
        return (alike or spans)[0] if alike or alone else None

    def _translated(self, kind: str, said: str) -> str:
        """In "amanhã = tomorrow" the source is there, but only the model can read it."""
        if kind == "day" and (day := foreign.day_in(MENTION.sub("", self.text), said)):
            return day
        source, english = self._quote(said), said.partition("=")[2].strip()
        unread = source and not self.words.readings(source)
        return english if unread and self.words.value(kind, english) else ""

    def _name(self, said: str) -> str:
        name = self._quote(said)
        cued = re.search(rf"{NAME_CUE}\W+(?<!@){re.escape(name)}", self.text, re.I)
        venue = name.casefold() in self.scene.house.venue.name.casefold()
        plausible = cued and not venue and not self.words.readings(name)
        asked = self.scene.asked == "name" and f"@{name}" not in self.text
        return name if plausible or asked else ""

    def _missed_name(self) -> str:
        named = NAMED.search(self.text) if self.glean else None
        return self._name(named[1]) if named and not named[1].endswith(("'s", "’s")) else ""

    def _quote(self, said: str) -> str:
        """The same words as the guest typed them, or nothing."""
        words = re.findall(r"\w+", said.partition("=")[0])
        pattern = r"(?<!\w)\+?" + r"\W*".join(map(re.escape, words)) + r"(?!\w)"
        found = re.search(pattern, self.text, re.I) if words else None
        return found[0] if found else ""
