"""What staff are told of one booking, and of guests who are waiting."""

from collections.abc import Mapping, Sequence

from bot.chat import Button, Reply
from bot.domain.booking import Booking, Event, Status
from bot.domain.hours import local
from bot.domain.house import Table
from bot.domain.sheet import Stranded
from bot.domain.wish import Call, Entry, StaffRequest, Wish
from bot.wording import feed
from bot.wording.guest import MAX_BUTTONS
from bot.wording.sheet import STATES, cause, dated, next_steps, particulars, party, stars, tables
from bot.wording.voice import Voice, count, one_line

MAX_COMMAND, MAX_LABEL = 90, 75
WALK_IN = "Walk-in"
REQUEST_GONE = Reply(text="That request was answered or withdrawn, or its time has passed.")
USE_HOST_ADD = Reply(
    text="I can't do that for a caller in words. /host add can set a rule aside or join tables.",
    private=True,
)
CALL_GONE = Reply(text="I have nobody waiting for an answer under that id.")


def _card(voice: Voice, heading: str, booking: Booking, *more: str) -> Reply:
    pinned = " (pinned)" if booking.pinned else ""
    lines = [
        f"{heading} {booking.code}: {voice.table(booking)}",
        f"Table {tables(booking)}{pinned}, until {voice.time(booking.leaves)}",
        *particulars(booking),
        *filter(None, more),
    ]
    return Reply(text="\n".join(lines), buttons=tuple(next_steps(voice, booking)))


def _told(booking: Booking, told: bool) -> str:
    if told or booking.guest or booking.source == "walkin":
        return "The guest has been told." * told
    return "I can't message this guest."


def booked(voice: Voice, booking: Booking) -> Reply:
    return _card(voice, "Booked", booking, "The guest has been told." * bool(booking.guest))


def booked_for_caller(voice: Voice, booking: Booking) -> Reply:
    card = _card(voice, "Booked", booking, f"To change it: /host edit {booking.code} …")
    return card.model_copy(update={"private": True})


def changed(voice: Voice, old: Booking, new: Booking, *, told: bool) -> Reply:
    return _card(voice, "Changed", new, f"({feed.history(voice, old, new)})", _told(new, told))


def unchanged(voice: Voice, booking: Booking) -> Reply:
    return _card(voice, "Nothing to change in", booking)


def cancelled(voice: Voice, booking: Booking, *, told: bool) -> Reply:
    text = f"Cancelled: {dated(voice, booking)}\n{_told(booking, told)}".strip()
    return Reply(text=text, buttons=(_undo(booking),))


def restored(voice: Voice, booking: Booking, stranded: Stranded, *, told: bool) -> Reply:
    warnings = (f"It is kept although stranded: {cause(why)}." for _, why in stranded)
    return _card(voice, "Restored", booking, *warnings, _told(booking, told))


def _undo(booking: Booking) -> Button:
    return Button(label="Undo", command=f"/host unmark {booking.code} {booking.status}")


def marked(voice: Voice, booking: Booking) -> Reply:
    lines = [f"{STATES[booking.status].capitalize()}: {party(booking)}"]
    if booking.status is Status.SEATED:
        lines += [f"Until {voice.time(booking.leaves)}", *stars(booking)]
    return Reply(text="\n".join(lines), buttons=(*next_steps(voice, booking), _undo(booking)))


def with_clashes(
    voice: Voice, reply: Reply, moved: Sequence[Booking], left: Sequence[Booking]
) -> Reply:
    """What became of the parties that are due at a table before the one ahead of them leaves."""
    lines = [
        *(f"Re-seated to make way: {dated(voice, b)}" for b in moved),
        *(f"Clash: {dated(voice, b)} is due before the table is free." for b in left),
        *(["/host move can put either party elsewhere."] if left else []),
    ]
    return reply.model_copy(update={"text": "\n".join([reply.text, *lines])})


def undone(voice: Voice, booking: Booking) -> Reply:
    text = f"Undone. {party(booking)} is {STATES[booking.status]} again."
    return Reply(text=text, buttons=tuple(next_steps(voice, booking)))


def or_seat_at(refusal: Reply, booking: Booking, free: Sequence[str]) -> Reply:
    names = "+".join(free)
    button = Button(
        label=f"Seat at {names}"[:MAX_LABEL], command=f"/host seat {booking.code} tables:{names}"
    )
    buttons = refusal.buttons + (button,) * (len(button.command) <= MAX_COMMAND)
    return Reply(text=f"{refusal.text}\n{names} is free.", buttons=buttons)


def details(
    voice: Voice, booking: Booking, history: Sequence[Event], others: Mapping[Status, int]
) -> Reply:
    counts = {
        "visit": others.get(Status.FINISHED, 0) + others.get(Status.SEATED, 0),
        "other booking": others.get(Status.CONFIRMED, 0),
        "no-show": others.get(Status.NO_SHOW, 0),
        "cancellation": others.get(Status.CANCELLED, 0),
    }
    record = ", ".join(count(number, what) for what, number in counts.items() if number)
    lines = [f"This guest: {record or 'no other visits on record'}", "History:" * bool(history)]
    for event in history:
        when = f"{voice.short_day(local(voice.house, event.at).date())} {voice.time(event.at)}"
        who, what = (
            event.actor_name and f" by {event.actor_name}",
            event.detail and f": {event.detail}",
        )
        lines.append(one_line(f"{when} {event.action}{who}{what}"))
    return _card(voice, STATES[booking.status].capitalize(), booking, *lines)


def matches(voice: Voice, found: Sequence[Booking], limit: int) -> Reply:
    lines = [f"{dated(voice, b)} · {STATES[b.status]}" for b in found[:limit]]
    if len(found) > limit:
        lines.append("There are more. Add to the name, or give the phone number.")
    buttons = (
        Button(label=f"Show {b.code}", command=f"/host find {b.code}") for b in found[:limit]
    )
    return Reply(text="\n".join(lines), buttons=tuple(buttons))


def waiting(voice: Voice, entries: Sequence[Entry], requests: Sequence[StaffRequest]) -> Reply:
    lines = ["Waiting, in order:" if entries else "Nobody is on the waitlist."]
    for entry in entries:
        lines.append(_wish(voice, entry))
        if entry.offered and entry.offer_until:
            offered, until = voice.time(entry.offered), voice.until(entry.offer_until)
            lines.append(f"   offered {offered}, held until {until}")
        elif entry.earlier or entry.later:
            lines.append(f"   up to {entry.earlier} min earlier or {entry.later} later")
    lines += ["", "Requests to answer:"] if requests else []
    buttons = []
    for number, wish in enumerate(requests, 1):
        lines.append(f"{number}. {_wish(voice, wish)}")
        answers = feed.request(voice, wish).buttons
        buttons += [b.model_copy(update={"label": f"{b.label} {number}"}) for b in answers]
    return Reply(text="\n".join(lines), buttons=tuple(buttons[: MAX_BUTTONS - 1]))


def _wish(voice: Voice, wish: Wish) -> str:
    when = f"{voice.short_day(wish.day)} {voice.time(wish.starts)}"
    parts = f"{when} {wish.name} ×{wish.party}", wish.area, wish.phone
    return one_line(" · ".join(filter(None, parts)))


def or_choose_tables(refusal: Reply, wish: Wish) -> Reply:
    button = Button(label="Choose tables", command=f"/host place {wish.id}")
    text = f"{refusal.text}\nThe request is still open: /host approve {wish.id} …"
    return Reply(text=text, buttons=(*refusal.buttons, button))


def declined(voice: Voice, wish: Wish) -> Reply:
    return Reply(text=f"Declined: {voice.table(wish)}\nThe guest has been told.")


def answered(call: Call) -> Reply:
    return Reply(text=f"Sent to {one_line(call.name)}.")


def table_choice(chosen: Sequence[str], table: Table) -> str:
    about = ", ".join(filter(None, [count(table.seats, "seat"), table.area]))
    return f"{'+'.join([*chosen, table.name])} ({about})"
