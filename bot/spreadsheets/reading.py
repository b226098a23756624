"""A file of bookings as rows, with what was refused and how the file was understood."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime

from bot.domain.house import House
from bot.parsing import day_cells
from bot.parsing.calendar import ORDERS, Order
from bot.spreadsheets.import_options import NO_OPTIONS, ImportOptions
from bot.spreadsheets.rows import Refused, Row, UnknownStatus, digest, read_row
from bot.spreadsheets.sheet_lines import Location, SheetLine, contents_of
from bot.spreadsheets.sheets import Unreadable
from bot.wording import import_text
from bot.wording.formatter import conventions

NUMERIC_DATE = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{4}\b")


@dataclass
class ParsedFile:
    rows: list[Row] = field(default_factory=list)
    refused: list[tuple[Location, str]] = field(default_factory=list)
    remarks: list[tuple[Location, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # about the file as a whole


def read(
    data: bytes, house: House, now: datetime, choices: ImportOptions = NO_OPTIONS
) -> ParsedFile:
    locale = house.venue.locale
    contents = contents_of(data, locale, choices)
    reading = ParsedFile(notes=contents.notes)
    found = {t: day_cells.readings(t, locale) for t in dict.fromkeys(map(_date, contents.entries))}
    days = _days(found, _other_dates(contents.entries), locale, choices, reading)
    seen: dict[str, Location] = {}
    codes: dict[str, Location] = {}
    for entry in contents.entries:
        place = entry.place
        try:
            row = _row(house, now, entry, days)
        except UnknownStatus as word:
            reading.refused.append((place, import_text.unknown_status(str(word), choices.syntax)))
            continue
        except Refused as cause:
            reading.refused.append((place, str(cause)))
            continue
        whole = digest("\0".join(entry.tidied).rstrip("\0"))
        if (first := seen.setdefault(whole, place)) != place:
            reading.remarks.append((place, import_text.repeats(first)))
        elif (first := codes.setdefault(row.key, place)) != place:
            reading.refused.append((place, import_text.code_repeated(row.key, first)))
        else:
            reading.rows.append(row)
    return reading


def _date(entry: SheetLine) -> str:
    return day_cells.split_time(entry.cell("date"))[0]


def _other_dates(entries: Iterable[SheetLine]) -> Iterator[str]:
    """A column such as "Created" may be in the order of the meals' dates, or in a machine's."""
    cells = (cell for entry in entries for cell in entry.tidied)
    return (found[0] for cell in cells if (found := NUMERIC_DATE.match(cell)))


def _row(house: House, now: datetime, entry: SheetLine, days: dict[str, date]) -> Row:
    if any(entry.tidied[len(entry.layout.headings) :]):
        raise Refused(import_text.TOO_MANY_CELLS)
    if (text := _date(entry)) not in days:
        raise Refused(import_text.bad_value("date", text))
    return read_row(house, now, entry, days[text])


def _days(
    found: dict[str, day_cells.Readings],
    others: Iterable[str],
    locale: str,
    choices: ImportOptions,
    reading: ParsedFile,
) -> dict[str, date]:
    """Each date in the order that was asked for, else the file's own, else the venue's."""
    asked, shown = choices.order(), day_cells.shown_by(found.items())
    doubtful = next((text for text, ways in found.items() if len(set(ways.values())) > 1), None)
    if asked and shown and asked not in shown:
        raise Unreadable(import_text.order_contradicted(asked, *shown.values()))
    if doubtful and not asked and len(shown) > 1:
        raise Unreadable(
            import_text.orders_mixed(shown["dmy"], shown["mdy"], doubtful, choices.syntax)
        )
    usual: Order = "dmy" if conventions(locale)[0] else "mdy"
    if doubtful and not asked and not shown:
        proofs = day_cells.shown_by(
            (t, day_cells.readings(t, locale)) for t in dict.fromkeys(others)
        )
        if proofs and usual not in proofs:
            raise Unreadable(
                import_text.order_in_doubt(doubtful, *proofs.popitem(), choices.syntax)
            )
    order = asked or next(iter(shown), usual)
    if doubtful and not asked:
        day = found[doubtful][order]
        reading.notes.append(
            import_text.order_used(order, doubtful, day, shown.get(order), choices.syntax)
        )
    either = () if asked else ORDERS
    return {
        text: ways[way] for text, ways in found.items() for way in (*either, order) if way in ways
    }
