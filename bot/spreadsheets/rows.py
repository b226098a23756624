"""One line of a sheet as the booking that it describes."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from bot.domain.booking import LIVE, Booking, Status
from bot.domain.hours import local, service_day
from bot.domain.house import House
from bot.spreadsheets import times, values
from bot.wording import spreadsheets as say

MAX_PARTY, MAX_MINUTES, MAX_CELL_CHARS = 10_000, 1440, 20_000
SHORTEST_MEAL = 10  # minutes: less than this in someone else's file is probably hours
CODE = re.compile(r"[A-Z0-9][A-Z0-9_-]{0,39}")

Cells = Mapping[str, str]


class Refused(Exception):
    """A row can't be loaded. Its text is the cause."""


class Place(NamedTuple):
    sheet: str
    line: int


@dataclass(frozen=True, slots=True)
class Row:
    place: Place
    booking: Booking  # as the file has it: the code may be empty, and `ends` is not yet known
    minutes: int | None
    exported: bool  # from Maitred's own export, so it was in a book before
    fingerprint: str  # the same whenever the line says the same
    likeness: str
    remark: str

    @property
    def key(self) -> str:
        """Stands in for a code until the booking has one."""
        return self.booking.code or f"{self.place.sheet}:{self.place.line}"


def likeness(booking: Booking) -> str:
    """What stays the same when a sheet's table, status or notes are brought up to date."""
    phone = re.sub(r"\D", "", booking.phone)[-8:]  # with or without its prefix
    name = " ".join(values.tidy(booking.name).casefold().split())
    return digest(int(booking.starts.timestamp()) // 60, booking.party, name, phone, booking.guest)


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:24]


def read_row(house: House, now: datetime, place: Place, cells: Cells, day: date) -> Row:
    def cell(column: str) -> str:
        return cells.get(column, "")

    if max(map(len, cells.values())) > MAX_CELL_CHARS:
        raise Refused(say.long_cell(MAX_CELL_CHARS))
    made_at = values.utc_of(cell("made_utc"))
    starts, remark = _starts(house, cells, day)
    party = _party(cells)
    ticked = values.is_marked(cell("cancelled"))
    if (status := Status.CANCELLED if ticked else values.status_of(cell("status"))) is None:
        raise Refused(say.bad_value("status", cell("status")))
    if (code := cell("code").upper()) and not CODE.fullmatch(code):
        raise Refused(say.bad_value("code", cell("code")))
    minutes = values.minutes_of(cell("minutes"))
    shortest = int(status in LIVE) if made_at else SHORTEST_MEAL
    if cell("minutes") and (minutes is None or not shortest <= minutes <= MAX_MINUTES):
        raise Refused(say.bad_value("minutes", cell("minutes")))
    areas = (area for area in house.areas if area.casefold() == cell("area").casefold())
    user = cell("user")
    booking = Booking(
        code=code,
        guest=user if ":" in user or not user else f"terminal:{user}",
        name=cell("name"),
        phone=cell("phone"),
        notes=cell("notes"),
        day=service_day(house, starts),
        starts=starts,
        ends=starts,
        party=party,
        area=cell("area") if made_at else next(areas, ""),
        tables=values.tables_of(house, cell("tables")),
        pinned=values.is_yes(cell("pinned")),
        status=status,
        source=cell("source") if made_at else "import",
        made_at=made_at or min(now, starts),
        sequence=min(max(values.whole_number(cell("revision")) or 0, 0), 10**6),
        reconfirmed=values.is_yes(cell("reconfirmed")),
        cancelled_late=values.is_yes(cell("cancelled_late")) and status is Status.CANCELLED,
    )
    if not made_at and re.fullmatch(r"\d[.,]\d+E\+\d+", booking.phone):
        remark = "; ".join(filter(None, [remark, say.phone_rounded(booking.phone)]))
    like = likeness(booking)
    fingerprint = digest(like, code, status, booking.tables, booking.notes, minutes)
    return Row(place, booking, minutes, made_at is not None, fingerprint, like, remark)


def _party(cells: Cells) -> int:
    children = cells.get("children", "")
    young = values.whole_number(children) if values.is_marked(children) else 0
    if young is None or young < 0:
        raise Refused(say.bad_value("party", f"{cells['party']} + {children}"))
    party = values.whole_number(cells["party"])
    if party is None or not 0 < party <= MAX_PARTY - young:
        raise Refused(say.bad_value("party", cells["party"]))
    return party + young


def _starts(house: House, cells: Cells, day: date) -> tuple[datetime, str]:
    """The moment, with a remark if the sheet could have meant another."""
    clock = times.clock_of(cells["time"])
    if clock is None:
        raise Refused(say.bad_value("time", cells["time"]))
    # It tells apart the two 01:30s of the night that the clocks go back. An edit overrides it.
    if exact := values.utc_of(cells.get("starts_utc", "")):
        wall = local(house, exact)
        if (wall.date(), wall.hour, wall.minute) == (day, clock.at.hour, clock.at.minute):
            return exact, ""
    written, *others = times.moments(house, day, clock)
    if {"code", "user"} <= cells.keys():
        others = []  # the export's columns, where the date is the calendar's
    rivals = [moment for moment in others if moment and moment != written]
    served = (
        moment
        for leeway in (timedelta(0), times.LEEWAY)
        for moment in (written, *rivals)
        if moment and times.in_service(house, moment, leeway)
    )
    starts = next(served, written) if rivals else written
    if starts is None:
        raise Refused(say.skipped_time(cells["time"]))
    doubtful = any(times.in_service(house, rival) for rival in rivals)
    return starts, say.time_read(cells["time"], local(house, starts)) if doubtful else ""
