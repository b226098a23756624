"""Commands for the door during service."""

from bot.commands.command import Command, Mistyped, Options
from bot.commands.host import arguments, command_words, day_arguments
from bot.commands.host.argument_labels import FreeOrderCommand
from bot.commands.host.argument_parser import ArgumentParser
from bot.commands.host.arguments import BOOKING, TABLES
from bot.commands.host.handlers import writing
from bot.domain.booking import Booking, Status
from bot.messages import Reply
from bot.platforms import Option
from bot.services.staff import door, search
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings
from bot.wording.usage_text import which_booking

PARTY = Option("booking", "Its code, or the name it is under today", kind="booking", required=True)
MARK = Option("mark", "What the button takes back", required=True)


def commands(sort: ArgumentParser) -> list[Command]:
    return [
        FreeOrderCommand(
            "host seat",
            "A party has arrived",
            (PARTY, TABLES),
            run=writing(_seat),
            sort=sort.party_at,
            example="Okonkwo",
        ),
        Command(
            "host finish",
            "A party has left, so its table is free",
            (PARTY,),
            run=writing(_finish),
            example="T3",
        ),
        Command("host noshow", "A party never came", (PARTY,), run=writing(_no_show)),
        Command(
            "host undo",
            "Take back a seat, finish, no-show or cancellation",
            (PARTY,),
            run=writing(_undo),
        ),
        Command(
            "host unmark", "Sent by a button", (BOOKING, MARK), run=writing(_undo), listed=False
        ),
    ]


async def _seat(uow: UnitOfWork, options: Options) -> Reply:
    booking = await _party(uow, options, Status.CONFIRMED)
    return await door.seat(uow, booking, arguments.tables(uow, options))


async def _finish(uow: UnitOfWork, options: Options) -> Reply:
    return await door.leave(uow, await _party(uow, options, Status.SEATED), Status.FINISHED)


async def _no_show(uow: UnitOfWork, options: Options) -> Reply:
    return await door.leave(uow, await _party(uow, options, Status.CONFIRMED), Status.NO_SHOW)


async def _undo(uow: UnitOfWork, options: Options) -> Reply:
    booking = await _party(uow, options, Status.SEATED, Status.FINISHED, Status.NO_SHOW)
    return await door.undo(uow, booking, options.get("mark", ""))


async def _party(uow: UnitOfWork, options: Options, *likely: Status) -> Booking:
    """By code, or by a name or table that only one of this service's parties answers to."""
    typed, today = options["booking"], day_arguments.running(uow)
    if booking := await search.by_code(uow, typed):
        return booking
    tables = set(command_words.tables(typed, uow.house))
    booked = await bookings.between(uow.session, today, today)
    under = [booking for booking in booked if search.is_under(booking, typed)]
    named = [b for b in under if b.status is not Status.CANCELLED] or under
    at_table = [b for b in booked if tables & set(b.tables) and b not in named]
    found = [booking for booking in (*named, *at_table) if booking.status in likely] or named
    if len(found) > 1:
        raise Mistyped(which_booking(uow.fmt, typed, found[: arguments.CANDIDATES]))
    return found[0] if found else await arguments.booking(uow, options)
