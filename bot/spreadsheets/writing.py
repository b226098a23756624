"""Bookings as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from bot.domain.booking import Booking
from bot.domain.hours import local
from bot.domain.house import House
from bot.spreadsheets.formula_guard import guarded

COLUMNS = (
    *("code", "date", "time", "party", "name", "status", "tables", "user", "phone", "notes"),
    *("minutes", "area", "pinned", "reconfirmed", "cancelled_late", "source", "revision"),
    *("starts_utc", "made_utc", "staff_notes", "seated_utc"),
)


def header() -> str:
    return _csv([COLUMNS])


def lines(house: House, bookings: Iterable[Booking]) -> str:
    return _csv(_cells(house, booking) for booking in bookings)


def _cells(house: House, booking: Booking) -> list[object]:
    wall = local(house, booking.starts)
    flags = booking.pinned, booking.reconfirmed, booking.cancelled_late
    return [
        guarded(booking.code),
        wall.date(),
        wall.time().isoformat("minutes"),
        booking.party,
        guarded(booking.name),
        booking.status,
        *map(guarded, ["+".join(booking.tables), booking.guest, booking.phone, booking.notes]),
        max(booking.minutes, 0),
        guarded(booking.area),
        *("yes" if flag else "no" for flag in flags),
        guarded(booking.source),
        booking.sequence,
        _utc(booking.starts),
        _utc(booking.made_at),
        guarded(booking.staff_notes),
        _utc(booking.seated_at) if booking.seated_at else "",
    ]


def _utc(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    usual, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:  # a spreadsheet may split at several separators at once
        (quoting if re.search(r"[;|\t]", "".join(map(str, row))) else usual).writerow(row)
    return text.getvalue()
