"""Lists of tables: "T3", "T1+T2", "tables 4 and 5"."""

import re
from collections.abc import Iterable


def listed(text: str) -> list[str]:
    """The parts between the two signs that no table's name can hold."""
    return [part.strip() for part in re.split("[,+]", text)]


def names(text: str, known: Iterable[str], *, spaced: bool = False) -> tuple[str, ...]:
    """Each table in a list: as it is spelt in `known`, or else as it was written.

    With `spaced`, "T1 T2" is two tables. A sheet's "Bar 2" may be one that we don't have.
    """
    spelling = {name.casefold(): name for name in known}

    def find(name: str) -> str | None:
        bare = re.sub(r"(?i)^tables?\s*|\.0$", "", name)  # a spreadsheet may save 12 as 12.0
        return spelling.get(name.casefold()) or spelling.get(bare.casefold())

    def split(part: str, separators: list[str]) -> list[str]:
        if (name := find(part)) or not separators:
            return [name or part]
        pieces = re.split(separators[0], part)
        return [name for piece in pieces for name in split(piece.strip(), separators[1:])]

    separators = [r"&|\band\b", "[;/]", *([r"(?i)(?:^tables?)? "] if spaced else [])]
    return tuple(dict.fromkeys(n for part in listed(text) for n in split(part, separators) if n))
