"""Commands that close and pause, and the buttons that decide about stranded bookings."""

from datetime import date
from functools import partial
from typing import Literal

from bot.commands.command import Command, Mistyped, Options
from bot.commands.host import arguments, command_words, day_arguments
from bot.commands.host.argument_labels import FreeOrderCommand
from bot.commands.host.argument_parser import ArgumentParser
from bot.commands.host.handlers import writing
from bot.domain.floor import Closure
from bot.domain.hours import shifts_on
from bot.messages import Reply
from bot.parsing.spelling import plain
from bot.platforms import Option
from bot.services.staff import closing
from bot.services.unit_of_work import UnitOfWork
from bot.wording import usage_text

Kind = Literal["closed", "paused"]

WHEN = (
    Option("day", "Such as Friday, or 24 Dec to 26 Dec"),
    Option("shift", "Only this shift"),
)
TABLES = Option("tables", "Only this table, these tables or this area", kind="table")
REASON = Option("reason", "Why, for the day's sheet; guests don't see it")
LISTED = tuple(Option(name, "The list shown", required=True) for name in ("first", "last", "token"))


def commands(sort: ArgumentParser) -> list[Command]:
    command = partial(FreeOrderCommand, sort=sort.closure, example="24 dec dinner")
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


async def _close(kind: Kind, uow: UnitOfWork, options: Options) -> Reply:
    if kind == "closed" and options.keys() <= {"reason"}:
        raise Mistyped(usage_text.WHAT_TO_CLOSE)
    return await closing.close(uow, _closures(kind, uow, options))


async def _reopen(kind: Kind, uow: UnitOfWork, options: Options) -> Reply:
    return await closing.reopen(uow, _closures(kind, uow, options))


async def _decide(uow: UnitOfWork, options: Options, *, keep: bool) -> Reply:
    first, last = (
        day_arguments.one(uow, options[end], day_arguments.coming(uow, options[end]))
        for end in ("first", "last")
    )
    return await closing.decide(uow, first, last, options["token"], keep=keep)


def _closures(kind: Kind, uow: UnitOfWork, options: Options) -> list[Closure]:
    days = day_arguments.days_ahead(uow, options.get("day", ""))
    if days[0] < day_arguments.running(uow):
        raise Mistyped(usage_text.gone_by(uow.fmt, days[0]))
    area = command_words.area(options.get("tables", ""), uow.house)
    in_area = [table.name for table in uow.house.tables if area and table.area == area]
    closures = [
        Closure(day=day, kind=kind, shift=shift, table=table, reason=options.get("reason", ""))
        for day in days
        for shift in _shifts(uow, day, options)
        for table in in_area or arguments.tables(uow, options) or [""]
    ]
    if not closures:
        names = [shift.name for shift in shifts_on(uow.house, days[0])]
        raise Mistyped(usage_text.unknown("shift that day called", options["shift"], names))
    return closures


def _shifts(uow: UnitOfWork, day: date, options: Options) -> list[str]:
    """The day's shifts that were meant; one with no name stands for the whole day."""
    shifts = sorted(shifts_on(uow.house, day), key=lambda shift: shift.first_seating)
    names = list(dict.fromkeys(shift.name for shift in shifts))
    tonight = ["night"] if plain(options.get("day", "")) == "tonight" and len(names) > 1 else []
    if not (typed := options.get("shift", "").casefold().split() or tonight):
        return [""]
    exact = [name for name in names if name.casefold().split() == typed]
    found = exact or [name for name in names if set(typed) <= set(name.casefold().split())]
    if len(found) > 1:
        raise Mistyped(usage_text.either(found))
    return found or (names[-1:] if typed in (["evening"], ["night"]) else [])
