"""Sorts the words of a one-line command into its options. What could be two things is refused."""

import difflib
import re
from dataclasses import dataclass
from datetime import date, time

from bot.commands.command import Mistyped, Options
from bot.commands.host import dates, prose, repeats
from bot.commands.host import words as reads
from bot.commands.host.words import LINKS, Reader, Words
from bot.phrases.spelling import vocabulary
from bot.services.office import Office
from bot.wording import usage as say
from bot.wording.voice import Voice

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
        phone = words.take_phone()
        terms: dict[str, Reader] = {
            "repeat": repeats.is_repeat,
            "time": self._time,
            "day": self._day,
        }
        words.remarks = prose.remarks(words, terms | self._seating())
        found = {
            "phone": phone,
            "tables": words.take(self._tables),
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
        found = {"phone": words.take_phone()}
        readers = {"length": reads.length, **self._seating()}
        words.remarks = prose.remarks(words, readers)
        found |= {"length": words.take(reads.length), "tables": words.take(self._tables)}
        found["party"] = words.take(reads.party) or words.take(reads.number)
        return _given(found | self._guest(words, nameless=True))

    def change(self, line: str) -> Options:
        """Such as "KR47XF sat 8pm". Notes must be labelled, or a typo would become one."""
        code, *rest = line.split(maxsplit=1) or [""]
        values, *name = re.split(r"(?i)(?:^|\s)name\s+", "".join(rest), maxsplit=1)
        if repeats.has_repeat(values):
            raise Mistyped(say.NO_REPEATS)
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

    def _seating(self) -> dict[str, Reader]:
        places = {"tables": self._tables, "area": self._area}
        return {"party": reads.party, "number": reads.number, **places}

    def _guest(self, words: Words, *, nameless: bool = False) -> dict[str, str]:
        """The area, name and notes, from what is left once the values are taken."""
        area = words.take(self._area)
        self._refuse_spare_values(words)
        first, *more = [words.text(run) for run in words.left()] or [""]
        name, notes = prose.name_and_notes(first, bool(more))
        if nameless and name.islower() and self._names_a_place(first.partition(",")[0]):
            name, notes = "", first  # "anywhere but T2" is nobody's name
        return _given(
            {"area": area, "name": name, "notes": "; ".join(filter(None, [notes, *more]))}
        )

    def _refuse_spare_values(self, words: Words) -> None:
        """Only a remark may hold another day or number, and only among other words."""
        runs = words.left()
        for run in runs:
            said = [n for n in run if words.words[n] not in LINKS]
            values = [n for n in said if self._is_value(words.words[n])]
            for n in values:
                if n == runs[0].start or n not in words.remarks or values == said:
                    raise Mistyped(say.unclear(words.words[n]))

    def _names_a_place(self, text: str) -> bool:
        words = Words(text)
        phrases = map(words.text, words.spans())
        return any(self._tables(phrase) or self._area(phrase) for phrase in phrases)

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


def _given(found: Options) -> dict[str, str]:
    return {option: value for option, value in found.items() if value}
