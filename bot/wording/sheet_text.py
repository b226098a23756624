"""The day's sheet, and a booking as staff see it: short lines that fit a phone."""

from collections.abc import Sequence
from itertools import groupby

from bot.domain.booking import Booking, Status
from bot.domain.floor import Closure, Obstacle
from bot.domain.hours import DAY, shifts_on
from bot.domain.sheet import Sheet, is_running
from bot.domain.table_request import TableRequest
from bot.messages import Button, File, Reply
from bot.wording.formatter import Formatter, count, one_line, quoted
from bot.wording.guest_text import MAX_BUTTONS

STATES = {
    Status.CONFIRMED: "expected",
    Status.SEATED: "seated",
    Status.FINISHED: "finished",
    Status.NO_SHOW: "no-show",
    Status.CANCELLED: "cancelled",
}
STEPS = {  # a label, and a command
    Status.SEATED: ("Seat", "/host seat"),
    Status.FINISHED: ("Finish", "/host finish"),
    Status.NO_SHOW: ("No-show", "/host noshow"),
}
STRANDED = {Obstacle.CLOSED: "closed then", Obstacle.HOURS: "outside the hours"}


def tables(booking: Booking) -> str:
    return "+".join(booking.tables) or "no table"


def party(booking: Booking) -> str:
    name = one_line(booking.name) or "(no name)"
    return f"{name} ×{booking.party} · {tables(booking)} · {booking.code}"


def dated(fmt: Formatter, booking: Booking) -> str:
    year = "" if booking.day.year == fmt.today.year else f" {booking.day.year}"
    return f"{fmt.short_day(booking.day)}{year} {fmt.time(booking.starts)} {party(booking)}"


def stars(booking: Booking) -> list[str]:
    """Both kinds of note, with the guest's own words in quotation marks."""
    notes = [booking.notes and quoted(booking.notes), one_line(booking.staff_notes)]
    return [f"★ {note}" for note in notes if note]


def particulars(meal: Booking | TableRequest) -> list[str]:
    staff_notes = meal.staff_notes if isinstance(meal, Booking) else ""
    lines = [
        meal.phone and f"Phone: {one_line(meal.phone)}",
        meal.notes and f"Notes: {quoted(meal.notes)}",
        staff_notes and f"Staff notes: {one_line(staff_notes)}",
    ]
    return list(filter(None, lines))


def cause(obstacle: Obstacle) -> str:
    return STRANDED.get(obstacle, "its table is closed, gone or too small")


def shut(closures: Sequence[Closure]) -> list[str]:
    """A line for each closure, with tables that were closed together on one line."""
    tables: dict[tuple[str, str, str, bool], dict[str, None]] = {}
    for c in closures:
        tables.setdefault((c.kind, c.shift, c.reason, bool(c.table)), {})[c.table] = None
    return [
        f"{kind.capitalize()}: {('table ' if len(names) == 1 else 'tables ') * some}"
        + ", ".join(filter(None, [*names, shift or "all day"]))
        + (reason and f" ({one_line(reason)})")
        for (kind, shift, reason, some), names in tables.items()
    ]


def step(fmt: Formatter, booking: Booking, to: Status) -> Button:
    verb, command = STEPS[to]
    return Button(
        label=f"{verb} {fmt.time(booking.starts)} {booking.code}",
        command=f"{command} {booking.code}",
    )


def next_steps(fmt: Formatter, booking: Booking) -> list[Button]:
    if booking.status is Status.SEATED:
        return [step(fmt, booking, Status.FINISHED)]
    if booking.status is not Status.CONFIRMED or not is_running(fmt.house, booking, fmt.now):
        return []
    late = [Status.NO_SHOW] if booking.starts <= fmt.now else []
    return [step(fmt, booking, to) for to in (Status.SEATED, *late)]


def heading(fmt: Formatter, sheet: Sheet) -> str:
    totals = f"{count(len(sheet.parties), 'booking')}, {count(sheet.covers, 'cover')}"
    return f"{fmt.day(sheet.day)}: {totals}"


def sheet(fmt: Formatter, sheet: Sheet, pages: Sequence[File]) -> Reply:
    lines = [heading(fmt, sheet), *_remarks(fmt, sheet)]
    listed = [booking for booking in sheet.bookings if booking.status is not Status.CANCELLED]
    for starts, run in groupby(listed, lambda booking: booking.starts):
        arriving = list(run)
        covers = sum(b.party for b in arriving if b.status is not Status.NO_SHOW)
        lines += ["", f"{fmt.time(starts)} · {count(covers, 'cover')}"]
        lines += [line for booking in arriving for line in _entry(fmt, sheet, booking)]
    # When there are too many buttons, those for what should be happening about now are kept.
    urgent = sorted(
        listed, key=lambda b: abs((b.leaves if b.status is Status.SEATED else b.starts) - fmt.now)
    )
    buttons = [button for booking in urgent for button in next_steps(fmt, booking)]
    return Reply(text="\n".join(lines), buttons=tuple(buttons[:MAX_BUTTONS]), files=tuple(pages))


def _remarks(fmt: Formatter, sheet: Sheet) -> list[str]:
    lines = [] if shifts_on(fmt.house, sheet.day) else ["There is no service that day."]
    lines += shut(sheet.closures)
    cancelled = sum(booking.status is Status.CANCELLED for booking in sheet.bookings)
    counts = {"stranded": len(sheet.stranded), "waiting": sheet.waiting, "cancelled": cancelled}
    also = ", ".join(f"{number} {state}" for state, number in counts.items() if number)
    return [*lines, also] if also else lines


def _entry(fmt: Formatter, sheet: Sheet, booking: Booking) -> list[str]:
    expected = booking.status is Status.CONFIRMED
    # Only a guest who can be messaged is asked, and not until the day before.
    asked = booking.guest and not booking.remind_at and booking.starts - booking.made_at > DAY
    missed, stranded = sheet.no_shows.get(booking.code), sheet.stranded.get(booking.code)
    flags = [
        "" if expected else STATES[booking.status],
        f"stranded: {cause(stranded)}" if stranded else "",
        "not reconfirmed" if expected and asked and not booking.reconfirmed else "",
        count(missed, "past no-show") if missed else "",
        booking.area,
        one_line(booking.phone),
    ]
    details = [*stars(booking), " · ".join(filter(None, flags))]
    return [party(booking), *(f"   {line}" for line in details if line)]
