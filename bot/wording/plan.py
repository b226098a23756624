"""The table plan: tables against time, on A4 pages that still read in black and white."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import TYPE_CHECKING

from bot.chat import File
from bot.domain.booking import Booking, Status
from bot.domain.figures import HOUR
from bot.domain.hours import local, moment_on, seatings
from bot.domain.sheet import Sheet
from bot.wording.charts import INK, RULE, canvas, png
from bot.wording.sheet import heading, one_line
from bot.wording.voice import Voice

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH, HEIGHT = 11.69, 8.27
ROWS_A_PAGE, MAX_PAGES = 40, 8
EVENING = time(18)  # where the plan of a day with no service starts
UNDRAWN = r"[\u0590-\u1cff\u2e00-\U0010ffff]"  # scripts beyond the bundled font
FILLS = {Status.CONFIRMED: "#dbeafe", Status.SEATED: "#86d3a5", Status.FINISHED: "#f3f4f6"}
KEY = "Blue: expected.  Green: seated.  Grey: finished.  Hatched: closed.  ★ See the notes."


def table_plan(voice: Voice, sheet: Sheet) -> list[File]:
    """Slow: call it in a thread, outside any transaction."""
    # A table that has left the config keeps its row while it has bookings.
    booked = [table for booking in sheet.parties for table in booking.tables]
    tables = list(dict.fromkeys([*(table.name for table in voice.house.tables), *booked]))
    pages = min(-(-len(tables) // ROWS_A_PAGE), MAX_PAGES)
    rows = -(-len(tables) // pages)
    return [
        _page(voice, sheet, tables[n * rows : (n + 1) * rows], n + 1, pages) for n in range(pages)
    ]


def _page(voice: Voice, sheet: Sheet, tables: Sequence[str], page: int, pages: int) -> File:
    title = f"{voice.house.venue.name}, {heading(voice, sheet)}"
    row = min(0.7, (HEIGHT - 1.35) / len(tables))
    height = 1.35 + row * len(tables)
    figure = canvas(WIDTH, height, title + (f" (page {page} of {pages})" if pages > 1 else ""))
    figure.text(0.3 / WIDTH, 0.2 / height, KEY, size=8, color=INK)
    axes = figure.add_axes((0.11, 0.5 / height, 0.86, row * len(tables) / height))
    opens, hours = _span(voice, sheet)
    _rule(axes, voice, opens, hours, len(tables))
    size = min(11, row * 72 * 0.6)
    for y, name in enumerate(tables):
        table = voice.house.table(name)
        label = f"{_cut(name, int(125 / size) - 4)} ({table.seats if table else '?'}) "
        axes.text(0, y + 0.5, label, size=size, ha="right", va="center", parse_math=False)
        for starts, ends in _closed(voice, sheet, name):
            span = (starts - opens) / HOUR, (ends - starts) / HOUR
            axes.broken_barh([span], (y, 1), facecolor="none", edgecolor="#9aa5b1", hatch="//")
    _parties(axes, sheet, tables, opens, size, tall=row > 0.45)
    return png(figure, f"tables-{sheet.day}{f'-{page}' if pages > 1 else ''}.png")


def _span(voice: Voice, sheet: Sheet) -> tuple[datetime, int]:
    """The whole hours that cover the day's service and all of its bookings."""
    moments = [moment for booking in sheet.parties for moment in (booking.starts, booking.ends)]
    for seating in seatings(voice.house, sheet.day):
        moments += [seating.starts, seating.starts + timedelta(minutes=seating.shift.turn_minutes)]
    moments = moments or [moment_on(voice.house, sheet.day, EVENING) or voice.now]
    opens = min(moments) - timedelta(minutes=local(voice.house, min(moments)).minute)
    return opens, max(-((opens - max(moments)) // HOUR), 4)


def _rule(axes: "Axes", voice: Voice, opens: datetime, hours: int, rows: int) -> None:
    marks = range(0, hours + 1, 1 + hours // 17)
    axes.set(xlim=(0, hours), ylim=(rows, 0), yticks=[])
    axes.set_xticks(marks, [voice.time(opens + hour * HOUR) for hour in marks], size=9)
    axes.xaxis.tick_top()
    axes.vlines([half / 2 for half in range(2 * hours)], 0, rows, RULE, lw=[0.9, 0.3], zorder=0)
    axes.hlines(range(rows), 0, hours, RULE, lw=0.5, zorder=0)


def _closed(voice: Voice, sheet: Sheet, table: str) -> list[tuple[datetime, datetime]]:
    spans = []
    for closure in sheet.closures:
        if closure.kind == "closed" and closure.table in ("", table):
            shut = [
                s for s in seatings(voice.house, sheet.day) if closure.shift in ("", s.shift.name)
            ]
            spans += [
                (shut[0].starts, last.starts + timedelta(minutes=last.shift.turn_minutes))
                for last in shut[-1:]
            ]
    return spans


def _parties(
    axes: "Axes", sheet: Sheet, tables: Sequence[str], opens: datetime, size: float, *, tall: bool
) -> None:
    from matplotlib.collections import PolyCollection
    from matplotlib.transforms import Bbox

    rows = {name: y for y, name in enumerate(tables)}
    bars, fills = [], []
    next_up: dict[int, float] = {}  # a party that left early ends where the next one begins
    for booking in sorted(sheet.parties, key=lambda booking: booking.starts, reverse=True):
        left, ends = (booking.starts - opens) / HOUR, (booking.ends - opens) / HOUR
        for y in (rows[name] for name in booking.tables if name in rows):
            right, next_up[y] = min(ends, next_up.get(y, ends)), left
            bars.append([(left, y + 0.07), (right, y + 0.07), (right, y + 0.93), (left, y + 0.93)])
            fills.append(FILLS[booking.status])
            box = Bbox([[left, y + 1], [right, y]]).transformed(axes.transData)
            letters = int(box.width * 72 / axes.figure.dpi / (size * 0.58))
            label = _label(booking, letters, tall=tall)
            text = axes.text(left, y + 0.53, label, size=size, va="center", parse_math=False)
            text.set(clip_on=True, clip_path=None, clip_box=box)
    axes.add_collection(PolyCollection(bars, facecolors=fills, edgecolors=INK, linewidths=0.6))


def _label(booking: Booking, letters: int, *, tall: bool) -> str:
    head = f" {booking.party}{'★' if booking.notes else ''} "
    if letters < len(head) + 3:
        return head if letters >= len(head) else head.strip()
    if not booking.name or any(map(str.isalpha, re.findall(UNDRAWN, booking.name))):
        return head + booking.code
    line = head + _cut(booking.name, letters - len(head))
    return f"{line}\n {booking.code}" if tall else line


def _cut(text: str, letters: int) -> str:
    text = one_line(text)
    return text if len(text) <= letters else text[: max(letters - 1, 0)] + "…"
