"""Commands for the door during service."""

from bot.chat import Option, Reply
from bot.commands.command import Command, Mistyped, Options
from bot.commands.host import dates, values, words
from bot.commands.host.handlers import writing
from bot.commands.host.labels import OneLiner
from bot.commands.host.sorting import Sorter
from bot.commands.host.values import BOOKING, TABLES
from bot.domain.booking import Booking, Status
from bot.services.desk import Desk
from bot.services.staff import door, search
from bot.store import bookings
from bot.wording.usage import which_booking

PARTY = Option("booking", "Its code, or the name it is under today", kind="booking", required=True)
MARK = Option("mark", "What the button takes back", required=True)


def commands(sort: Sorter) -> list[Command]:
    return [
        OneLiner(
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


async def _seat(desk: Desk, options: Options) -> Reply:
    booking = await _party(desk, options, Status.CONFIRMED)
    return await door.seat(desk, booking, values.tables(desk, options))


async def _finish(desk: Desk, options: Options) -> Reply:
    return await door.leave(desk, await _party(desk, options, Status.SEATED), Status.FINISHED)


async def _no_show(desk: Desk, options: Options) -> Reply:
    return await door.leave(desk, await _party(desk, options, Status.CONFIRMED), Status.NO_SHOW)


async def _undo(desk: Desk, options: Options) -> Reply:
    booking = await _party(desk, options, Status.SEATED, Status.FINISHED, Status.NO_SHOW)
    return await door.undo(desk, booking, options.get("mark", ""))


async def _party(desk: Desk, options: Options, *likely: Status) -> Booking:
    """By code, or by a name or table that only one of this service's parties answers to."""
    typed, today = options["booking"], dates.running(desk)
    if booking := await search.by_code(desk, typed):
        return booking
    tables = set(words.tables(typed, desk.house))
    booked = await bookings.between(desk.session, today, today)
    under = [booking for booking in booked if search.is_under(booking, typed)]
    named = [b for b in under if b.status is not Status.CANCELLED] or under
    at_table = [b for b in booked if tables & set(b.tables) and b not in named]
    found = [booking for booking in (*named, *at_table) if booking.status in likely] or named
    if len(found) > 1:
        raise Mistyped(which_booking(desk.voice, typed, found[: values.CANDIDATES]))
    return found[0] if found else await values.booking(desk, options)
