"""The lines under each sheet's header, with their cells found by column."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from bot.parsing.spelling import folded
from bot.spreadsheets import statuses
from bot.spreadsheets.cell_values import tidy
from bot.spreadsheets.columns import LOOSE
from bot.spreadsheets.evidence import Evidence
from bot.spreadsheets.formula_guard import unguarded
from bot.spreadsheets.import_options import ImportOptions
from bot.spreadsheets.layout import KEPT, Layout, Mapped, claims_of, lacking, places_named
from bot.spreadsheets.sheets import HEADER_WITHIN, Line, Unreadable, Worksheet, sheets_of
from bot.wording import import_text

NOT_BOOKINGS = ("total", "totals", "grand total", "")  # the last is a rule, such as -----


class Location(NamedTuple):
    sheet: str
    line: int


class SheetLine(NamedTuple):
    place: Location
    layout: Layout
    raw: list[str]
    tidied: list[str]  # at least as many as the headings

    def cell(self, column: str) -> str:
        places = self.layout.places.get(column)
        return self.tidied[places[0]] if places else ""

    def exact(self, column: str) -> str:
        """As an export wrote it, white space and all."""
        cells = (self.raw[p] for p in self.layout.places.get(column, [])[:1] if p < len(self.raw))
        return unguarded(next(cells, "")).replace("\0", "")

    def each(self, *columns: str) -> list[tuple[str, str]]:
        """The heading and text of every filled cell of these columns."""
        places, headings = self.layout.places, self.layout.headings
        found = (place for column in columns for place in places.get(column, ()))
        return [(headings[place], self.tidied[place]) for place in found if self.tidied[place]]

    def has(self, *columns: str) -> bool:
        return all(column in self.layout.places for column in columns)


@dataclass
class Contents:
    entries: list[SheetLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on how the sheets were understood


class NoBookings(Exception):
    """A sheet lacks a column. Its text says which, and how to map one."""


def contents_of(data: bytes, locale: str, choices: ImportOptions) -> Contents:
    mapped, contents = choices.headings(), Contents()
    layouts, problems = [], []
    for sheet in sheets_of(data, lambda cells: len(_named(cells, mapped))):
        try:
            layout, entries = _sheet(sheet, locale, choices)
        except NoBookings as problem:
            problems.append(import_text.on_sheet(sheet.name, str(problem)))
        else:
            layouts.append(layout)
            contents.entries += entries
    if not layouts:
        raise Unreadable("\n".join(problems) or import_text.NO_HEADER)
    for _, name in mapped:
        if not any(places_named(name, layout.headings) for layout in layouts):
            raise Unreadable(import_text.no_such_heading(name, layouts[0].headings, choices.syntax))
    contents.notes += dict.fromkeys(note for layout in layouts for note in _notes(layout))
    contents.notes += map(import_text.sheet_skipped, problems)
    return contents


def _sheet(sheet: Worksheet, locale: str, choices: ImportOptions) -> tuple[Layout, list[SheetLine]]:
    number, headings = _header(sheet.lines, choices)
    lines = list(_below(sheet.lines, headings))
    words = {**statuses.numbered(headings), **choices.words()}
    evidence = Evidence([tidied for _, _, tidied in lines if not _is_footer(tidied)], locale, words)
    layout = Layout(headings, choices.headings(), evidence)
    if missing := lacking(set(layout.places)):
        raise NoBookings(import_text.columns_lacking(number, missing, headings, choices.syntax))
    if layout.rivals:
        place = Location(sheet.name, number)
        raise Unreadable(
            import_text.columns_in_doubt(place, layout.rivals, headings, choices.syntax)
        )
    entries = (
        SheetLine(Location(sheet.name, line), layout, raw, tidied) for line, raw, tidied in lines
    )
    return layout, [e for e in entries if e.cell("time") or not _is_footer(e.tidied)]


def _named(cells: list[str], mapped: Mapped) -> set[str]:
    """Our columns that a line names outright. A number is no sign that a line is the header."""
    claims = claims_of(
        cells, [pair for pair in mapped if not pair[1].isdigit() or pair[1] in cells]
    )
    found = {column for column, at in claims.items() if any(c.rank < LOOSE for c in at.values())}
    return found - set(KEPT)


def _header(lines: Iterator[Line], choices: ImportOptions) -> Line:
    """The first line that may name every column needed."""
    mapped, failed = choices.headings(), []
    for number, cells in islice(lines, HEADER_WITHIN):
        headings = [tidy(cell) for cell in cells]
        missing = lacking({column for column, at in claims_of(headings, mapped).items() if at})
        if missing in ([], ["date"], ["time"]):  # one column may hold both
            return number, headings
        if wordy := sum(bool(h) and not any(map(str.isdigit, h)) for h in headings):
            likeness = wordy + len(_named(headings, mapped))
            failed.append((-likeness, number, missing, headings))
    if not failed:
        raise NoBookings(import_text.NO_HEADER)
    _, number, missing, headings = min(failed)
    raise NoBookings(import_text.columns_lacking(number, missing, headings, choices.syntax))


def _below(
    lines: Iterator[Line], headings: list[str]
) -> Iterator[tuple[int, list[str], list[str]]]:
    for number, raw in lines:
        tidied = [tidy(cell) for cell in raw] + [""] * (len(headings) - len(raw))
        if any(tidied) and tidied[: len(headings)] != headings:
            yield number, raw, tidied


def _is_footer(cells: list[str]) -> bool:
    return folded(next(filter(None, cells))) in NOT_BOOKINGS


def _notes(layout: Layout) -> Iterator[str]:
    if layout.judged:
        yield import_text.columns_judged(layout.judged)
    kept = [layout.headings[p] for p in layout.places["kept"] if layout.evidence.filled(p)]
    if any(kept):
        yield import_text.columns_kept(kept)
    if layout.unread:
        yield import_text.columns_ignored(layout.unread)
