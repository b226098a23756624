"""Which words of a one-line booking are a remark, so that no value is taken out of one.

Position decides. After the name, a word that is no value opens a remark, which runs to the next
comma or phone number: "Ito hates table T2" names a table, and asks for none.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.commands.command import Mistyped
from bot.commands.host import repeats
from bot.commands.host.command_words import QUOTED, CommandWords, Reader
from bot.parsing.spelling import vocabulary
from bot.wording import usage_text

_NEED = (
    r"\S+\s+(?:allerg|intoleran|free\b)|allerg|(?:gf|df|vip|nuts?|gluten|dairy|vegan|veggie"
    r"|vegetarian|co?eliac|halal|kosher|birthday|bday|anniversary|wheelchair|high ?chairs?|pram"
    r"|window|quiet|regular)\b"
)
# Where a name stops and the notes begin, when nothing else shows it.
NOTE = re.compile(
    rf"(?i)(?:^|\s)(?:{_NEED}|(?:not?|near|avoid|anywhere|hates|needs|wants|with|has|is)\b|\d)"
    r"|\s\S+\d"
)
NEW_SUBJECT = re.compile(rf"(?i){_NEED}|(?:please|pls)\W*$")
ONLY_A_NEED = re.compile(rf"(?i)(?:{_NEED})\w*")
# A value that belongs to its remark even if the line lacks one: "leaves by 9pm", "1 highchair".
BOUND = re.compile(r"(?i)(?:\S+ )?(?:last|by|before|after|until) |\S+ 1 high")
PARTICLES = vocabulary("de da di do dos del della van von der den le la al el bin and &")
TERMS = frozenset({"day", "time", "party", "number"})
PLACES = frozenset({"tables", "area"})


def name_and_notes(text: str, notes_follow: bool = False) -> tuple[str, str]:
    text = re.sub(r"(?i)^(?:for|under|name)\s+", "", text)
    if quoted := QUOTED.match(text):
        return quoted[1], text[quoted.end() :].strip(",;-– ")
    head, comma, _ = text.partition(",")
    note = NOTE.search(head)
    words = (head[: note.start()] if note else head).split()
    # Capitals show how far a name runs. Without them, a short run is taken whole.
    lower_case = all(word.islower() for word in words)
    if len(words) > lower_case * (4 if comma or notes_follow else 2):
        named = [word[0].isupper() or word in PARTICLES for word in words]
        words = words[: max([*named, False].index(False), 1)]
    name = " ".join(words)
    return name, text[len(name) :].strip(",;-– ")


@dataclass
class _Scan:
    """One pass over a line, from left to right."""

    words: CommandWords
    readers: Mapping[str, Reader]
    missing: frozenset[str] = frozenset()  # these kinds end a remark: "Li vegan fri 7pm 4"
    seen: list[str] = field(default_factory=list)
    named: bool = False
    remarks: set[int] = field(default_factory=set)

    def run(self) -> None:
        start = 0
        while start < len(self.words.words):
            rest = self.words.clause_from(start)
            start = self._step(rest) if rest else start + 1

    def lacks(self) -> frozenset[str]:
        return TERMS.intersection(self._wanted())

    def _step(self, rest: range) -> int:
        """Pass some loose words and the value after them, or else a remark."""
        kind, value = self._next_value(rest, self._wanted())
        lead = self.words.unlinked(range(rest.start, value.start))
        plain = self._leads_to(kind, lead)
        if plain and kind == "repeat":
            raise Mistyped(usage_text.NO_REPEATS)
        if plain and self._stands(kind, value, rest, lead):
            self.seen.append(kind)
            self.named |= bool(lead)
            return value.stop
        remark = self._up_to_a_term(rest)
        self._refuse_a_repeat(remark)
        self.remarks.update(remark)
        self.named = True
        return remark.stop

    def _up_to_a_term(self, rest: range) -> range:
        kinds = [k for k in self._wanted() if self.missing and k in {*self.missing, "repeat"}]
        kind, value = self._next_value(rest[1:], kinds)
        if not kind or BOUND.match(self.words.text(range(value.start - 1, rest.stop))):
            return rest
        return self.words.unlinked(range(rest.start, value.start), labels=False) or rest[:1]

    def _refuse_a_repeat(self, remark: range) -> None:
        """Only a comma makes a note of "meets every friday"."""
        set_off = remark.start > 0 and self.words.words[remark.start - 1].endswith((",", ";"))
        if "repeat" not in self.readers or (set_off and self.named):
            return
        for span in self.words.spans(remark):
            if repeats.is_outright(self.words.text(span)) and self._reads("repeat", span):
                raise Mistyped(usage_text.NO_REPEATS)

    def _leads_to(self, kind: str, lead: range) -> bool:
        """Whether only the name, or nothing, comes before a value. A need may precede a place."""
        text = self.words.text(lead)
        if not (kind and text):
            return bool(kind)
        notes = text if self.named else name_and_notes(text)[1]
        if notes:
            return kind in PLACES and bool(ONLY_A_NEED.fullmatch(notes))
        if kind in PLACES and len(lead) > 1 and text.islower() and not QUOTED.match(text):
            raise Mistyped(usage_text.unclear(text, "name:jo smith or notes:hates T2"))
        return True

    def _stands(self, kind: str, value: range, rest: range, lead: range) -> bool:
        """Whether a value does not itself open a remark, as in "T2 is draughty" or "2 vegans"."""
        after = self.words.clause_from(value[-1])[1:]
        if kind in PLACES and self._continues_a_list(value):
            return False
        if not (after and (self.named or lead)) or self._opens_with_a_value(after, kind):
            return True
        turns = bool(NEW_SUBJECT.match(self.words.text(after)))
        if kind not in TERMS:
            return turns
        if lead:  # "Li 4 nut allergy", but "Li 1 highchair"
            return kind == "party" or (turns and self.words.text(value) != "1")
        return not self.words.opens_clause(rest.start) or (turns and kind != "number")

    def _opens_with_a_value(self, rest: range, after: str) -> bool:
        kind, value = self._next_value(rest, self._wanted(after))
        return bool(kind) and not self.words.unlinked(range(rest.start, value.start))

    def _continues_a_list(self, place: range) -> bool:
        """The T2 of "avoid T1, T2"."""
        before = range(place.start - 1, place.start)
        return before.start in self.remarks and any(
            self.readers[kind](self.words.text(before)) for kind in PLACES
        )

    def _wanted(self, *also_seen: str) -> list[str]:
        """The kinds that the line has yet to give. A bare number is the time or the party."""
        seen, counts = [*self.seen, *also_seen], TERMS - {"day"}
        full = sum(kind in counts for kind in seen) >= (2 if "time" in self.readers else 1)
        given = {*seen, *counts} if full else {*seen} - {"number"}
        return [kind for kind in self.readers if kind not in given]

    def _next_value(self, rest: range, kinds: list[str]) -> tuple[str, range]:
        for span in self.words.spans(rest):
            for kind in kinds:
                if self._reads(kind, span):
                    return kind, span
        return "", range(rest.stop, rest.stop)

    def _reads(self, kind: str, span: range) -> bool:
        found = self.readers[kind](self.words.text(span))
        return bool(found) and not (
            kind == "repeat" and repeats.describes_the_guest(self.words, span)
        )


def remarks(words: CommandWords, readers: Mapping[str, Reader]) -> set[int]:
    """The positions of the words in remarks, and of a name that no value follows."""
    scan = _Scan(words, readers)
    scan.run()
    if missing := scan.lacks():  # then a remark may have run straight into them
        scan = _Scan(words, readers, missing)
        scan.run()
    return scan.remarks
