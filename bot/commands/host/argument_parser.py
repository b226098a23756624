"""Sorts the words of a one-line command into its options. What could be two things is refused."""

import difflib
import re
from dataclasses import dataclass
from datetime import date, time

from bot.commands.command import Mistyped, Options
from bot.commands.host import command_words, remarks, repeats
from bot.commands.host.command_words import LINKS, CommandWords, Reader
from bot.parsing import day_periods
from bot.parsing.spelling import vocabulary
from bot.services.venue_runtime import VenueRuntime
from bot.wording import usage_text
from bot.wording.formatter import Formatter

# Taken for a reason, these would close one day where several were meant.
SPAN = re.compile(
    r"(?i)\b(?:until|till|onwards?|every|days|weeks?|months?|permanently|indefinitely)\b"
)
MEALS = vocabulary("breakfast brunch lunch dinner supper morning afternoon evening night")


@dataclass(frozen=True)
class ArgumentParser:
    runtime: VenueRuntime

    def booking(self, line: str) -> Options:
        """Such as "fri 7pm 4 Okonkwo 07700 900123 nut allergy", in any order."""
        words = CommandWords(line)
        phone = words.take_phone()
        terms: dict[str, Reader] = {
            "repeat": repeats.is_repeat,
            "time": self._time,
            "day": self._day,
        }
        words.remarks = remarks.remarks(words, terms | self._seating())
        found = {
            "phone": phone,
            "tables": words.take(self._tables),
            "party": words.take(command_words.party),
            "time": words.take(self._time),
            "day": words.take(self._day),
        }
        # A bare number is whichever is missing. With both missing, it could be either.
        if not (found["time"] or found["party"]) and (bare := words.take(command_words.number)):
            raise Mistyped(usage_text.unclear(bare))
        for option in "time", "party":
            found[option] = found[option] or words.take(command_words.number)
        return _given(found | self._guest(words))

    def walk_in(self, line: str) -> Options:
        words = CommandWords(line)
        found = {"phone": words.take_phone()}
        readers = {"length": command_words.length, **self._seating()}
        words.remarks = remarks.remarks(words, readers)
        found |= {"length": words.take(command_words.length), "tables": words.take(self._tables)}
        found["party"] = words.take(command_words.party) or words.take(command_words.number)
        return _given(found | self._guest(words, nameless=True))

    def change(self, line: str) -> Options:
        """Such as "KR47XF sat 8pm". Notes must be labelled, or a typo would become one."""
        code, *rest = line.split(maxsplit=1) or [""]
        values, *name = re.split(r"(?i)(?:^|\s)name\s+", "".join(rest), maxsplit=1)
        if repeats.has_repeat(values):
            raise Mistyped(usage_text.NO_REPEATS)
        words = CommandWords(values)
        moving = re.search(r"(?i)later|earlier|sooner", line)
        found = {
            "booking": code,
            "phone": words.take_phone(),
            "length": "" if moving else words.take(command_words.length),
            "party": words.take(command_words.party),
            "time": words.take(self._time),
            "day": words.take(self._day),
            "tables": words.take(self._tables),
            "area": words.take(self._area),
            "name": "".join(name),
        }
        if found["time"] and not found["party"]:
            found["party"] = words.take(command_words.number)
        for run in words.left():
            raise Mistyped(usage_text.unclear(words.text(run)))
        return _given(found)

    def closure(self, line: str) -> Options:
        """Such as "24 dec dinner", "T3 fri to sun, broken leg"."""
        line = day_periods.spelt_out(re.sub(r"(?i)\ball day\b|\bthis (?=evening|lunch)", "", line))
        words, house = CommandWords(line), self.runtime.house
        tables = words.take(lambda phrase: self._tables(phrase) or self._area(phrase))

        def day(phrase: str) -> list[date]:
            return [] if set(phrase.casefold().split()) & set(MEALS) else self._day(phrase)

        first = words.take(day_periods.WHOLE.fullmatch) or words.take(day)
        ranged = re.search(rf"(?i){re.escape(first)}(?:{day_periods.UNTIL})", line)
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
            raise Mistyped(usage_text.HOW_LONG)
        for word in reason.casefold().split():
            like = difflib.get_close_matches(word, known, cutoff=0.75)
            if like or self._is_value(word) or re.search(r"\d", word):
                raise Mistyped(usage_text.unclear(word, "table:5 or reason:staff party"))
        days = f"{first} to {last}" if last else first
        return _given({"day": days, "shift": shift, "tables": tables, "reason": reason})

    def party_at(self, line: str) -> Options:
        """Such as "KR47XF T3" or "Ada Okonkwo"."""
        first, *rest = re.split(r"\s+(?:(?:to|on|at)\s+)?", line.strip(), maxsplit=1)
        if rest and (command_words.tables(rest[0], self.runtime.house) or re.search(r"\d", first)):
            return {"booking": first, "tables": rest[0]}
        return _given({"booking": line.strip()})

    def _seating(self) -> dict[str, Reader]:
        places = {"tables": self._tables, "area": self._area}
        return {"party": command_words.party, "number": command_words.number, **places}

    def _guest(self, words: CommandWords, *, nameless: bool = False) -> dict[str, str]:
        """The area, name and notes, from what is left once the values are taken."""
        area = words.take(self._area)
        self._refuse_spare_values(words)
        first, *more = [words.text(run) for run in words.left()] or [""]
        name, notes = remarks.name_and_notes(first, bool(more))
        if nameless and name.islower() and self._names_a_place(first.partition(",")[0]):
            name, notes = "", first  # "anywhere but T2" is nobody's name
        return _given(
            {"area": area, "name": name, "notes": "; ".join(filter(None, [notes, *more]))}
        )

    def _refuse_spare_values(self, words: CommandWords) -> None:
        """Only a remark may hold another day or number, and only among other words."""
        runs = words.left()
        for run in runs:
            said = [n for n in run if words.words[n] not in LINKS]
            values = [n for n in said if self._is_value(words.words[n])]
            for n in values:
                if n == runs[0].start or n not in words.remarks or values == said:
                    raise Mistyped(usage_text.unclear(words.words[n]))

    def _names_a_place(self, text: str) -> bool:
        words = CommandWords(text)
        phrases = map(words.text, words.spans())
        return any(self._tables(phrase) or self._area(phrase) for phrase in phrases)

    def _is_value(self, word: str) -> bool:
        return bool(command_words.number(word.strip(",;")) or self._time(word) or self._day(word))

    def _day(self, phrase: str) -> list[date]:
        fmt = self._formatter()
        return command_words.day(phrase, fmt.today, fmt.day_first, fmt.house.venue.country)

    def _time(self, phrase: str) -> list[time]:
        return command_words.clock(phrase, self._formatter().today)

    def _tables(self, phrase: str) -> tuple[str, ...]:
        """A table with a number for a name is written "table 12": "+1" is a guest."""
        bare = command_words.number(phrase.lstrip("+& ").split(" ")[0])
        return () if bare else command_words.tables(phrase, self.runtime.house)

    def _area(self, phrase: str) -> str:
        return command_words.area(phrase, self.runtime.house)

    def _formatter(self) -> Formatter:
        return Formatter(self.runtime.house, self.runtime.clock.now())


def _given(found: Options) -> dict[str, str]:
    return {option: value for option, value in found.items() if value}
