"""Commands that make, change and cancel bookings."""

from dataclasses import replace
from hashlib import sha256

from bot.commands.command import Command, Mistyped, Options
from bot.commands.host import arguments, day_arguments
from bot.commands.host.argument_labels import FreeOrderCommand
from bot.commands.host.argument_parser import ArgumentParser
from bot.commands.host.arguments import BOOKING, REASON, TABLES
from bot.commands.host.handlers import writing
from bot.domain.ids import new_token
from bot.domain.table_request import TableRequest, request_of
from bot.messages import Reply
from bot.platforms import Option
from bot.services.staff import door, staff_bookings
from bot.services.unit_of_work import UnitOfWork
from bot.wording import staff_text
from bot.wording.usage_text import NO_CHANGE

DAY = Option("day", "Such as Friday or 12 March")
TIME = Option("time", "Such as 7:30pm")
PARTY = Option("party", "How many guests")
NAME = Option("name", "The guest's name")
EXTRAS = (
    Option("phone", "Phone number"),
    Option("notes", "Added to the sheet; the guest never sees them", kind="long"),
    Option("guest_notes", "Added to the guest's own notes, which they see", kind="long"),
    TABLES,
    Option("area", "Such as terrace"),
    Option("length", "How long they keep the table, such as 2h"),
    REASON,
)


def commands(sort: ArgumentParser) -> list[Command]:
    return [
        FreeOrderCommand(
            "host add",
            "Take a booking by phone",
            (*_required(DAY, TIME, PARTY, NAME), *EXTRAS),
            run=writing(_add),
            sort=sort.booking,
            example="fri 7pm 4 Okonkwo 07700 900123 nut allergy",
        ),
        FreeOrderCommand(
            "host walkin",
            "Seat a party that is at the door",
            (*_required(PARTY), NAME, *EXTRAS),
            run=writing(_walk_in),
            sort=sort.walk_in,
            example="3",
        ),
        FreeOrderCommand(
            "host edit",
            "Change a booking, or add a note",
            (BOOKING, DAY, TIME, PARTY, NAME, *EXTRAS),
            run=writing(_edit),
            sort=sort.change,
            example="KR47XF 8pm for 5 notes: window seat",
        ),
        FreeOrderCommand(
            "host move",
            "Pin a booking to a table",
            (BOOKING, *_required(TABLES), REASON),
            run=writing(_edit),
            sort=sort.party_at,
            example="KR47XF T3",
        ),
        Command(
            "host cancel",
            "Cancel a booking, and tell the guest",
            (BOOKING, Option("reason", "Why, for the history; the guest doesn't see it")),
            run=writing(_cancel),
            example="KR47XF rang to cancel",
        ),
    ]


def _required(*options: Option) -> list[Option]:
    return [replace(option, required=True) for option in options]


async def _add(uow: UnitOfWork, options: Options) -> Reply:
    day, starts = arguments.when(uow, options)
    # The times tried for one caller are one request, so they are turned away once at most.
    caller = sha256(f"{uow.fmt.today} {options['name'].casefold()}".encode()).hexdigest()
    request = TableRequest(id=caller[:16], guest="", name="", day=day, starts=starts, party=0)
    request = arguments.described(uow, options, request)
    made = await staff_bookings.add(uow, request, arguments.instructions(uow, options))
    return made if isinstance(made, Reply) else staff_text.booked(uow.fmt, made)


async def _walk_in(uow: UnitOfWork, options: Options) -> Reply:
    day, starts = day_arguments.running(uow), uow.now.replace(second=0, microsecond=0)
    request = TableRequest(
        id=new_token(), guest="", name=staff_text.WALK_IN, day=day, starts=starts, party=0
    )
    request = arguments.described(uow, options, request)
    return await door.walk_in(uow, request, arguments.instructions(uow, options))


async def _edit(uow: UnitOfWork, options: Options) -> Reply:
    booking = await arguments.booking(uow, options)
    if options.keys() <= {"booking", "reason"}:
        raise Mistyped(NO_CHANGE)
    day, starts = arguments.when(uow, options, booking)
    request = arguments.described(
        uow, options, replace(request_of(booking), day=day, starts=starts)
    )
    return await staff_bookings.edit(
        uow, booking, request, arguments.instructions(uow, options, booking)
    )


async def _cancel(uow: UnitOfWork, options: Options) -> Reply:
    booking = await arguments.booking(uow, options)
    return await staff_bookings.cancel(uow, booking, options.get("reason", ""))
