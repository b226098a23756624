"""One line of a sheet as the booking that it describes."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.domain.booking import LIVE, Booking, Status
from bot.domain.hours import local, service_day
from bot.domain.house import House
from bot.parsing import day_cells, numbers, table_lists, time_cells, yes_no
from bot.spreadsheets import cell_values, statuses
from bot.spreadsheets.guests import account_of, guest_of
from bot.spreadsheets.moments import LEEWAY, in_service, moments
from bot.spreadsheets.sheet_lines import Location, SheetLine
from bot.wording import import_text

MAX_PARTY, MAX_MINUTES, MAX_CELL_CHARS = 10_000, 1440, 20_000
SHORTEST_MEAL = 10  # minutes: less than this in someone else's file is probably hours
CODE = re.compile(r"[A-Z0-9][A-Z0-9_-]{0,39}")
TONIGHT = timedelta(hours=12)  # a party marked as seated on some other night has long gone


class Refused(Exception):
    """A row can't be loaded. Its text is the cause."""


class UnknownStatus(Exception):
    """Its text is the file's word."""


@dataclass(frozen=True, slots=True)
class Row:
    place: Location
    booking: Booking  # as the file has it: the code may be empty, and `ends` is not yet known
    minutes: int | None
    exported: bool  # from Maitred's own export, so it was in a book before
    fingerprint: str  # the same whenever the line says the same
    likenesses: tuple[str, ...]  # its own, then those that the line may have been imported with
    remark: str

    @property
    def key(self) -> str:
        """Stands in for a code until the booking has one."""
        return self.booking.code or f"{self.place.sheet}:{self.place.line}"


def likeness(booking: Booking) -> str:
    """What stays the same when a sheet's table, status or notes are brought up to date."""
    phone = re.sub(r"\D", "", booking.phone)[-8:]  # with or without its prefix
    name = " ".join(cell_values.tidy(booking.name).casefold().split())
    return digest(int(booking.starts.timestamp()) // 60, booking.party, name, phone, booking.guest)


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:24]


def read_row(house: House, now: datetime, entry: SheetLine, day: date) -> Row:
    cell = entry.cell
    made_at = day_cells.moment_in(cell("made_utc"))
    if not made_at and max(map(len, entry.tidied)) > MAX_CELL_CHARS:
        raise Refused(import_text.long_cell(MAX_CELL_CHARS))
    starts, remark = _starts(house, entry, day)
    party, status = _party(entry), _status(entry)
    if (code := cell("code").upper()) and not CODE.fullmatch(code):
        raise Refused(import_text.bad_value("code", cell("code")))
    minutes = _minutes(cell("minutes"), status, exported=bool(made_at))
    areas = (area for area in house.areas if area.casefold() == cell("area").casefold())
    area = cell("area") if made_at else next(areas, "")
    tables = table_lists.names(cell("tables"), house.table_names)
    used = {"area": bool(area), "tables": all(map(house.table, tables))}
    guest = guest_of(entry, exported=bool(made_at), unused=[c for c in used if not used[c]])
    booking = Booking(
        code=code,
        guest=guest.account,
        name=guest.name,
        phone=guest.phone,
        notes=guest.notes,
        staff_notes=guest.staff_notes,
        day=service_day(house, starts),
        starts=starts,
        ends=starts,
        party=party,
        area=area,
        tables=tables,
        pinned=yes_no.is_yes(cell("pinned")),
        status=status,
        seated_at=_seated_at(entry, status, starts, now),
        source=cell("source") if made_at else "import",
        made_at=made_at or min(now, starts),
        sequence=min(max(numbers.whole_number(cell("revision")) or 0, 0), 10**6),
        reconfirmed=yes_no.is_yes(cell("reconfirmed")),
        cancelled_late=yes_no.is_yes(cell("cancelled_late")) and status is Status.CANCELLED,
    )
    if not made_at and re.fullmatch(r"\d[.,]\d+E\+\d+", booking.phone):
        remark = "; ".join(filter(None, [remark, import_text.phone_rounded(booking.phone)]))
    likenesses = _likenesses(entry, booking)
    # Stored receipts hold this, so its parts can't change.
    notes = "; ".join(filter(None, [booking.notes, booking.staff_notes]))
    fingerprint = digest(likenesses[0], code, status, booking.tables, notes, minutes)
    return Row(entry.place, booking, minutes, made_at is not None, fingerprint, likenesses, remark)


def _likenesses(entry: SheetLine, booking: Booking) -> tuple[str, ...]:
    """A book may hold the line under its other phone, or with its clerk as the guest."""
    phones = [text for _, text in entry.each("phone") if cell_values.is_phone(text)][1:]
    accounts = dict.fromkeys([booking.guest, account_of(entry.cell("user"))])
    return tuple(
        likeness(replace(booking, phone=phone, guest=account))
        for account in accounts
        for phone in (booking.phone, *phones)
    )


def _party(entry: SheetLine) -> int:
    text = entry.cell("party")
    children = [c for _, c in entry.each("children") if entry.has("adults") and yes_no.is_marked(c)]
    counts = [numbers.whole_number(cell) or 0 for cell in (text, *children)]
    if min(counts) < 1 or sum(counts) > MAX_PARTY:
        raise Refused(import_text.bad_value("party", " + ".join([text, *children])))
    return sum(counts)


def _status(entry: SheetLine) -> Status:
    """A tick in a column of its own overrides the status, which often stays as it was."""
    ticked = [
        (status, heading, text)
        for status in (Status.CANCELLED, Status.NO_SHOW)
        for heading, text in entry.each(status)
        if yes_no.is_marked(text)
    ]
    words = entry.layout.evidence.words
    sure = {
        s for s, _, text in ticked if yes_no.is_tick(text) or statuses.status_of(text, words) is s
    }
    status = statuses.agreed(sure or _said(entry))
    if status is None:
        raise Refused(import_text.statuses_differ(entry.each("status", "cancelled", "no_show")))
    if ticked and status in LIVE:
        raise Refused(import_text.unclear_tick(*ticked[0][1:]))
    return status


def _said(entry: SheetLine) -> list[Status]:
    """The plainest column that is filled must be understood. Another may add a detail."""
    texts = [text for _, text in entry.each("status")]
    found = [statuses.status_of(text, entry.layout.evidence.words) for text in texts]
    if found and not found[0]:
        raise UnknownStatus(texts[0])
    return [status for status in found if status]


def _minutes(text: str, status: Status, *, exported: bool) -> int | None:
    if not exported and yes_no.is_blank(text):
        return None
    minutes = time_cells.minutes_of(text)
    lengths = range(status in LIVE, 10**6) if exported else range(SHORTEST_MEAL, MAX_MINUTES + 1)
    if text and (minutes is None or minutes not in lengths):
        raise Refused(import_text.bad_value("minutes", text))
    return minutes


def _seated_at(
    entry: SheetLine, status: Status, starts: datetime, now: datetime
) -> datetime | None:
    if entry.has("seated_utc"):
        return day_cells.moment_in(entry.cell("seated_utc"))
    return min(starts, now) if status is Status.SEATED and abs(now - starts) <= TONIGHT else None


def _starts(house: House, entry: SheetLine, day: date) -> tuple[datetime, str]:
    """The moment, with a remark if the sheet could have meant another."""
    text = day_cells.split_time(entry.cell("time"))[1]
    if not text and entry.layout.places["time"] != entry.layout.places["date"]:
        text = entry.cell("time")
    clock = time_cells.clock_of(text)
    if clock is None:
        raise Refused(import_text.bad_value("time", text))
    # It tells apart the two 01:30s of the night that the clocks go back. An edit overrides it.
    if exact := day_cells.moment_in(entry.cell("starts_utc")):
        wall = local(house, exact)
        if (wall.date(), wall.hour, wall.minute) == (day, clock.at.hour, clock.at.minute):
            return exact, ""
    written, *others = moments(house, day, clock)
    if entry.has("code", "user"):
        others = []  # the export's columns, where the date is the calendar's
    rivals = [moment for moment in others if moment and moment != written]
    served = (
        moment
        for leeway in (timedelta(0), LEEWAY)
        for moment in (written, *rivals)
        if moment and in_service(house, moment, leeway)
    )
    starts = next(served, written) if rivals else written
    if starts is None:
        raise Refused(import_text.skipped_time(text))
    doubtful = any(in_service(house, rival) for rival in rivals)
    return starts, import_text.time_read(text, local(house, starts)) if doubtful else ""
