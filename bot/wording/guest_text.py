"""What the host says to a guest about their bookings."""

from collections.abc import Sequence

from bot.domain.booking import Booking
from bot.domain.dialogue_state import Draft, Purpose, Question
from bot.domain.house import House
from bot.domain.notes import MAX_NOTES
from bot.domain.table_request import RequestReason, TableRequest, WaitlistEntry
from bot.domain.weather import Forecast
from bot.messages import Button, Reply
from bot.wording.calendar import calendar_file
from bot.wording.formatter import Formatter, count, series

MAX_BUTTONS = 25
VERBS: dict[Purpose, str] = {"change": "Change", "cancel": "Cancel"}
UNNAMED = "Guest"
FORM = Button(label="Booking form", command="/book")
AMEND = Button(label="Fill in a form", command="/amend")
PERSON = Button(label="Talk to a person", command="/person")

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
KEEP_UNCLEAR = Reply(
    text="I can't tell which bookings should stay and which should go, so I've cancelled nothing."
)
BOOKING_GONE = Reply(text="That booking is no longer open, so I've changed nothing.")
NOTHING_TO_CONFIRM = Reply(
    text="There's nothing to confirm just now. Anything I can help with?", buttons=(FORM,)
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


def unread(phrases: dict[str, str]) -> Reply:
    things = {"day": "day", "time": "exact time", "party": "number of guests"}
    missed = [things.get(key, "phone number") for key in phrases]
    return Reply(text=f"I didn't catch the {series(missed, 'or')}.")


def ask_for(fmt: Formatter, question: Question) -> Reply:
    button = Button(label="Add my details", command="/details")
    if question == "name":
        return Reply(text="What name shall I put it under?", buttons=(button,))
    aside = " Use the button or DM me, so that it stays private." if fmt.public else ""
    return Reply(text=f"What phone number can we reach you on?{aside}", buttons=(button,))


def besides(fmt: Formatter, request: TableRequest, upcoming: Sequence[Booking]) -> list[str]:
    """A warning, so that nobody ends up with two tables by mistake."""
    times = [
        fmt.time(b.starts) for b in upcoming if b.day == request.day and b.code != request.code
    ]
    if not times:
        return []
    when = "" if fmt.public else f", at {series(times)}"
    return [f"This is besides what you already have that day{when}."]


def press_confirm(fmt: Formatter, verb: str) -> list[str]:
    """A bare yes goes unheard in a channel."""
    return [f"Nothing is {verb} until you press Confirm."] if fmt.public else []


def to_confirm(fmt: Formatter, lines: list[str], token: str, *, verb: str, no: str) -> Reply:
    return Reply(
        text="\n".join([*lines, *press_confirm(fmt, verb)]),
        buttons=(
            Button(label="Confirm", command=f"/confirm {token}", style="primary"),
            Button(label=no, command=f"/drop {token}"),
        ),
    )


def summary(
    fmt: Formatter,
    request: TableRequest,
    current: Booking | None,
    token: str,
    *,
    needs_staff: RequestReason | None,
    upcoming: Sequence[Booking],
) -> Reply:
    heading = "I can change your booking to" if current else "I have a table for you:"
    question = "Shall I make the change?" if current else "Shall I book it?"
    if not request.guest:
        heading = "I have a table for your caller:"
    if needs_staff:
        heading = NEEDS_STAFF[needs_staff]
        question = "Shall I send them the request?"
    lines = [f"{heading} {fmt.table(request)}.", *fmt.particulars(request)]
    if current and (was := was_before(fmt, current, request)):
        lines.insert(1, f"(At the moment it is {was}.)")
    lines += besides(fmt, request, upcoming)
    verb = "changed" if current else "booked"
    return to_confirm(fmt, [*lines, question], token, verb=verb, no="Never mind")


def was_before(fmt: Formatter, current: Booking, request: TableRequest) -> str:
    """What a change would give up, so that the guest sees at a glance what differs."""
    parts = [f"for {current.party}"] if current.party != request.party else []
    if current.day != request.day:
        parts.append(f"on {fmt.when(current.day, current.starts)}")
    elif current.starts != request.starts:
        parts.append(f"at {fmt.time(current.starts)}")
    return " ".join(parts)


def cancel_summary(fmt: Formatter, booking: Booking, token: str) -> Reply:
    line = f"Shall I cancel your table on {fmt.table(booking)} ({booking.code})?"
    return to_confirm(fmt, [line], token, verb="cancelled", no="Keep it")


def forget_summary(fmt: Formatter, upcoming: Sequence[Booking], token: str) -> Reply:
    cancels = f" and cancels your {count(len(upcoming), 'upcoming booking')}" if upcoming else ""
    line = f"This erases your details, history and our conversations{cancels}. It can't be undone."
    return to_confirm(fmt, [line, "Shall I go ahead?"], token, verb="erased", no="Never mind")


def booked(fmt: Formatter, booking: Booking) -> Reply:
    lines = [
        f"You're booked: {fmt.table(booking)}.",
        *fmt.particulars(booking),
        f"Your code is {booking.code}. See you then!",
    ]
    return Reply(text="\n".join(lines), files=(calendar_file(fmt, booking),))


def changed(fmt: Formatter, booking: Booking) -> Reply:
    lines = [
        f"Done. Your booking is now {fmt.table(booking)} ({booking.code}).",
        *fmt.particulars(booking),
    ]
    return Reply(text="\n".join(lines), files=(calendar_file(fmt, booking),))


def cancelled(fmt: Formatter, booking: Booking) -> Reply:
    when = fmt.when(booking.day, booking.starts)
    text = f"I've cancelled {booking.code}, {when}. We hope to see you another time."
    return Reply(text=text, files=(calendar_file(fmt, booking),))


def sent_to_staff(fmt: Formatter, request: TableRequest) -> Reply:
    state = "Your booking stays as it is for now" if request.code else "It isn't a booking yet"
    return Reply(
        text=f"I've asked the team: {fmt.table(request)}. {state}; I'll DM you their answer."
    )


def dropped(draft: Draft, *, standing: Sequence[Booking], fmt: Formatter) -> Reply:
    if draft.purpose == "book" and standing:
        when = series(fmt.when(booking.day, booking.starts) for booking in standing)
        return Reply(
            text=f"I've dropped that request. You're still booked for {when}.",
            buttons=tuple(_button(fmt, booking, "cancel") for booking in standing),
        )
    outcomes = {"book": "nothing is booked", "forget": "nothing is erased"}
    return Reply(text=f"No problem, {outcomes.get(draft.purpose, 'your booking stays as it is')}.")


def which(fmt: Formatter, upcoming: Sequence[Booking], purpose: Purpose) -> Reply:
    lines = [f"{booking.code}: {fmt.table(booking)}" for booking in upcoming]
    return Reply(
        text="\n".join([f"Which booking would you like to {VERBS[purpose].lower()}?", *lines]),
        buttons=tuple(_button(fmt, booking, purpose) for booking in upcoming),
    )


def _button(fmt: Formatter, booking: Booking, purpose: Purpose) -> Button:
    label = f"{VERBS[purpose]} {fmt.short_when(booking.starts)} ({booking.code})"
    return Button(label=label, command=f"/{purpose} {booking.code}")


def change_what(fmt: Formatter, booking: Booking) -> Reply:
    hint = "Just give me the new day, time or number."
    text = f"You have {fmt.table(booking)}. What would you like to change? {hint}"
    return Reply(text=text, buttons=(AMEND,))


def note_saved(booking: Booking) -> Reply:
    return Reply(text=f"I've added your note to {booking.code}, so that the team will see it.")


def at_table(booking: Booking) -> Reply:
    text = f"You're at your table now ({booking.code}), so I've passed that to the team."
    return Reply(text=f"{text} If it is about an allergy, please tell your waiter too.")


def changed_meanwhile(fmt: Formatter, booking: Booking) -> Reply:
    return Reply(
        text=f"{booking.code} was changed in the meantime, and is now {fmt.table(booking)}."
        " I've left it so; tell me if you'd like it otherwise."
    )


def my_bookings(
    fmt: Formatter,
    upcoming: Sequence[Booking],
    entries: Sequence[WaitlistEntry],
    requests: Sequence[TableRequest],
    *,
    public: bool,
) -> Reply:
    lines = ["Your bookings:" if upcoming else "You have no upcoming bookings."]
    buttons = [_button(fmt, b, purpose) for b in upcoming for purpose in VERBS]
    for booking in upcoming:
        lines += [f"{booking.code}: {fmt.table(booking)}"]
        lines += [] if public else fmt.particulars(booking)
    for entry in entries:
        lines.append(f"On the waitlist: {fmt.table(entry)}")
        if entry.offered and entry.offer_until:
            at, until = fmt.time(entry.offered), fmt.until(entry.offer_until)
            lines.append(f"A table at {at} is held for you until {until}.")
            buttons.insert(0, Button(label=f"Take {at}", command=f"/accept {entry.id}"))
        buttons.append(request_button(fmt, entry, "Leave"))
    for request in requests:
        lines.append(f"Waiting for the team's answer: {fmt.table(request)}")
        buttons.append(request_button(fmt, request, "Withdraw"))
    return Reply(text="\n".join(lines), buttons=tuple(buttons[:MAX_BUTTONS]))


def request_button(fmt: Formatter, request: TableRequest, verb: str) -> Button:
    label = f"{verb} {fmt.short_when(request.starts)}"
    return Button(label=label, command=f"/leave {request.id}")


def _options(booking: Booking) -> tuple[Button, ...]:
    return (
        Button(label="Keep", command=f"/keep {booking.code}", style="primary"),
        Button(label="Change", command=f"/change {booking.code}"),
        Button(label="Cancel", command=f"/cancel {booking.code}", style="danger"),
    )


def reminder(fmt: Formatter, booking: Booking, sky: Forecast | None) -> Reply:
    lines = [
        f"A reminder from {fmt.house.venue.name}: {fmt.table(booking)} ({booking.code}).",
        *fmt.particulars(booking),
    ]
    if sky and sky.wet:
        lines.append(f"Your table is outdoors and rain is forecast. ({sky.credit})")
    return Reply(text="\n".join([*lines, "Are you still coming?"]), buttons=_options(booking))


def change_or_cancel(fmt: Formatter, booking: Booking) -> Reply:
    when = fmt.when(booking.day, booking.starts)
    text = f"Your table on {when} still stands. Would you like to change it, or cancel?"
    return Reply(text=text, buttons=_options(booking))


def kept(fmt: Formatter, booking: Booking) -> Reply:
    return Reply(text=f"Lovely. See you on {fmt.when(booking.day, booking.starts)}.")


def late_noted(fmt: Formatter, booking: Booking) -> Reply:
    at = (
        fmt.time(booking.starts)
        if booking.day <= fmt.today
        else fmt.when(booking.day, booking.starts)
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


def overlapping(fmt: Formatter, booking: Booking) -> Reply:
    return Reply(
        text=f"That overlaps your booking {booking.code}, {fmt.table(booking)}."
        " Would another time do, or shall we change that one?",
        buttons=(_button(fmt, booking, "change"), PERSON),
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
