"""What a guest is told of something that staff did."""

from bot.domain.booking import Booking
from bot.domain.table_request import TableRequest
from bot.messages import Reply
from bot.wording.calendar import calendar_file
from bot.wording.formatter import Formatter
from bot.wording.guest_text import PERSON, contact, request_button
from bot.wording.sheet_text import tables


def _notice(fmt: Formatter, booking: Booking, *lines: str) -> Reply:
    file = calendar_file(fmt, booking)
    return Reply(text="\n".join(lines), buttons=(PERSON,), files=(file,))


def changed(fmt: Formatter, old: Booking, new: Booking) -> Reply:
    lines = [f"{fmt.house.venue.name} has updated your booking {new.code}: {fmt.table(new)}."]
    if new.starts != old.starts:
        lines.append(f"It was for {fmt.when(old.day, old.starts)}.")
    elif new.ends != old.ends:
        lines.append(f"The table is yours until {fmt.time(new.ends)}.")
    elif new.tables != old.tables and new.pinned:
        lines.append(f"Your table is now {tables(new)}.")
    return _notice(fmt, new, *lines, *fmt.particulars(new))


def cancelled(fmt: Formatter, booking: Booking) -> Reply:
    line = f"{fmt.house.venue.name} has cancelled your booking {booking.code}"
    return _notice(fmt, booking, f"{line}: {fmt.table(booking)}.")


def restored(fmt: Formatter, booking: Booking) -> Reply:
    return _notice(
        fmt,
        booking,
        f"{fmt.house.venue.name} has restored your booking {booking.code}: {fmt.table(booking)}.",
        "If you no longer want it, tell me and I'll cancel it.",
    )


def called_off(fmt: Formatter, booking: Booking) -> Reply:
    return _notice(
        fmt,
        booking,
        f"We're very sorry: {fmt.house.venue.name} can no longer seat you on"
        f" {fmt.when(booking.day, booking.starts)}, so {booking.code} is cancelled.",
        "Tell me another day and I'll look for a table.",
    )


def closed_while_waiting(fmt: Formatter, request: TableRequest) -> Reply:
    return Reply(
        text=f"I'm sorry, we have had to close on {fmt.when(request.day, request.starts)}, so don't"
        " expect a table. You keep your place on the waitlist in case that changes.",
        buttons=(request_button(fmt, request, "Leave"),),
    )


def approved(fmt: Formatter, booking: Booking) -> Reply:
    return _notice(
        fmt,
        booking,
        f"The team said yes. You're booked: {fmt.table(booking)}.",
        *fmt.particulars(booking),
        f"Your code is {booking.code}. See you then!",
    )


def declined(fmt: Formatter, request: TableRequest, message: str) -> Reply:
    lines = [
        f"I'm sorry, the team can't take your request: {fmt.table(request)}.",
        message,
        request.code and f"Your booking {request.code} stays as it was.",
    ]
    return Reply(text="\n".join(filter(None, lines)), buttons=(PERSON,))


def unanswered(fmt: Formatter, request: TableRequest) -> Reply:
    return Reply(
        text=f"The team hasn't yet answered your request: {fmt.table(request)}."
        f" {_standing(request)}, so please don't count on it. I'm still asking them."
        f" {contact(fmt.house)}",
        buttons=(request_button(fmt, request, "Withdraw"), PERSON),
    )


def never_answered(fmt: Formatter, request: TableRequest) -> Reply:
    return Reply(
        text=f"I'm sorry, the team didn't answer your request in time: {fmt.table(request)}."
        f" {_standing(request)}."
    )


def _standing(request: TableRequest) -> str:
    return f"Your booking {request.code} is unchanged" if request.code else "Nothing is booked"


def answer(fmt: Formatter, text: str) -> Reply:
    return Reply(text=f"From the team at {fmt.house.venue.name}:\n{text}", buttons=(PERSON,))
