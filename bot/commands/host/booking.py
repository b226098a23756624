"""Commands that make, change and cancel bookings."""

from dataclasses import replace
from hashlib import sha256

from bot.chat import Option, Reply
from bot.commands.command import Command, Mistyped, Options
from bot.commands.host import dates, values
from bot.commands.host.handlers import writing
from bot.commands.host.labels import OneLiner
from bot.commands.host.sorting import Sorter
from bot.commands.host.values import BOOKING, REASON, TABLES
from bot.domain.talk import new_token
from bot.domain.wish import Wish, wish_of
from bot.services.desk import Desk
from bot.services.staff import door, staff_book
from bot.wording import staff as say
from bot.wording.usage import NO_CHANGE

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


def commands(sort: Sorter) -> list[Command]:
    return [
        OneLiner(
            "host add",
            "Take a booking by phone",
            (*_required(DAY, TIME, PARTY, NAME), *EXTRAS),
            run=writing(_add),
            sort=sort.booking,
            example="fri 7pm 4 Okonkwo 07700 900123 nut allergy",
        ),
        OneLiner(
            "host walkin",
            "Seat a party that is at the door",
            (*_required(PARTY), NAME, *EXTRAS),
            run=writing(_walk_in),
            sort=sort.walk_in,
            example="3",
        ),
        OneLiner(
            "host edit",
            "Change a booking, or add a note",
            (BOOKING, DAY, TIME, PARTY, NAME, *EXTRAS),
            run=writing(_edit),
            sort=sort.change,
            example="KR47XF 8pm for 5 notes: window seat",
        ),
        OneLiner(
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


async def _add(desk: Desk, options: Options) -> Reply:
    day, starts = values.when(desk, options)
    # The times tried for one caller are one wish, so they are turned away once at most.
    caller = sha256(f"{desk.voice.today} {options['name'].casefold()}".encode()).hexdigest()
    wish = Wish(id=caller[:16], guest="", name="", day=day, starts=starts, party=0)
    wish = values.described(desk, options, wish)
    made = await staff_book.add(desk, wish, values.instructions(desk, options))
    return made if isinstance(made, Reply) else say.booked(desk.voice, made)


async def _walk_in(desk: Desk, options: Options) -> Reply:
    day, starts = dates.running(desk), desk.now.replace(second=0, microsecond=0)
    wish = Wish(id=new_token(), guest="", name=say.WALK_IN, day=day, starts=starts, party=0)
    wish = values.described(desk, options, wish)
    return await door.walk_in(desk, wish, values.instructions(desk, options))


async def _edit(desk: Desk, options: Options) -> Reply:
    booking = await values.booking(desk, options)
    if options.keys() <= {"booking", "reason"}:
        raise Mistyped(NO_CHANGE)
    day, starts = values.when(desk, options, booking)
    wish = values.described(desk, options, replace(wish_of(booking), day=day, starts=starts))
    return await staff_book.edit(desk, booking, wish, values.instructions(desk, options, booking))


async def _cancel(desk: Desk, options: Options) -> Reply:
    booking = await values.booking(desk, options)
    return await staff_book.cancel(desk, booking, options.get("reason", ""))
