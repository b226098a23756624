"""What a guest is told of something that staff did."""

from bot.chat import Reply
from bot.domain.booking import Booking
from bot.domain.wish import Wish
from bot.wording.calendar import calendar_file
from bot.wording.guest import PERSON, contact, wish_button
from bot.wording.sheet import tables
from bot.wording.voice import Voice


def _notice(voice: Voice, booking: Booking, *lines: str) -> Reply:
    return Reply(text="\n".join(lines), buttons=(PERSON,), files=(calendar_file(voice, booking),))


def changed(voice: Voice, old: Booking, new: Booking) -> Reply:
    lines = [f"{voice.house.venue.name} has updated your booking {new.code}: {voice.table(new)}."]
    if new.starts != old.starts:
        lines.append(f"It was for {voice.when(old.day, old.starts)}.")
    elif new.ends != old.ends:
        lines.append(f"The table is yours until {voice.time(new.ends)}.")
    elif new.tables != old.tables and new.pinned:
        lines.append(f"Your table is now {tables(new)}.")
    return _notice(voice, new, *lines, *voice.particulars(new))


def cancelled(voice: Voice, booking: Booking) -> Reply:
    line = f"{voice.house.venue.name} has cancelled your booking {booking.code}"
    return _notice(voice, booking, f"{line}: {voice.table(booking)}.")


def restored(voice: Voice, booking: Booking) -> Reply:
    return _notice(
        voice,
        booking,
        f"{voice.house.venue.name} has restored your booking {booking.code}:"
        f" {voice.table(booking)}.",
        "If you no longer want it, tell me and I'll cancel it.",
    )


def called_off(voice: Voice, booking: Booking) -> Reply:
    return _notice(
        voice,
        booking,
        f"We're very sorry: {voice.house.venue.name} can no longer seat you on"
        f" {voice.when(booking.day, booking.starts)}, so {booking.code} is cancelled.",
        "Tell me another day and I'll look for a table.",
    )


def closed_while_waiting(voice: Voice, wish: Wish) -> Reply:
    return Reply(
        text=f"I'm sorry, we have had to close on {voice.when(wish.day, wish.starts)}, so don't"
        " expect a table. You keep your place on the waitlist in case that changes.",
        buttons=(wish_button(voice, wish, "Leave"),),
    )


def approved(voice: Voice, booking: Booking) -> Reply:
    return _notice(
        voice,
        booking,
        f"The team said yes. You're booked: {voice.table(booking)}.",
        *voice.particulars(booking),
        f"Your code is {booking.code}. See you then!",
    )


def declined(voice: Voice, wish: Wish, message: str) -> Reply:
    lines = [
        f"I'm sorry, the team can't take your request: {voice.table(wish)}.",
        message,
        wish.code and f"Your booking {wish.code} stays as it was.",
    ]
    return Reply(text="\n".join(filter(None, lines)), buttons=(PERSON,))


def unanswered(voice: Voice, wish: Wish) -> Reply:
    return Reply(
        text=f"The team hasn't yet answered your request: {voice.table(wish)}. {_standing(wish)},"
        f" so please don't count on it. I'm still asking them. {contact(voice.house)}",
        buttons=(wish_button(voice, wish, "Withdraw"), PERSON),
    )


def never_answered(voice: Voice, wish: Wish) -> Reply:
    return Reply(
        text=f"I'm sorry, the team didn't answer your request in time: {voice.table(wish)}."
        f" {_standing(wish)}."
    )


def _standing(wish: Wish) -> str:
    return f"Your booking {wish.code} is unchanged" if wish.code else "Nothing is booked"


def answer(voice: Voice, text: str) -> Reply:
    return Reply(text=f"From the team at {voice.house.venue.name}:\n{text}", buttons=(PERSON,))
