"""What the staff channel is told, and the lines of a booking's history."""

from datetime import datetime, timedelta

from bot.domain.booking import Action, Booking, Event
from bot.domain.table_request import StaffCall, StaffRequest, TableRequest
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, one_line, people, quoted
from bot.wording.sheet_text import particulars, party

REQUESTS = {"size": "Large party request:", "tables": "Request for one more table that day:"}
VISITS = {
    "illness": "URGENT: a guest, {}, reports illness after a visit",
    "complaint": "A guest, {}, has a complaint about a visit",
    "lost": "A guest, {}, has lost something",
    "other": "A guest, {}, writes about a visit",
}
TEXTS = {"name": "name", "phone": "phone", "notes": "notes", "staff_notes": "staff notes"}


def _card(fmt: Formatter, heading: str, booking: Booking, *more: str) -> Reply:
    line = f"{heading} {booking.code}: {fmt.table(booking)} ({'+'.join(booking.tables)})"
    return Reply(text="\n".join([line, *more, *particulars(booking)]))


def booked(fmt: Formatter, booking: Booking) -> Reply:
    return _card(fmt, "New booking", booking)


def changed(fmt: Formatter, old: Booking, new: Booking, why: str) -> Reply:
    return _card(fmt, "Changed", new, f"({history(fmt, old, new, why)})")


def restored(fmt: Formatter, booking: Booking) -> Reply:
    return _card(fmt, "Restored", booking)


def cancelled(fmt: Formatter, booking: Booking) -> Reply:
    heading = "Cancelled late" if booking.cancelled_late else "Cancelled"
    return Reply(text=f"{heading} {booking.code}: {fmt.table(booking)}")


def history(fmt: Formatter, old: Booking | None, new: Booking, why: str = "") -> str:
    def terms(booking: Booking) -> list[str]:
        return [
            fmt.when(booking.day, booking.starts),
            people(booking.party),
            f"{booking.minutes} min",
            "+".join(booking.tables),
        ]

    if old is None:
        return "; ".join(filter(None, [", ".join(terms(new)), why]))
    moved = [f"{a} → {b}" for a, b in zip(terms(old), terms(new), strict=True) if a != b]
    edited = [f"{f} changed" for f in ("area", "pinned") if getattr(old, f) != getattr(new, f)]
    for field, label in TEXTS.items():
        was, now = getattr(old, field), getattr(new, field)
        if was != now:
            kept = not was or now.startswith(f"{was}; ")
            edited.append(f"{label} added" if kept else f"{label} changed from {quoted(was)}")
    return "; ".join(filter(None, [*moved, *edited, why]))


def reseated(booking: Booking, tables: tuple[str, ...], now: datetime) -> Event:
    detail = f"{'+'.join(booking.tables)} → {'+'.join(tables)}"
    return Event(booking.code, now, "system", "Maitred", Action.RESEATED, detail)


def _answerable(call: StaffCall, text: str) -> Reply:
    button = Button(label="Reply", command=f"/host reply {call.id}")
    return Reply(text=f"{text}\nTo answer: /host reply {call.id} …", buttons=(button,))


def person_wanted(call: StaffCall, said: str) -> Reply:
    words = f": {quoted(said)}" if said else "."
    return _answerable(call, f"A guest, {one_line(call.name)}, would like a person{words}")


def question(call: StaffCall, asked: str) -> Reply:
    return _answerable(call, f"A guest, {one_line(call.name)}, asks: {quoted(asked)}")


def past_visit(kind: str, call: StaffCall, said: str) -> Reply:
    return _answerable(call, f"{VISITS[kind].format(one_line(call.name))}: {quoted(said)}")


def running_late(fmt: Formatter, booking: Booking, call: StaffCall, said: str) -> Reply:
    heading = f"Running late, {booking.code}: {fmt.table(booking)}"
    return _answerable(call, f"{heading}\n{quoted(said)}")


def from_table(booking: Booking, call: StaffCall, said: str) -> Reply:
    return _answerable(call, f"From a seated guest, {party(booking)}\n{quoted(said)}")


def more_said(call: StaffCall) -> Reply:
    lines = map(quoted, call.unsent.splitlines())
    return _answerable(
        call, "\n".join([f"A guest, {one_line(call.name)}, is waiting to hear.", *lines])
    )


def muted(name: str, span: timedelta) -> Reply:
    return Reply(
        text=f"A guest, {one_line(name)}, is making many changes. I'll leave them out for"
        f" {span.seconds // 60} minutes, and then say where things stand."
    )


def standing(fmt: Formatter, booking: Booking) -> Reply:
    return _card(fmt, "Now stands,", booking)


def request(fmt: Formatter, request: StaffRequest, *, again: bool = False) -> Reply:
    heading = f"Request to change {request.code} to" if request.code else REQUESTS[request.reason]
    lines = [f"{heading} {fmt.table(request)}", *particulars(request)]
    return Reply(
        text="\n".join(["The guest is still waiting for an answer.", *lines] if again else lines),
        buttons=(
            Button(label="Approve", command=f"/host approve {request.id}", style="primary"),
            Button(label="Decline", command=f"/host decline {request.id}", style="danger"),
        ),
    )


def request_withdrawn(fmt: Formatter, request: TableRequest) -> Reply:
    return Reply(text=f"Request withdrawn: {fmt.table(request)}")


def request_lapsed(fmt: Formatter, request: TableRequest) -> Reply:
    return Reply(text=f"Request never answered: {fmt.table(request)}. The guest has been told.")


def undelivered(name: str, text: str) -> Reply:
    guest = one_line(name) or "a guest"
    return Reply(
        text=f"I couldn't deliver this to {guest}, whose DMs may be closed: {quoted(text)}"
    )
