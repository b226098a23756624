"""Commands that close and pause, and the buttons that decide about stranded bookings."""

from datetime import date
from functools import partial
from typing import Literal

from bot.chat import Option, Reply
from bot.commands.command import Command, Mistyped, Options
from bot.commands.host import dates, values, words
from bot.commands.host.handlers import writing
from bot.commands.host.labels import OneLiner
from bot.commands.host.sorting import Sorter
from bot.domain.floor import Closure
from bot.domain.hours import shifts_on
from bot.phrases.spelling import plain
from bot.services.desk import Desk
from bot.services.staff import closing
from bot.wording import usage as say

Kind = Literal["closed", "paused"]

WHEN = (
    Option("day", "Such as Friday, or 24 Dec to 26 Dec"),
    Option("shift", "Only this shift"),
)
TABLES = Option("tables", "Only this table, these tables or this area", kind="table")
REASON = Option("reason", "Why, for the day's sheet; guests don't see it")
LISTED = tuple(Option(name, "The list shown", required=True) for name in ("first", "last", "token"))


def commands(sort: Sorter) -> list[Command]:
    command = partial(OneLiner, sort=sort.closure, example="24 dec dinner")
    button = partial(Command, help="Sent by a button", options=LISTED, listed=False)
    return [
        command(
            "host close",
            "Close a day, a shift or a table",
            (*WHEN, TABLES, REASON),
            run=writing(partial(_close, "closed")),
        ),
        command(
            "host open",
            "Open what was closed",
            (*WHEN, TABLES),
            run=writing(partial(_reopen, "closed")),
        ),
        command(
            "host pause",
            "Stop taking bookings for a day or a shift, keeping those made",
            (*WHEN, REASON),
            run=writing(partial(_close, "paused")),
        ),
        command(
            "host resume", "Take bookings again", WHEN, run=writing(partial(_reopen, "paused"))
        ),
        button("host calloff", run=writing(partial(_decide, keep=False))),
        button("host honour", run=writing(partial(_decide, keep=True))),
    ]


async def _close(kind: Kind, desk: Desk, options: Options) -> Reply:
    if kind == "closed" and options.keys() <= {"reason"}:
        raise Mistyped(say.WHAT_TO_CLOSE)
    return await closing.close(desk, _closures(kind, desk, options))


async def _reopen(kind: Kind, desk: Desk, options: Options) -> Reply:
    return await closing.reopen(desk, _closures(kind, desk, options))


async def _decide(desk: Desk, options: Options, *, keep: bool) -> Reply:
    first, last = (
        dates.one(desk, options[end], dates.coming(desk, options[end])) for end in ("first", "last")
    )
    return await closing.decide(desk, first, last, options["token"], keep=keep)


def _closures(kind: Kind, desk: Desk, options: Options) -> list[Closure]:
    days = dates.days_ahead(desk, options.get("day", ""))
    if days[0] < dates.running(desk):
        raise Mistyped(say.gone_by(desk.voice, days[0]))
    area = words.area(options.get("tables", ""), desk.house)
    in_area = [table.name for table in desk.house.tables if area and table.area == area]
    closures = [
        Closure(day=day, kind=kind, shift=shift, table=table, reason=options.get("reason", ""))
        for day in days
        for shift in _shifts(desk, day, options)
        for table in in_area or values.tables(desk, options) or [""]
    ]
    if not closures:
        names = [shift.name for shift in shifts_on(desk.house, days[0])]
        raise Mistyped(say.unknown("shift that day called", options["shift"], names))
    return closures


def _shifts(desk: Desk, day: date, options: Options) -> list[str]:
    """The day's shifts that were meant; one with no name stands for the whole day."""
    shifts = sorted(shifts_on(desk.house, day), key=lambda shift: shift.first_seating)
    names = list(dict.fromkeys(shift.name for shift in shifts))
    tonight = ["night"] if plain(options.get("day", "")) == "tonight" and len(names) > 1 else []
    if not (typed := options.get("shift", "").casefold().split() or tonight):
        return [""]
    exact = [name for name in names if name.casefold().split() == typed]
    found = exact or [name for name in names if set(typed) <= set(name.casefold().split())]
    if len(found) > 1:
        raise Mistyped(say.either(found))
    return found or (names[-1:] if typed in (["evening"], ["night"]) else [])
