"""A file of bookings as rows, with what was refused and how the file was understood."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from bot.domain.house import House
from bot.spreadsheets import columns, dates
from bot.spreadsheets.cells import unguarded
from bot.spreadsheets.dates import Order
from bot.spreadsheets.rows import Cells, Place, Refused, Row, digest, read_row
from bot.spreadsheets.sheets import HEADER_WITHIN, Sheet, Unreadable, sheets_of
from bot.spreadsheets.values import is_marked, tidy
from bot.wording import spreadsheets as say
from bot.wording.voice import conventions

NOT_BOOKINGS = ("total", "totals", "grand total", "")  # the last is a rule, such as -----


@dataclass
class Reading:
    rows: list[Row] = field(default_factory=list)
    refused: list[tuple[Place, str]] = field(default_factory=list)
    remarks: list[tuple[Place, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # about the file as a whole


class Header(NamedTuple):
    headings: list[str]
    places: dict[str, list[int]]


class Entry(NamedTuple):
    place: Place
    cells: Cells
    whole: str  # a digest of the line, unread columns included


def read(data: bytes, house: House, now: datetime, order: str | None = None) -> Reading:
    """`order` is "dmy" or "mdy", where the owner has said how the dates are written."""
    asked = next((known for known in dates.ORDERS if known == (order or "").lower()), None)
    if order and not asked:
        raise Unreadable(say.bad_order(order))
    reading = Reading()
    entries = list(_entries(data, reading))
    texts = dict.fromkeys(entry.cells["date"] for entry in entries)
    days = _days({t: dates.readings(t, house.venue.locale) for t in texts}, house, asked, reading)
    seen: dict[str, Place] = {}
    codes: dict[str, Place] = {}
    for place, cells, whole in entries:
        try:
            if cells["date"] not in days:
                raise Refused(say.bad_value("date", cells["date"]))
            row = read_row(house, now, place, cells, days[cells["date"]])
        except Refused as cause:
            reading.refused.append((place, str(cause)))
            continue
        if (first := seen.setdefault(whole, place)) != place:
            reading.remarks.append((place, say.repeats(first)))
        elif (first := codes.setdefault(row.key, place)) != place:
            reading.refused.append((place, say.code_repeated(row.key, first)))
        else:
            reading.rows.append(row)
    return reading


def _days(
    found: dict[str, dict[Order, date]], house: House, asked: Order | None, reading: Reading
) -> dict[str, date]:
    """Each date in the order that was asked for, else the file's own, else the venue's."""
    shown = dates.shown_by(found.items())
    doubtful = next((text for text, ways in found.items() if len(set(ways.values())) > 1), None)
    if asked and shown and asked not in shown:
        raise Unreadable(say.order_contradicted(asked, *shown.values()))
    if doubtful and not asked and len(shown) > 1:
        raise Unreadable(say.orders_mixed(shown["dmy"], shown["mdy"], doubtful))
    usual: Order = "dmy" if conventions(house.venue.locale)[0] else "mdy"
    order = asked or next(iter(shown), usual)
    if doubtful and not asked:
        day = found[doubtful][order]
        reading.notes.append(say.order_used(order, doubtful, day, shown.get(order)))
    either = () if asked else dates.ORDERS
    return {
        text: ways[way] for text, ways in found.items() for way in (*either, order) if way in ways
    }


def _entries(data: bytes, reading: Reading) -> Iterator[Entry]:
    problems, any_read = [], False
    for sheet in sheets_of(data):
        header = _header(sheet)
        if isinstance(header, str):
            problems.append(say.on_sheet(sheet.name, header))
            continue
        any_read = True
        used = {place for places in header.places.values() for place in places}
        unread = [name for place, name in enumerate(header.headings) if name and place not in used]
        if unread and (note := say.columns_ignored(unread)) not in reading.notes:
            reading.notes.append(note)
        yield from _below(header, sheet, reading)
    if not any_read:
        raise Unreadable("\n".join(problems) or say.NO_HEADER)
    reading.notes += map(say.sheet_skipped, problems)


def _header(sheet: Sheet) -> Header | str:
    """The first line that names every column needed, or else what is wrong."""
    problem, best = say.NO_HEADER, 1
    for line, cells in islice(sheet.lines, HEADER_WITHIN):
        headings = [tidy(cell) for cell in cells]
        places = columns.columns_named(headings)
        if not (lacking := columns.lacking(places, headings)):
            for column, found in places.items():
                if len(found) > 1 and column not in columns.SEVERAL:
                    raise Unreadable(say.column_twice(Place(sheet.name, line), headings[found[0]]))
            return Header(headings, places)
        if len(places) > best:
            problem, best = say.columns_lacking(line, lacking, headings), len(places)
    return problem


def _below(header: Header, sheet: Sheet, reading: Reading) -> Iterator[Entry]:
    width, needed = len(header.headings), max(map(max, header.places.values())) + 1
    for line, raw in sheet.lines:
        tidied = [tidy(cell) for cell in raw] + [""] * (needed - len(raw))
        if not any(tidied) or tidied[:needed] == header.headings[:needed]:
            continue
        place, cells = Place(sheet.name, line), _by_column(header, raw, tidied)
        if any(tidied[width:]):
            reading.refused.append((place, say.TOO_MANY_CELLS))
        elif cells["time"] or columns.plain(next(filter(None, tidied))) not in NOT_BOOKINGS:
            yield Entry(place, cells, digest("\0".join(tidied).rstrip("\0")))


def _by_column(header: Header, raw: list[str], tidied: list[str]) -> Cells:
    places = header.places
    cells = {column: tidied[found[0]] for column, found in places.items()}
    notes = [tidied[place] for place in places.get("notes", [])]
    needs = [*places.get("needs", []), *places.get("children", [])]
    notes += [f"{header.headings[p]}: {tidied[p]}" for p in needs if is_marked(tidied[p])]
    cells["notes"] = "; ".join(dict.fromkeys(filter(None, notes)))
    phones = (tidied[place] for place in places.get("phone", []))
    cells["phone"] = max(phones, key=lambda phone: sum(map(str.isdigit, phone)) > 4, default="")
    if "adult" not in header.headings[places["party"][0]].casefold():
        cells.pop("children", None)  # only beside "Adults" are they not in the party already
    parts = cells.get("first name"), cells.get("last name")
    name = cells.get("name", "")
    if parts[1] and not parts[0] and parts[1] not in name:
        parts = name, parts[1]  # "Name" beside "Surname"
        name = ""
    cells["name"] = " ".join((name or " ".join(filter(None, parts))).split())
    if cells.get("made_utc"):  # an export's words go back exactly as they were
        for column in "name", "phone", "notes":
            if len(found := places.get(column, [])) == 1 and found[0] < len(raw):
                cells[column] = unguarded(raw[found[0]]).replace("\0", "")
    cells["date"], time = dates.split_time(cells["date"])
    cells["time"] = dates.split_time(own := cells.get("time", time))[1] or own
    return cells
