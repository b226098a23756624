"""The day's sheet, and a booking as staff see it: short lines that fit a phone."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat import Button, File, Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import Closure, Obstacle
from bot.domain.hours import DAY, service_day, shifts_on
from bot.domain.sheet import Sheet
from bot.wording.guest import MAX_BUTTONS
from bot.wording.voice import Voice, count

STATES = {
    Status.CONFIRMED: "expected",
    Status.SEATED: "seated",
    Status.FINISHED: "finished",
    Status.NO_SHOW: "no-show",
    Status.CANCELLED: "cancelled",
}
STEPS = {Status.SEATED: "Seat", Status.FINISHED: "Finish", Status.NO_SHOW: "No-show"}
STRANDED = {Obstacle.CLOSED: "closed then", Obstacle.HOURS: "outside the hours"}


def one_line(text: str) -> str:
    """So that a guest's line break can't pass for another booking."""
    return " ".join(text.split())


def tables(booking: Booking) -> str:
    return "+".join(booking.tables) or "no table"


def party(booking: Booking) -> str:
    name = one_line(booking.name) or "(no name)"
    return f"{name} ×{booking.party} · {tables(booking)} · {booking.code}"


def dated(voice: Voice, booking: Booking) -> str:
    year = "" if booking.day.year == voice.today.year else f" {booking.day.year}"
    return f"{voice.short_day(booking.day)}{year} {voice.time(booking.starts)} {party(booking)}"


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
    today = voice.today, service_day(voice.house, voice.now)
    if booking.status is not Status.CONFIRMED or booking.day not in today:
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
        listed, key=lambda b: abs((b.ends if b.status is Status.SEATED else b.starts) - voice.now)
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
    details = [booking.notes and f"★ {one_line(booking.notes)}", " · ".join(filter(None, flags))]
    return [party(booking), *(f"   {line}" for line in details if line)]
