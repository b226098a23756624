"""What the owner has said about a file, on the command line or in chat."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.domain.booking import Status
from bot.parsing.calendar import ORDERS, Order
from bot.parsing.spelling import folded
from bot.spreadsheets.sheets import Unreadable
from bot.spreadsheets.writing import COLUMNS
from bot.wording import import_text

TARGETS = (
    *COLUMNS,
    "first_name",
    "last_name",
    "adults",
    "children",
    "cancelled",
    "no_show",
    "ignore",
)
PAIR = re.compile(r"(?:^|[\s,;])[\"“]?([A-Za-z_-]+) ?=")


@dataclass(frozen=True)
class ImportOptions:
    """As typed. A text of `columns` or `statuses` is one or more of `ours="theirs"`."""

    dates: str | None = None
    columns: Sequence[str] = ()
    statuses: Sequence[str] = ()
    syntax: import_text.Syntax = import_text.SHELL  # of the place where advice will be read

    def order(self) -> Order | None:
        asked = next((known for known in ORDERS if known == (self.dates or "").lower()), None)
        if self.dates and not asked:
            raise Unreadable(import_text.bad_order(self.dates))
        return asked

    def headings(self) -> list[tuple[str, str]]:
        """Our column, and the file's heading for it."""
        return self._pairs("column", self.columns, TARGETS)

    def words(self) -> dict[str, Status]:
        """The file's words for our statuses."""
        pairs = self._pairs("status", self.statuses, list(Status))
        return {folded(theirs): Status(ours) for ours, theirs in pairs}

    def _pairs(
        self, option: str, texts: Sequence[str], known: Collection[str]
    ) -> list[tuple[str, str]]:
        pairs: list[tuple[str, str]] = []
        for text in filter(None, texts):
            stray, *parts = PAIR.split(text)
            ours = [name.lower().replace("-", "_") for name in parts[::2]]
            theirs = [name.strip(" \t\n,;\"'“”‘’") for name in parts[1::2]]
            if stray.strip() or not all(theirs) or not set(ours) <= set(known):
                raise Unreadable(import_text.bad_mapping(option, text, known, self.syntax))
            pairs += zip(ours, theirs, strict=True)
        return pairs


NO_OPTIONS = ImportOptions()
