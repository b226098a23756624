"""Sorts the words of a one-line command into its options. What could be two things is refused."""

import difflib
import re
from dataclasses import dataclass
from datetime import date, time

from bot.commands.command import Mistyped, Options
from bot.commands.host import dates
from bot.commands.host import words as reads
from bot.commands.host.words import Words
from bot.phrases.spelling import vocabulary
from bot.services.office import Office
from bot.wording import usage as say
from bot.wording.voice import Voice

# Where a name stops and the notes begin, when nothing else shows it.
NOTE = re.compile(
    r"(?i)(?:^|\s)(?:\S+\s+(?:allerg|intoleran|free\b)|allerg|(?:not?|gf|df|vip|nuts?|gluten|dairy"
    r"|vegan|veggie|vegetarian|co?eliac|halal|kosher|birthday|bday|anniversary|wheelchair"
    r"|high ?chairs?|pram|window|quiet|regular|needs|wants|with|has|is)\b|\d)"
)
PARTICLES = vocabulary("de da di do dos del della van von der den le la al el bin and &")
# Taken for a reason, these would close one day where several were meant.
SPAN = re.compile(
    r"(?i)\b(?:until|till|onwards?|every|days|weeks?|months?|permanently|indefinitely)\b"
)
MEALS = vocabulary("breakfast brunch lunch dinner supper morning afternoon evening night")


@dataclass(frozen=True)
class Sorter:
    office: Office

    def booking(self, line: str) -> Options:
        """Such as "fri 7pm 4 Okonkwo 07700 900123 nut allergy", in any order."""
        words = Words(line)
        found = {
            "phone": words.take_phone(),
            "tables": words.take_unless_near(self._tables),
            "party": words.take(reads.party),
            "time": words.take(self._time),
            "day": words.take(self._day),
        }
        # A bare number is whichever is missing. With both missing, it could be either.
        if not (found["time"] or found["party"]) and (bare := words.take(reads.number)):
            raise Mistyped(say.unclear(bare))
        for option in "time", "party":
            found[option] = found[option] or words.take(reads.number)
        return _given(found | self._guest(words))

    def walk_in(self, line: str) -> Options:
        words = Words(line)
        found = {"phone": words.take_phone(), "length": words.take(reads.length)}
        found["tables"] = words.take_unless_near(self._tables)
        found["party"] = words.take(reads.party) or words.take(reads.number)
        return _given(_given(found) | self._guest(words))

    def change(self, line: str) -> Options:
        """Such as "KR47XF sat 8pm". Notes must be labelled, or a typo would become one."""
        code, *rest = line.split(maxsplit=1) or [""]
        values, *name = re.split(r"(?i)(?:^|\s)name\s+", "".join(rest), maxsplit=1)
        words = Words(values)
        moving = re.search(r"(?i)later|earlier|sooner", line)
        found = {
            "booking": code,
            "phone": words.take_phone(),
            "length": "" if moving else words.take(reads.length),
            "party": words.take(reads.party),
            "time": words.take(self._time),
            "day": words.take(self._day),
            "tables": words.take(self._tables),
            "area": words.take(self._area),
            "name": "".join(name),
        }
        if found["time"] and not found["party"]:
            found["party"] = words.take(reads.number)
        for run in words.left():
            raise Mistyped(say.unclear(words.text(run)))
        return _given(found)

    def closure(self, line: str) -> Options:
        """Such as "24 dec dinner", "T3 fri to sun, broken leg"."""
        line = dates.spelt_out(re.sub(r"(?i)\ball day\b|\bthis (?=evening|lunch)", "", line))
        words, house = Words(line), self.office.house
        tables = words.take(lambda phrase: self._tables(phrase) or self._area(phrase))

        def day(phrase: str) -> list[date]:
            return [] if set(phrase.casefold().split()) & set(MEALS) else self._day(phrase)

        first = words.take(dates.WHOLE.fullmatch) or words.take(day)
        ranged = re.search(rf"(?i){re.escape(first)}(?:{dates.UNTIL})", line)
        last = words.take(day) if first and ranged else ""
        if first and not last and re.search(rf"(?i)\b(?:until|till) {re.escape(first)}", line):
            first, last = "tonight", first
        shifts = [*house.shifts, *(shift for day in house.special_days for shift in day.shifts)]
        names = [name.casefold().split() for name in [*(s.name for s in shifts), *MEALS]]
        shift = words.take(lambda p: any(set(p.casefold().split()) <= set(n) for n in names))
        reason = " ".join(map(words.text, words.left()))
        # A misspelt shift or table, taken for the reason, would close the whole day.
        known = ["table", *map(str.casefold, house.areas), *(w for name in names for w in name)]
        if not last and (SPAN.search(reason) or (first and f"from {first}" in line)):
            raise Mistyped(say.HOW_LONG)
        for word in reason.casefold().split():
            like = difflib.get_close_matches(word, known, cutoff=0.75)
            if like or self._is_value(word) or re.search(r"\d", word):
                raise Mistyped(say.unclear(word, "table:5 or reason:staff party"))
        days = f"{first} to {last}" if last else first
        return _given({"day": days, "shift": shift, "tables": tables, "reason": reason})

    def party_at(self, line: str) -> Options:
        """Such as "KR47XF T3" or "Ada Okonkwo"."""
        first, *rest = re.split(r"\s+(?:(?:to|on|at)\s+)?", line.strip(), maxsplit=1)
        if rest and (reads.tables(rest[0], self.office.house) or re.search(r"\d", first)):
            return {"booking": first, "tables": rest[0]}
        return _given({"booking": line.strip()})

    def _guest(self, words: Words) -> dict[str, str]:
        """The area, name and notes, from what is left once the values are taken."""
        # Only the notes at the end may hold another day or number: "cake on Sunday".
        loose = [n for run in words.left() for n in run]
        for n in loose:
            if (n == loose[0] or n < max(words.taken, default=0)) and self._is_value(
                words.words[n]
            ):
                raise Mistyped(say.unclear(words.words[n]))
        found = {"area": words.take_unless_near(self._area)}
        first, *more = [words.text(run) for run in words.left()] or [""]
        name, notes = _name_and_notes(re.sub(r"(?i)^(?:for|under|name)\s+", "", first), bool(more))
        return _given(found | {"name": name, "notes": "; ".join(filter(None, [notes, *more]))})

    def _is_value(self, word: str) -> bool:
        return bool(reads.number(word.strip(",;")) or self._time(word) or self._day(word))

    def _day(self, phrase: str) -> list[date]:
        voice = self._voice()
        return reads.day(phrase, voice.today, voice.day_first)

    def _time(self, phrase: str) -> list[time]:
        return reads.clock(phrase, self._voice().today)

    def _tables(self, phrase: str) -> tuple[str, ...]:
        """A table with a number for a name is written "table 12": "+1" is a guest."""
        bare = reads.number(phrase.lstrip("+& ").split(" ")[0])
        return () if bare else reads.tables(phrase, self.office.house)

    def _area(self, phrase: str) -> str:
        return reads.area(phrase, self.office.house)

    def _voice(self) -> Voice:
        return Voice(self.office.house, self.office.clock.now())


def _name_and_notes(text: str, notes_follow: bool) -> tuple[str, str]:
    if quoted := reads.QUOTED.match(text):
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


def _given(found: Options) -> dict[str, str]:
    return {option: value for option, value in found.items() if value}
