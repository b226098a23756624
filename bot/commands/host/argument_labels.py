"""Labels as people type them: "Notes:", "date=fri", "--size 4", "reason the chef agreed"."""

import re

from bot.commands.command import Command
from bot.commands.host.command_words import QUOTED

ALSO_CALLED = {
    "date": "day",
    "size": "party",
    "covers": "party",
    "pax": "party",
    "people": "party",
    "guests": "party",
    "note": "notes",
    "staff_note": "notes",
    "staff_notes": "notes",
    "guest_note": "guest_notes",
    "table": "tables",
    "duration": "length",
}
TWO_WORDS = re.compile(r"(?i)(?<!\S)((?:--)?(?:guest|staff))[ -](notes?(?=[:=])|(?<=-)notes?)")
LABEL = re.compile(r"(?<!\S)(?:--(\w+)[=\s]|(\w+)[:=]|(?<!please )(notes?|reason)\s)", re.I)


class FreeOrderCommand(Command):
    """A command whose values come in any order, with or without labels."""

    def parse(self, typed: str) -> dict[str, str]:
        names = {option.name for option in self.options}
        labelled: list[str] = []

        def spelt(found: re.Match[str]) -> str:
            word = (found[1] or found[2] or found[3]).lower()
            name = ALSO_CALLED.get(word, word)
            # In "notes: note the step, table: by the door", only the first word is a label.
            in_prose = not {"notes", "guest_notes", "reason"}.isdisjoint(labelled)
            # But what may be meant for staff's eyes must never run on into the guest's notes.
            private = name == "notes" and labelled[-1:] == ["guest_notes"] and not found[3]
            if name not in names or (in_prose and not private and (found[3] or name != word)):
                return found[0]
            labelled.append(name)
            return f"{name}:"

        options = super().parse(LABEL.sub(spelt, TWO_WORDS.sub(r"\1_\2", typed)))
        return {
            name: quoted[1] if (quoted := QUOTED.fullmatch(value)) else value
            for name, value in options.items()
        }
