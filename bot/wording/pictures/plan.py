"""The table plan: tables against time, on A4 pages that still read in black and white."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta

from bot.domain.booking import Booking, Status
from bot.domain.figures import HOUR
from bot.domain.hours import local, moment_on, seatings
from bot.domain.sheet import Sheet
from bot.messages import File
from bot.wording.formatter import Formatter, one_line
from bot.wording.pictures.charts import INK, RULE
from bot.wording.pictures.page import Page
from bot.wording.sheet_text import heading, stars

WIDTH, HEIGHT = 1754, 1240  # A4 at 150 dots an inch
LEFT, RIGHT, TOP, BOTTOM, MARGIN = 200, 1694, 130, 75, 45
ROWS_A_PAGE, MAX_PAGES = 40, 8
EVENING = time(18)  # where the plan of a day with no service starts
UNDRAWN = r"[\u0590-\u1cff\u2e00-\U0010ffff]"  # scripts beyond the bundled font
FILLS = {Status.CONFIRMED: "#dbeafe", Status.SEATED: "#86d3a5", Status.FINISHED: "#f3f4f6"}
KEY = "Blue: expected.  Green: seated.  Grey: finished.  Hatched: closed.  ★ See the notes."


def table_plan(fmt: Formatter, sheet: Sheet) -> list[File]:
    """Call it in a thread, outside any transaction."""
    # A table that has left the config keeps its row while it has bookings.
    booked = [table for booking in sheet.parties for table in booking.tables]
    tables = list(dict.fromkeys([*(table.name for table in fmt.house.tables), *booked]))
    pages = min(-(-len(tables) // ROWS_A_PAGE), MAX_PAGES)
    rows = -(-len(tables) // pages)
    return [
        _page(fmt, sheet, tables[n * rows : (n + 1) * rows], n + 1, pages) for n in range(pages)
    ]


def _page(fmt: Formatter, sheet: Sheet, tables: Sequence[str], number: int, pages: int) -> File:
    row = min(105, (HEIGHT - TOP - BOTTOM) / len(tables))
    foot, size = TOP + row * len(tables), max(int(min(23, 0.6 * row)), 6)
    opens, hours = _span(fmt, sheet)

    def x(moment: datetime) -> float:
        return LEFT + (RIGHT - LEFT) * ((moment - opens) / HOUR) / hours

    page = Page(WIDTH, int(foot + BOTTOM))
    title = f"{fmt.house.venue.name}, {heading(fmt, sheet)}"
    title += f" (page {number} of {pages})" if pages > 1 else ""
    page.write(MARGIN, 52, title, 23, room=WIDTH - 2 * MARGIN, bold=True)
    page.write(MARGIN, foot + 40, KEY, 17, room=WIDTH)
    for half in range(2 * hours + 1):
        moment = opens + half * HOUR / 2
        page.pen.line([x(moment), TOP, x(moment), foot], RULE, width=1 if half % 2 else 2)
        if half % (2 + 2 * (hours // 13)) == 0:
            page.write(x(moment), TOP - 20, fmt.time(moment), 19, room=WIDTH, anchor="mm")
    for n, name in enumerate(tables):
        top, table = TOP + n * row, fmt.house.table(name)
        page.pen.line([LEFT, top, RIGHT, top], RULE)
        seats = f" ({table.seats if table else '?'})"
        label = page.cut(one_line(name), size, LEFT - 20 - size * 0.6 * len(seats)) + seats
        page.write(LEFT - 8, top + row / 2, label, size, room=LEFT, anchor="rm")
        for starts, ends in _closed(fmt, sheet, name):
            page.hatch(x(starts), top, x(ends), top + row)
        for booking, ends in stays(sheet.parties, name):
            left, right = x(booking.starts), x(ends)
            bar = left, top + 0.07 * row, right, top + 0.93 * row
            page.pen.rectangle(bar, FILLS[booking.status], INK)
            lines = [_label(booking), booking.code] if row > 65 else [_label(booking)]
            for line, text in enumerate(lines):
                y = top + row / 2 + 1.25 * size * (line - (len(lines) - 1) / 2)
                page.write(left + 4, y, text, size, room=right - left - 6)
    page.pen.rectangle((LEFT, TOP, RIGHT, foot), outline=INK)
    return page.png(f"tables-{sheet.day}{f'-{number}' if pages > 1 else ''}.png")


def _span(fmt: Formatter, sheet: Sheet) -> tuple[datetime, int]:
    """The whole hours that cover the day's service and all of its bookings."""
    moments = [moment for booking in sheet.parties for moment in (booking.starts, booking.leaves)]
    for seating in seatings(fmt.house, sheet.day):
        moments += [seating.starts, seating.starts + timedelta(minutes=seating.shift.turn_minutes)]
    moments = moments or [moment_on(fmt.house, sheet.day, EVENING) or fmt.now]
    opens = min(moments) - timedelta(minutes=local(fmt.house, min(moments)).minute)
    return opens, max(-((opens - max(moments)) // HOUR), 4)


def _closed(fmt: Formatter, sheet: Sheet, table: str) -> list[tuple[datetime, datetime]]:
    spans = []
    for closure in sheet.closures:
        if closure.kind == "closed" and closure.table in ("", table):
            shut = [
                s for s in seatings(fmt.house, sheet.day) if closure.shift in ("", s.shift.name)
            ]
            spans += [
                (shut[0].starts, last.starts + timedelta(minutes=last.shift.turn_minutes))
                for last in shut[-1:]
            ]
    return spans


def stays(bookings: Sequence[Booking], table: str) -> Iterator[tuple[Booking, datetime]]:
    """A table's parties and when each one's bar ends: where the next begins, if it left early."""
    parties = sorted((b for b in bookings if table in b.tables), key=lambda b: b.starts)
    for n, booking in enumerate(parties):
        yield booking, min([booking.leaves, *(after.starts for after in parties[n + 1 : n + 2])])


def _label(booking: Booking) -> str:
    drawable = booking.name and not any(map(str.isalpha, re.findall(UNDRAWN, booking.name)))
    name = one_line(booking.name) if drawable else booking.code
    return f"{booking.party}{'★' if stars(booking) else ''} {name}"
