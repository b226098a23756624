"""Commands that only read the book."""

import asyncio

from bot.chat import Option, Reply
from bot.commands.command import Command, Options
from bot.commands.host import dates
from bot.commands.host.handlers import looking
from bot.domain.figures import MEASURES
from bot.services import reports, sheets
from bot.services.desk import Desk
from bot.wording import charts
from bot.wording.report import report
from bot.wording.sheet import which_day


async def _day(desk: Desk, options: Options) -> Reply:
    phrase = options.get("day", "")
    days = dates.nearest(desk, phrase)
    if len(days) > 1:
        return which_day(desk.voice, days)
    return await sheets.write_up(desk, await sheets.gather(desk, dates.one(desk, phrase, days)))


async def _report(desk: Desk, options: Options) -> Reply:
    figures = await reports.figures(desk, *dates.period(desk, options.get("period", "")))
    drawn = [measure for measure in MEASURES if measure not in ("bookings", "late_cancellations")]
    chart = await asyncio.to_thread(charts.chart, desk.voice, figures, *drawn)
    return report(desk.voice, figures, chart)


COMMANDS = [
    Command(
        "host day",
        "The service sheet, with a table plan to print",
        (Option("day", "Such as Friday or 12 March; by default, this service"),),
        run=looking(_day),
        example="friday",
    ),
    Command(
        "host report",
        "Covers, occupancy, no-shows, lead time and turned-away demand",
        (Option("period", "Such as last month or 1 Feb to 14 Feb; by default, four weeks"),),
        run=looking(_report),
        example="last month",
    ),
]
