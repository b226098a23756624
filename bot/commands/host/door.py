"""Commands for the door during service."""

from bot.chat import Option, Reply
from bot.commands.command import Command, Options
from bot.commands.host import dates, values, words
from bot.commands.host.handlers import writing
from bot.commands.host.sorting import Sorter
from bot.commands.host.values import BOOKING, TABLES
from bot.domain.booking import Booking, Status
from bot.services import door, search
from bot.services.desk import Desk
from bot.store import bookings

PARTY = Option("booking", "Its code, or the name it is under today", kind="booking", required=True)
MARK = Option("mark", "What the button takes back", required=True)


def commands(sort: Sorter) -> list[Command]:
    return [
        Command(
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
        Command("host undo", "Take back a seat, finish or no-show", (BOOKING,), run=writing(_undo)),
        Command(
            "host unmark", "Sent by a button", (BOOKING, MARK), run=writing(_undo), listed=False
        ),
    ]


async def _seat(desk: Desk, options: Options) -> Reply:
    booking = await _party(desk, options, Status.CONFIRMED)
    return await door.seat(desk, booking, values.tables(desk, options))


async def _finish(desk: Desk, options: Options) -> Reply:
    return await door.leave(desk, await _party(desk, options, Status.SEATED), Status.FINISHED)


async def _no_show(desk: Desk, options: Options) -> Reply:
    return await door.leave(desk, await _party(desk, options, Status.CONFIRMED), Status.NO_SHOW)


async def _undo(desk: Desk, options: Options) -> Reply:
    return await door.undo(desk, await values.booking(desk, options), options.get("mark", ""))


async def _party(desk: Desk, options: Options, status: Status) -> Booking:
    """By code, or by a name or table that only one of this service's parties answers to."""
    typed, today = options["booking"], dates.running(desk)
    if booking := await search.by_code(desk, typed):
        return booking
    tables = set(words.tables(typed, desk.house))
    found = [
        booking
        for booking in await bookings.between(desk.session, today, today)
        if booking.status is status
        and (tables & set(booking.tables) or search.is_under(booking, typed))
    ]
    return found[0] if len(found) == 1 else await values.booking(desk, options)
