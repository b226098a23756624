"""Lists of tables: "T3", "T1+T2", "tables 4 and 5"."""

import re
from collections.abc import Iterable


def listed(text: str) -> list[str]:
    """The parts between the two signs that no table's name can hold."""
    return [part.strip() for part in re.split("[,+]", text)]


def names(text: str, known: Iterable[str]) -> tuple[str, ...]:
    """Each table in a list: as it is spelt in `known`, or else as it was written."""
    spelling = {name.casefold(): name for name in known}

    def find(name: str) -> str | None:
        bare = re.sub(r"(?i)^tables?\s*|\.0$", "", name)  # a spreadsheet may save 12 as 12.0
        return spelling.get(name.casefold()) or spelling.get(bare.casefold())

    found: list[str] = []
    for part in listed(text):
        for name in [part] if find(part) else re.split(r" ?(?:[;/&]|\band\b) ?", part):
            words = [find(word) for word in re.sub(r"(?i)^tables? ", "", name).split()]
            spaced = [word for word in words if word] if all(words) else [name]
            found += [whole] if (whole := find(name)) else spaced
    return tuple(dict.fromkeys(filter(None, found)))
