"""Commands that only read the book."""

import asyncio

from bot.commands.command import Command, Options
from bot.commands.host import day_arguments
from bot.commands.host.handlers import read_only
from bot.domain.figures import MEASURES
from bot.messages import Reply
from bot.platforms import Option
from bot.services.staff import reports, search, sheets
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, table_requests, visits
from bot.wording import staff_text
from bot.wording.pictures import charts
from bot.wording.report import report
from bot.wording.usage_text import which_booking, which_day

MATCHES = 10


async def _day(uow: UnitOfWork, options: Options) -> Reply:
    phrase = options.get("day", "")
    days = day_arguments.nearest(uow, phrase)
    if len(days) > 1:
        return which_day(uow.fmt, days)
    return await sheets.write_up(
        uow, await sheets.gather(uow, day_arguments.one(uow, phrase, days))
    )


async def _find(uow: UnitOfWork, options: Options) -> Reply:
    found = await search.anywhere(uow, options["guest"], MATCHES + 1)
    if not found:
        return Reply(text=which_booking(uow.fmt, options["guest"], found))
    if len(found) > 1:
        return staff_text.matches(uow.fmt, found, MATCHES)
    history = await bookings.history(uow.session, found[0].code)
    others = await visits.record_of(uow.session, found[0])
    return staff_text.details(uow.fmt, found[0], history, others)


async def _waitlist(uow: UnitOfWork, options: Options) -> Reply:
    entries, requests = (
        await table_requests.waitlist(uow.session),
        await table_requests.requests(uow.session),
    )
    if "day" in options:
        days = day_arguments.days_ahead(uow, options["day"])
        entries = [entry for entry in entries if entry.day in days]
        requests = [request for request in requests if request.day in days]
    return staff_text.waiting(uow.fmt, entries, requests)


async def _report(uow: UnitOfWork, options: Options) -> Reply:
    figures = await reports.figures(uow, *day_arguments.period(uow, options.get("period", "")))
    drawn = [measure for measure in MEASURES if measure not in ("bookings", "late_cancellations")]
    chart = await asyncio.to_thread(charts.chart, uow.fmt, figures, *drawn)
    return report(uow.fmt, figures, chart)


COMMANDS = [
    Command(
        "host day",
        "The service sheet, with a table plan to print",
        (Option("day", "Such as Friday or 12 March; by default, this service"),),
        run=read_only(_day),
        example="friday",
    ),
    Command(
        "host find",
        "A booking, its history and the guest's visits",
        (Option("guest", "A name, phone number or code", kind="booking", required=True),),
        run=read_only(_find),
        example="Okonkwo",
    ),
    Command(
        "host waitlist",
        "Who is waiting, open offers, and requests to answer",
        (Option("day", "By default, every day"),),
        run=read_only(_waitlist),
    ),
    Command(
        "host report",
        "Covers, occupancy, no-shows, lead time and turned-away demand",
        (Option("period", "Such as last month or 1 Feb to 14 Feb; by default, four weeks"),),
        run=read_only(_report),
        example="last month",
    ),
]
