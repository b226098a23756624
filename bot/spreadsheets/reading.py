"""A file of bookings as rows, with what was refused and how the file was understood."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime

from bot.domain.house import House
from bot.spreadsheets import dates
from bot.spreadsheets.choices import NO_CHOICES, Choices
from bot.spreadsheets.dates import Order
from bot.spreadsheets.entries import Entry, Place, contents_of
from bot.spreadsheets.rows import Refused, Row, UnknownStatus, digest, read_row
from bot.spreadsheets.sheets import Unreadable
from bot.wording import spreadsheets as say
from bot.wording.voice import conventions

NUMERIC_DATE = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{4}\b")


@dataclass
class Reading:
    rows: list[Row] = field(default_factory=list)
    refused: list[tuple[Place, str]] = field(default_factory=list)
    remarks: list[tuple[Place, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # about the file as a whole


def read(data: bytes, house: House, now: datetime, choices: Choices = NO_CHOICES) -> Reading:
    locale = house.venue.locale
    contents = contents_of(data, locale, choices)
    reading = Reading(notes=contents.notes)
    found = {t: dates.readings(t, locale) for t in dict.fromkeys(map(_date, contents.entries))}
    days = _days(found, _other_dates(contents.entries), locale, choices, reading)
    seen: dict[str, Place] = {}
    codes: dict[str, Place] = {}
    for entry in contents.entries:
        place = entry.place
        try:
            row = _row(house, now, entry, days)
        except UnknownStatus as word:
            reading.refused.append((place, say.unknown_status(str(word), choices.syntax)))
            continue
        except Refused as cause:
            reading.refused.append((place, str(cause)))
            continue
        whole = digest("\0".join(entry.tidied).rstrip("\0"))
        if (first := seen.setdefault(whole, place)) != place:
            reading.remarks.append((place, say.repeats(first)))
        elif (first := codes.setdefault(row.key, place)) != place:
            reading.refused.append((place, say.code_repeated(row.key, first)))
        else:
            reading.rows.append(row)
    return reading


def _date(entry: Entry) -> str:
    return dates.split_time(entry.cell("date"))[0]


def _other_dates(entries: Iterable[Entry]) -> Iterator[str]:
    """A column such as "Created" may be in the order of the meals' dates, or in a machine's."""
    cells = (cell for entry in entries for cell in entry.tidied)
    return (found[0] for cell in cells if (found := NUMERIC_DATE.match(cell)))


def _row(house: House, now: datetime, entry: Entry, days: dict[str, date]) -> Row:
    if any(entry.tidied[len(entry.layout.headings) :]):
        raise Refused(say.TOO_MANY_CELLS)
    if (text := _date(entry)) not in days:
        raise Refused(say.bad_value("date", text))
    return read_row(house, now, entry, days[text])


def _days(
    found: dict[str, dates.Readings],
    others: Iterable[str],
    locale: str,
    choices: Choices,
    reading: Reading,
) -> dict[str, date]:
    """Each date in the order that was asked for, else the file's own, else the venue's."""
    asked, shown = choices.order(), dates.shown_by(found.items())
    doubtful = next((text for text, ways in found.items() if len(set(ways.values())) > 1), None)
    if asked and shown and asked not in shown:
        raise Unreadable(say.order_contradicted(asked, *shown.values()))
    if doubtful and not asked and len(shown) > 1:
        raise Unreadable(say.orders_mixed(shown["dmy"], shown["mdy"], doubtful, choices.syntax))
    usual: Order = "dmy" if conventions(locale)[0] else "mdy"
    if doubtful and not asked and not shown:
        proofs = dates.shown_by((t, dates.readings(t, locale)) for t in dict.fromkeys(others))
        if proofs and usual not in proofs:
            raise Unreadable(say.order_in_doubt(doubtful, *proofs.popitem(), choices.syntax))
    order = asked or next(iter(shown), usual)
    if doubtful and not asked:
        day = found[doubtful][order]
        reading.notes.append(say.order_used(order, doubtful, day, shown.get(order), choices.syntax))
    either = () if asked else dates.ORDERS
    return {
        text: ways[way] for text, ways in found.items() for way in (*either, order) if way in ways
    }
