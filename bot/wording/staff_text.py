"""What staff are told of one booking, and of guests who are waiting."""

from collections.abc import Mapping, Sequence

from bot.domain.booking import Action, Booking, Event, Status
from bot.domain.hours import local
from bot.domain.house import Table
from bot.domain.sheet import Stranded
from bot.domain.table_request import StaffCall, StaffRequest, TableRequest, WaitlistEntry
from bot.messages import Button, Reply
from bot.wording import feed
from bot.wording.formatter import Formatter, count, one_line
from bot.wording.guest_text import MAX_BUTTONS
from bot.wording.sheet_text import (
    STATES,
    cause,
    dated,
    next_steps,
    particulars,
    party,
    stars,
    tables,
)

MAX_COMMAND, MAX_LABEL = 90, 75
ACTIONS = {
    Action.BOOKED: "booked",
    Action.IMPORTED: "imported",
    Action.CHANGED: "changed",
    Action.RESEATED: "re-seated",
    Action.RECONFIRMED: "reconfirmed",
    Action.RUNNING_LATE: "running late",
    Action.CANCELLED: "cancelled",
    Action.CANCELLED_LATE: "cancelled late",
    Action.RESTORED: "restored",
    Action.SEATED: "seated",
    Action.FINISHED: "finished",
    Action.NO_SHOW: "no-show",
    Action.UNDONE: "undone",
    Action.STRANDED: "stranded",
    Action.KEPT: "kept",
}
WALK_IN = "Walk-in"
REQUEST_GONE = Reply(text="That request was answered or withdrawn, or its time has passed.")
USE_HOST_ADD = Reply(
    text="I can't do that for a caller in words. /host add can set a rule aside or join tables.",
    private=True,
)
CALL_GONE = Reply(text="I have nobody waiting for an answer under that id.")


def _card(fmt: Formatter, heading: str, booking: Booking, *more: str) -> Reply:
    pinned = " (pinned)" if booking.pinned else ""
    lines = [
        f"{heading} {booking.code}: {fmt.table(booking)}",
        f"Table {tables(booking)}{pinned}, until {fmt.time(booking.leaves)}",
        *particulars(booking),
        *filter(None, more),
    ]
    return Reply(text="\n".join(lines), buttons=tuple(next_steps(fmt, booking)))


def _told(booking: Booking, told: bool) -> str:
    if told or booking.guest or booking.source == "walkin":
        return "The guest has been told." * told
    return "I can't message this guest."


def booked(fmt: Formatter, booking: Booking) -> Reply:
    return _card(fmt, "Booked", booking, "The guest has been told." * bool(booking.guest))


def booked_for_caller(fmt: Formatter, booking: Booking) -> Reply:
    card = _card(fmt, "Booked", booking, f"To change it: /host edit {booking.code} …")
    return card.model_copy(update={"private": True})


def changed(fmt: Formatter, old: Booking, new: Booking, *, told: bool) -> Reply:
    return _card(fmt, "Changed", new, f"({feed.history(fmt, old, new)})", _told(new, told))


def unchanged(fmt: Formatter, booking: Booking) -> Reply:
    return _card(fmt, "Nothing to change in", booking)


def cancelled(fmt: Formatter, booking: Booking, *, told: bool) -> Reply:
    text = f"Cancelled: {dated(fmt, booking)}\n{_told(booking, told)}".strip()
    return Reply(text=text, buttons=(_undo(booking),))


def restored(fmt: Formatter, booking: Booking, stranded: Stranded, *, told: bool) -> Reply:
    warnings = (f"It is kept although stranded: {cause(why)}." for _, why in stranded)
    return _card(fmt, "Restored", booking, *warnings, _told(booking, told))


def _undo(booking: Booking) -> Button:
    return Button(label="Undo", command=f"/host unmark {booking.code} {booking.status}")


def marked(fmt: Formatter, booking: Booking) -> Reply:
    lines = [f"{STATES[booking.status].capitalize()}: {party(booking)}"]
    if booking.status is Status.SEATED:
        lines += [f"Until {fmt.time(booking.leaves)}", *stars(booking)]
    return Reply(text="\n".join(lines), buttons=(*next_steps(fmt, booking), _undo(booking)))


def with_clashes(
    fmt: Formatter, reply: Reply, moved: Sequence[Booking], left: Sequence[Booking]
) -> Reply:
    """What became of the parties that are due at a table before the one ahead of them leaves."""
    lines = [
        *(f"Re-seated to make way: {dated(fmt, b)}" for b in moved),
        *(f"Clash: {dated(fmt, b)} is due before the table is free." for b in left),
        *(["/host move can put either party elsewhere."] if left else []),
    ]
    return reply.model_copy(update={"text": "\n".join([reply.text, *lines])})


def undone(fmt: Formatter, booking: Booking) -> Reply:
    text = f"Undone. {party(booking)} is {STATES[booking.status]} again."
    return Reply(text=text, buttons=tuple(next_steps(fmt, booking)))


def or_seat_at(refusal: Reply, booking: Booking, free: Sequence[str]) -> Reply:
    names = "+".join(free)
    button = Button(
        label=f"Seat at {names}"[:MAX_LABEL], command=f"/host seat {booking.code} tables:{names}"
    )
    buttons = refusal.buttons + (button,) * (len(button.command) <= MAX_COMMAND)
    return Reply(text=f"{refusal.text}\n{names} is free.", buttons=buttons)


def details(
    fmt: Formatter, booking: Booking, history: Sequence[Event], others: Mapping[Status, int]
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
        when = f"{fmt.short_day(local(fmt.house, event.at).date())} {fmt.time(event.at)}"
        who, what = (
            event.actor_name and f" by {event.actor_name}",
            event.detail and f": {event.detail}",
        )
        lines.append(one_line(f"{when} {ACTIONS[event.action]}{who}{what}"))
    return _card(fmt, STATES[booking.status].capitalize(), booking, *lines)


def matches(fmt: Formatter, found: Sequence[Booking], limit: int) -> Reply:
    lines = [f"{dated(fmt, b)} · {STATES[b.status]}" for b in found[:limit]]
    if len(found) > limit:
        lines.append("There are more. Add to the name, or give the phone number.")
    buttons = (
        Button(label=f"Show {b.code}", command=f"/host find {b.code}") for b in found[:limit]
    )
    return Reply(text="\n".join(lines), buttons=tuple(buttons))


def waiting(
    fmt: Formatter, entries: Sequence[WaitlistEntry], requests: Sequence[StaffRequest]
) -> Reply:
    lines = ["Waiting, in order:" if entries else "Nobody is on the waitlist."]
    for entry in entries:
        lines.append(_request(fmt, entry))
        if entry.offered and entry.offer_until:
            offered, until = fmt.time(entry.offered), fmt.until(entry.offer_until)
            lines.append(f"   offered {offered}, held until {until}")
        elif entry.earlier or entry.later:
            lines.append(f"   up to {entry.earlier} min earlier or {entry.later} later")
    lines += ["", "Requests to answer:"] if requests else []
    buttons = []
    for number, request in enumerate(requests, 1):
        lines.append(f"{number}. {_request(fmt, request)}")
        answers = feed.request(fmt, request).buttons
        buttons += [b.model_copy(update={"label": f"{b.label} {number}"}) for b in answers]
    return Reply(text="\n".join(lines), buttons=tuple(buttons[: MAX_BUTTONS - 1]))


def _request(fmt: Formatter, request: TableRequest) -> str:
    when = f"{fmt.short_day(request.day)} {fmt.time(request.starts)}"
    parts = f"{when} {request.name} ×{request.party}", request.area, request.phone
    return one_line(" · ".join(filter(None, parts)))


def or_choose_tables(refusal: Reply, request: TableRequest) -> Reply:
    button = Button(label="Choose tables", command=f"/host place {request.id}")
    text = f"{refusal.text}\nThe request is still open: /host approve {request.id} …"
    return Reply(text=text, buttons=(*refusal.buttons, button))


def declined(fmt: Formatter, request: TableRequest) -> Reply:
    return Reply(text=f"Declined: {fmt.table(request)}\nThe guest has been told.")


def answered(call: StaffCall) -> Reply:
    return Reply(text=f"Sent to {one_line(call.name)}.")


def table_choice(chosen: Sequence[str], table: Table) -> str:
    about = ", ".join(filter(None, [count(table.seats, "seat"), table.area]))
    return f"{'+'.join([*chosen, table.name])} ({about})"
