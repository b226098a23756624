"""What the host says to a guest about their bookings."""

from collections.abc import Sequence

from bot.chat import Button, Reply
from bot.domain.booking import Booking
from bot.domain.house import House
from bot.domain.notes import MAX_NOTES
from bot.domain.talk import Draft, Purpose, Question
from bot.domain.weather import Forecast
from bot.domain.wish import Entry, RequestReason, Wish
from bot.wording.calendar import calendar_file
from bot.wording.voice import Voice, count, series

MAX_BUTTONS = 25
UNNAMED = "Guest"
FORM = Button(label="Booking form", command="/book")
AMEND = Button(label="Fill in a form", command="/amend")
PERSON = Button(label="Talk to a person", command="/person")

STUCK = Reply(
    text="Sorry, I'm still not following. The form may be easier, or I can fetch someone.",
    buttons=(FORM, PERSON),
)
HOW_TO_ANSWER = Reply(text="To answer, press a button, mention me or send me a DM.")
CARRY_ON_THERE = Reply(text="Thanks. We have something under way elsewhere: let's carry on there.")
NOTES_FULL = Reply(
    text=f"I haven't saved that note: a booking's notes can run to {MAX_NOTES:,} characters."
    " Please put it more briefly, or tell the team.",
    buttons=(PERSON,),
)
NO_BOOKING = Reply(
    text="I can't find a booking of yours. Tell me a day if you'd like a table.", buttons=(FORM,)
)
NO_SUCH_BOOKING = Reply(text="That doesn't match any booking of yours.")
BOOKING_GONE = Reply(text="That booking is no longer open, so I've changed nothing.")
NOTHING_TO_CONFIRM = Reply(
    text="There's nothing to confirm just now. Anything I can help with?", buttons=(FORM,)
)
ONE_AT_A_TIME = Reply(
    text="I take one request at a time, so this is only the first. Please send the next after it."
)
NOTHING_CHANGED = Reply(text="No problem. Nothing has changed.")
NOT_YOURS = Reply(text="That button is out of date, or it belongs to someone else.", private=True)
ASKED_THE_TEAM = Reply(text="I don't know that one, so I've asked the team to get back to you.")
PERSON_CALLED = Reply(text="I've let the team know. They'll answer you by direct message.")
CALL_STANDS = Reply(
    text="The team knows that you're waiting to hear from them, and I've added that to your"
    " request. They'll answer you by direct message."
)
REQUEST_WITHDRAWN = Reply(text="I've withdrawn that request.")
FORGOTTEN = Reply(
    text="Done. I've erased the bookings made from this account, your details and our"
    " conversations.\nWhat stays: any booking that the restaurant took by phone or another way, and"
    " anything that staff wrote of you elsewhere. Ask them to erase those. Messages already posted"
    " stay too, and backups for up to a week."
)
NEEDS_STAFF = {
    "size": "A party of that size needs the team's say-so:",
    "tables": "One more table on that day needs the team's say-so:",
}


def together(replies: Sequence[Reply]) -> Reply:
    """Several things to say as one message. The last one's buttons come first: it asks."""
    buttons = {b.label: b for reply in replies for b in reply.buttons}
    labels = dict.fromkeys(b.label for reply in reversed(replies) for b in reply.buttons)
    return Reply(
        text="\n\n".join(reply.text for reply in replies),
        buttons=tuple(buttons[label] for label in labels)[:MAX_BUTTONS],
        files=tuple(file for reply in replies for file in reply.files),
        private=any(reply.private for reply in replies),
    )


def remark(house: House, kind: str) -> Reply:
    return Reply(
        text={
            "hello": f"Hello, and welcome to {house.venue.name}! When would you like a table?",
            "thanks": "You're very welcome!",
            "wait": "Take your time.",
            "help": "I can book, change or cancel a table, list your bookings, or fetch a person."
            " Try “Friday at 7 for four”.",
        }.get(kind, "I'm here whenever you'd like to book, change or cancel a table."),
        buttons=(FORM,) if kind in ("hello", "help") else (),
    )


def not_followed(draft: Draft | None) -> Reply:
    hint = "" if draft else " To book, tell me the day, the time and how many."
    return Reply(text=f"Sorry, I didn't follow that.{hint}", buttons=() if draft else (FORM,))


def unread(phrases: dict[str, str]) -> Reply:
    things = {"day": "day", "time": "exact time", "party": "number of guests"}
    missed = [things.get(key, "phone number") for key in phrases]
    return Reply(text=f"I didn't catch the {series(missed, 'or')}.")


def ask_for(voice: Voice, question: Question) -> Reply:
    button = Button(label="Add my details", command="/details")
    if question == "name":
        return Reply(text="What name shall I put it under?", buttons=(button,))
    aside = " Use the button or DM me, so that it stays private." if voice.public else ""
    return Reply(text=f"What phone number can we reach you on?{aside}", buttons=(button,))


def besides(voice: Voice, wish: Wish, upcoming: Sequence[Booking]) -> list[str]:
    """A warning, so that nobody ends up with two tables by mistake."""
    times = [voice.time(b.starts) for b in upcoming if b.day == wish.day and b.code != wish.code]
    if not times:
        return []
    when = "" if voice.public else f", at {series(times)}"
    return [f"This is besides what you already have that day{when}."]


def press_confirm(voice: Voice, verb: str) -> list[str]:
    """A bare yes goes unheard in a channel."""
    return [f"Nothing is {verb} until you press Confirm."] if voice.public else []


def _confirm(voice: Voice, lines: list[str], token: str, *, verb: str, no: str) -> Reply:
    return Reply(
        text="\n".join([*lines, *press_confirm(voice, verb)]),
        buttons=(
            Button(label="Confirm", command=f"/confirm {token}", style="primary"),
            Button(label=no, command=f"/drop {token}"),
        ),
    )


def summary(
    voice: Voice,
    wish: Wish,
    current: Booking | None,
    token: str,
    *,
    needs_staff: RequestReason | None,
    upcoming: Sequence[Booking],
) -> Reply:
    heading = "I can change your booking to" if current else "I have a table for you:"
    question = "Shall I make the change?" if current else "Shall I book it?"
    if not wish.guest:
        heading = "I have a table for your caller:"
    if needs_staff:
        heading = NEEDS_STAFF[needs_staff]
        question = "Shall I send them the request?"
    lines = [f"{heading} {voice.table(wish)}.", *voice.particulars(wish)]
    if current and (was := _was(voice, current, wish)):
        lines.insert(1, f"(At the moment it is {was}.)")
    lines += besides(voice, wish, upcoming)
    verb = "changed" if current else "booked"
    return _confirm(voice, [*lines, question], token, verb=verb, no="Never mind")


def _was(voice: Voice, current: Booking, wish: Wish) -> str:
    """What a change would give up, so that the guest sees at a glance what differs."""
    parts = [f"for {current.party}"] if current.party != wish.party else []
    if current.day != wish.day:
        parts.append(f"on {voice.when(current.day, current.starts)}")
    elif current.starts != wish.starts:
        parts.append(f"at {voice.time(current.starts)}")
    return " ".join(parts)


def cancel_summary(voice: Voice, booking: Booking, token: str) -> Reply:
    line = f"Shall I cancel your table on {voice.table(booking)} ({booking.code})?"
    return _confirm(voice, [line], token, verb="cancelled", no="Keep it")


def forget_summary(voice: Voice, upcoming: Sequence[Booking], token: str) -> Reply:
    cancels = f" and cancels your {count(len(upcoming), 'upcoming booking')}" if upcoming else ""
    line = f"This erases your details, history and our conversations{cancels}. It can't be undone."
    return _confirm(voice, [line, "Shall I go ahead?"], token, verb="erased", no="Never mind")


def booked(voice: Voice, booking: Booking) -> Reply:
    lines = [
        f"You're booked: {voice.table(booking)}.",
        *voice.particulars(booking),
        f"Your code is {booking.code}. See you then!",
    ]
    return Reply(text="\n".join(lines), files=(calendar_file(voice, booking),))


def changed(voice: Voice, booking: Booking) -> Reply:
    lines = [
        f"Done. Your booking is now {voice.table(booking)} ({booking.code}).",
        *voice.particulars(booking),
    ]
    return Reply(text="\n".join(lines), files=(calendar_file(voice, booking),))


def cancelled(voice: Voice, booking: Booking) -> Reply:
    when = voice.when(booking.day, booking.starts)
    text = f"I've cancelled {booking.code}, {when}. We hope to see you another time."
    return Reply(text=text, files=(calendar_file(voice, booking),))


def sent_to_staff(voice: Voice, wish: Wish) -> Reply:
    state = "Your booking stays as it is for now" if wish.code else "It isn't a booking yet"
    return Reply(
        text=f"I've asked the team: {voice.table(wish)}. {state}; I'll DM you their answer."
    )


def dropped(draft: Draft, *, standing: Sequence[Booking], voice: Voice) -> Reply:
    if draft.purpose == "book" and standing:
        when = series(voice.when(booking.day, booking.starts) for booking in standing)
        return Reply(
            text=f"I've dropped that request. You're still booked for {when}.",
            buttons=tuple(_button(voice, booking, "cancel") for booking in standing),
        )
    outcomes = {"book": "nothing is booked", "forget": "nothing is erased"}
    return Reply(text=f"No problem, {outcomes.get(draft.purpose, 'your booking stays as it is')}.")


def which(voice: Voice, upcoming: Sequence[Booking], purpose: Purpose) -> Reply:
    lines = [f"{booking.code}: {voice.table(booking)}" for booking in upcoming]
    return Reply(
        text="\n".join([f"Which booking would you like to {purpose}?", *lines]),
        buttons=tuple(_button(voice, booking, purpose) for booking in upcoming),
    )


def _button(voice: Voice, booking: Booking, verb: str) -> Button:
    label = f"{verb.capitalize()} {voice.short_when(booking.starts)} ({booking.code})"
    return Button(label=label, command=f"/{verb} {booking.code}")


def change_what(voice: Voice, booking: Booking) -> Reply:
    hint = "Just give me the new day, time or number."
    text = f"You have {voice.table(booking)}. What would you like to change? {hint}"
    return Reply(text=text, buttons=(AMEND,))


def note_saved(booking: Booking) -> Reply:
    return Reply(text=f"I've added your note to {booking.code}, so that the team will see it.")


def at_table(booking: Booking) -> Reply:
    text = f"You're at your table now ({booking.code}), so I've passed that to the team."
    return Reply(text=f"{text} If it is about an allergy, please tell your waiter too.")


def changed_meanwhile(voice: Voice, booking: Booking) -> Reply:
    return Reply(
        text=f"{booking.code} was changed in the meantime, and is now {voice.table(booking)}."
        " I've left it so; tell me if you'd like it otherwise."
    )


def my_bookings(
    voice: Voice,
    upcoming: Sequence[Booking],
    entries: Sequence[Entry],
    requests: Sequence[Wish],
    *,
    public: bool,
) -> Reply:
    lines = ["Your bookings:" if upcoming else "You have no upcoming bookings."]
    buttons = [_button(voice, b, verb) for b in upcoming for verb in ("change", "cancel")]
    for booking in upcoming:
        lines += [f"{booking.code}: {voice.table(booking)}"]
        lines += [] if public else voice.particulars(booking)
    for entry in entries:
        lines.append(f"On the waitlist: {voice.table(entry)}")
        if entry.offered and entry.offer_until:
            at, until = voice.time(entry.offered), voice.until(entry.offer_until)
            lines.append(f"A table at {at} is held for you until {until}.")
            buttons.insert(0, Button(label=f"Take {at}", command=f"/accept {entry.id}"))
        buttons.append(wish_button(voice, entry, "Leave"))
    for request in requests:
        lines.append(f"Waiting for the team's answer: {voice.table(request)}")
        buttons.append(wish_button(voice, request, "Withdraw"))
    return Reply(text="\n".join(lines), buttons=tuple(buttons[:MAX_BUTTONS]))


def wish_button(voice: Voice, wish: Wish, verb: str) -> Button:
    label = f"{verb} {voice.short_when(wish.starts)}"
    return Button(label=label, command=f"/leave {wish.id}")


def _options(booking: Booking) -> tuple[Button, ...]:
    return (
        Button(label="Keep", command=f"/keep {booking.code}", style="primary"),
        Button(label="Change", command=f"/change {booking.code}"),
        Button(label="Cancel", command=f"/cancel {booking.code}", style="danger"),
    )


def reminder(voice: Voice, booking: Booking, sky: Forecast | None) -> Reply:
    lines = [
        f"A reminder from {voice.house.venue.name}: {voice.table(booking)} ({booking.code}).",
        *voice.particulars(booking),
    ]
    if sky and sky.wet:
        lines.append(f"Your table is outdoors and rain is forecast. ({sky.credit})")
    return Reply(text="\n".join([*lines, "Are you still coming?"]), buttons=_options(booking))


def change_or_cancel(voice: Voice, booking: Booking) -> Reply:
    when = voice.when(booking.day, booking.starts)
    text = f"Your table on {when} still stands. Would you like to change it, or cancel?"
    return Reply(text=text, buttons=_options(booking))


def kept(voice: Voice, booking: Booking) -> Reply:
    return Reply(text=f"Lovely. See you on {voice.when(booking.day, booking.starts)}.")


def late_noted(voice: Voice, booking: Booking) -> Reply:
    at = (
        voice.time(booking.starts)
        if booking.day <= voice.today
        else voice.when(booking.day, booking.starts)
    )
    return Reply(text=f"Thanks for telling us. I've let the team know you'll be late for {at}.")


def too_many(limit: int) -> Reply:
    text = f"I can keep up to {count(limit, 'upcoming booking')} for one guest, and you're there."
    return Reply(text=f"{text} Cancel one, or ask the team.", buttons=(PERSON,))


def too_many_waiting(limit: int) -> Reply:
    text = f"I can't seat that, and you already have {count(limit, 'request')} waiting."
    return Reply(text=f"{text} Withdraw one, or ask the team.", buttons=(PERSON,))


def day_is_taken(limit: int) -> Reply:
    text = f"I can't seat that, and can't keep you waiting for more than {count(limit, 'table')}"
    return Reply(text=f"{text} on one day. The team may be able to help.", buttons=(PERSON,))


def overlapping(voice: Voice, booking: Booking) -> Reply:
    return Reply(
        text=f"That overlaps your booking {booking.code}, {voice.table(booking)}."
        " Would another time do, or shall we change that one?",
        buttons=(_button(voice, booking, "change"), PERSON),
    )


def contact(house: House) -> str:
    return (
        f"Please ring us on {house.venue.phone}."
        if house.venue.phone
        else "Please contact the restaurant directly."
    )


def no_staff(house: House) -> Reply:
    return Reply(text=f"I can't reach the team from here. {contact(house)}")


def dont_know(house: House) -> Reply:
    return Reply(text=f"I don't know that one. {contact(house)}")


def call_is_full(house: House) -> Reply:
    text = "The team has your earlier messages, but I can't pass on more until they answer."
    return Reply(text=f"{text} {contact(house)}")
