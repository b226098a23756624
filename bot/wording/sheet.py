"""The day's sheet, and a booking as staff see it: short lines that fit a phone."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat import Button, File, Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import Closure, Obstacle
from bot.domain.hours import DAY, shifts_on
from bot.domain.sheet import Sheet, is_running
from bot.domain.wish import Wish
from bot.wording.guest import MAX_BUTTONS
from bot.wording.voice import Voice, count, one_line, quoted

STATES = {
    Status.CONFIRMED: "expected",
    Status.SEATED: "seated",
    Status.FINISHED: "finished",
    Status.NO_SHOW: "no-show",
    Status.CANCELLED: "cancelled",
}
STEPS = {Status.SEATED: "Seat", Status.FINISHED: "Finish", Status.NO_SHOW: "No-show"}
STRANDED = {Obstacle.CLOSED: "closed then", Obstacle.HOURS: "outside the hours"}


def tables(booking: Booking) -> str:
    return "+".join(booking.tables) or "no table"


def party(booking: Booking) -> str:
    name = one_line(booking.name) or "(no name)"
    return f"{name} ×{booking.party} · {tables(booking)} · {booking.code}"


def dated(voice: Voice, booking: Booking) -> str:
    year = "" if booking.day.year == voice.today.year else f" {booking.day.year}"
    return f"{voice.short_day(booking.day)}{year} {voice.time(booking.starts)} {party(booking)}"


def stars(booking: Booking) -> list[str]:
    """Both kinds of note, with the guest's own words in quotation marks."""
    notes = [booking.notes and quoted(booking.notes), one_line(booking.staff_notes)]
    return [f"★ {note}" for note in notes if note]


def particulars(meal: Booking | Wish) -> list[str]:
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


def step(voice: Voice, booking: Booking, to: Status) -> Button:
    verb = STEPS[to]
    return Button(
        label=f"{verb} {voice.time(booking.starts)} {booking.code}",
        command=f"/host {verb.lower().replace('-', '')} {booking.code}",
    )


def next_steps(voice: Voice, booking: Booking) -> list[Button]:
    if booking.status is Status.SEATED:
        return [step(voice, booking, Status.FINISHED)]
    if booking.status is not Status.CONFIRMED or not is_running(voice.house, booking, voice.now):
        return []
    late = [Status.NO_SHOW] if booking.starts <= voice.now else []
    return [step(voice, booking, to) for to in (Status.SEATED, *late)]


def heading(voice: Voice, sheet: Sheet) -> str:
    totals = f"{count(len(sheet.parties), 'booking')}, {count(sheet.covers, 'cover')}"
    return f"{voice.day(sheet.day)}: {totals}"


def sheet(voice: Voice, sheet: Sheet, pages: Sequence[File]) -> Reply:
    lines = [heading(voice, sheet), *_remarks(voice, sheet)]
    listed = [booking for booking in sheet.bookings if booking.status is not Status.CANCELLED]
    for starts, run in groupby(listed, lambda booking: booking.starts):
        arriving = list(run)
        covers = sum(b.party for b in arriving if b.status is not Status.NO_SHOW)
        lines += ["", f"{voice.time(starts)} · {count(covers, 'cover')}"]
        lines += [line for booking in arriving for line in _entry(voice, sheet, booking)]
    # When there are too many buttons, those for what should be happening about now are kept.
    urgent = sorted(
        listed, key=lambda b: abs((b.leaves if b.status is Status.SEATED else b.starts) - voice.now)
    )
    buttons = [button for booking in urgent for button in next_steps(voice, booking)]
    return Reply(text="\n".join(lines), buttons=tuple(buttons[:MAX_BUTTONS]), files=tuple(pages))


def _remarks(voice: Voice, sheet: Sheet) -> list[str]:
    lines = [] if shifts_on(voice.house, sheet.day) else ["There is no service that day."]
    lines += shut(sheet.closures)
    cancelled = sum(booking.status is Status.CANCELLED for booking in sheet.bookings)
    counts = {"stranded": len(sheet.stranded), "waiting": sheet.waiting, "cancelled": cancelled}
    also = ", ".join(f"{number} {state}" for state, number in counts.items() if number)
    return [*lines, also] if also else lines


def _entry(voice: Voice, sheet: Sheet, booking: Booking) -> list[str]:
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
