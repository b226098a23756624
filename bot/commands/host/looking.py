"""Commands that only read the book."""

import asyncio

from bot.chat import Option, Reply
from bot.commands.command import Command, Options
from bot.commands.host import dates
from bot.commands.host.handlers import looking
from bot.domain.figures import MEASURES
from bot.services.desk import Desk
from bot.services.staff import reports, search, sheets
from bot.store import bookings, visits, wishes
from bot.wording import staff as say
from bot.wording.pictures import charts
from bot.wording.report import report
from bot.wording.usage import which_booking, which_day

MATCHES = 10


async def _day(desk: Desk, options: Options) -> Reply:
    phrase = options.get("day", "")
    days = dates.nearest(desk, phrase)
    if len(days) > 1:
        return which_day(desk.voice, days)
    return await sheets.write_up(desk, await sheets.gather(desk, dates.one(desk, phrase, days)))


async def _find(desk: Desk, options: Options) -> Reply:
    found = await search.anywhere(desk, options["guest"], MATCHES + 1)
    if not found:
        return Reply(text=which_booking(desk.voice, options["guest"], found))
    if len(found) > 1:
        return say.matches(desk.voice, found, MATCHES)
    history = await bookings.history(desk.session, found[0].code)
    others = await visits.record_of(desk.session, found[0])
    return say.details(desk.voice, found[0], history, others)


async def _waitlist(desk: Desk, options: Options) -> Reply:
    entries, requests = (
        await wishes.waitlist(desk.session),
        await wishes.requests(desk.session),
    )
    if "day" in options:
        days = dates.days_ahead(desk, options["day"])
        entries = [entry for entry in entries if entry.day in days]
        requests = [request for request in requests if request.day in days]
    return say.waiting(desk.voice, entries, requests)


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
        "host find",
        "A booking, its history and the guest's visits",
        (Option("guest", "A name, phone number or code", kind="booking", required=True),),
        run=looking(_find),
        example="Okonkwo",
    ),
    Command(
        "host waitlist",
        "Who is waiting, open offers, and requests to answer",
        (Option("day", "By default, every day"),),
        run=looking(_waitlist),
    ),
    Command(
        "host report",
        "Covers, occupancy, no-shows, lead time and turned-away demand",
        (Option("period", "Such as last month or 1 Feb to 14 Feb; by default, four weeks"),),
        run=looking(_report),
        example="last month",
    ),
]
