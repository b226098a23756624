"""What the staff channel is told, and the lines of a booking's history."""

from datetime import datetime, timedelta

from bot.chat import Button, Reply
from bot.domain.booking import Booking, Event
from bot.domain.wish import Call, StaffRequest, Wish
from bot.wording.sheet import particulars, party
from bot.wording.voice import Voice, one_line, people, quoted

REQUESTS = {"size": "Large party request:", "tables": "Request for one more table that day:"}
TEXTS = {"name": "name", "phone": "phone", "notes": "notes", "staff_notes": "staff notes"}


def _card(voice: Voice, heading: str, booking: Booking, *more: str) -> Reply:
    line = f"{heading} {booking.code}: {voice.table(booking)} ({'+'.join(booking.tables)})"
    return Reply(text="\n".join([line, *more, *particulars(booking)]))


def booked(voice: Voice, booking: Booking) -> Reply:
    return _card(voice, "New booking", booking)


def changed(voice: Voice, old: Booking, new: Booking, why: str) -> Reply:
    return _card(voice, "Changed", new, f"({history(voice, old, new, why)})")


def restored(voice: Voice, booking: Booking) -> Reply:
    return _card(voice, "Restored", booking)


def cancelled(voice: Voice, booking: Booking) -> Reply:
    heading = "Cancelled late" if booking.cancelled_late else "Cancelled"
    return Reply(text=f"{heading} {booking.code}: {voice.table(booking)}")


def history(voice: Voice, old: Booking | None, new: Booking, why: str = "") -> str:
    def terms(booking: Booking) -> list[str]:
        return [
            voice.when(booking.day, booking.starts),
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
    return Event(booking.code, now, "system", "Maitred", "re-seated", detail)


def _answerable(call: Call, text: str) -> Reply:
    button = Button(label="Reply", command=f"/host reply {call.id}")
    return Reply(text=f"{text}\nTo answer: /host reply {call.id} …", buttons=(button,))


def person_wanted(call: Call, said: str) -> Reply:
    words = f": {quoted(said)}" if said else "."
    return _answerable(call, f"A guest, {one_line(call.name)}, would like a person{words}")


def question(call: Call, asked: str) -> Reply:
    return _answerable(call, f"A guest, {one_line(call.name)}, asks: {quoted(asked)}")


def running_late(voice: Voice, booking: Booking, call: Call, said: str) -> Reply:
    heading = f"Running late, {booking.code}: {voice.table(booking)}"
    return _answerable(call, f"{heading}\n{quoted(said)}")


def from_table(booking: Booking, call: Call, said: str) -> Reply:
    return _answerable(call, f"From a seated guest, {party(booking)}\n{quoted(said)}")


def more_said(call: Call) -> Reply:
    lines = map(quoted, call.unsent.splitlines())
    return _answerable(
        call, "\n".join([f"A guest, {one_line(call.name)}, is waiting to hear.", *lines])
    )


def muted(name: str, span: timedelta) -> Reply:
    return Reply(
        text=f"A guest, {one_line(name)}, is making many changes. I'll leave them out for"
        f" {span.seconds // 60} minutes, and then say where things stand."
    )


def standing(voice: Voice, booking: Booking) -> Reply:
    return _card(voice, "Now stands,", booking)


def request(voice: Voice, request: StaffRequest, *, again: bool = False) -> Reply:
    heading = f"Request to change {request.code} to" if request.code else REQUESTS[request.reason]
    lines = [f"{heading} {voice.table(request)}", *particulars(request)]
    return Reply(
        text="\n".join(["The guest is still waiting for an answer.", *lines] if again else lines),
        buttons=(
            Button(label="Approve", command=f"/host approve {request.id}", style="primary"),
            Button(label="Decline", command=f"/host decline {request.id}", style="danger"),
        ),
    )


def request_withdrawn(voice: Voice, wish: Wish) -> Reply:
    return Reply(text=f"Request withdrawn: {voice.table(wish)}")


def request_lapsed(voice: Voice, wish: Wish) -> Reply:
    return Reply(text=f"Request never answered: {voice.table(wish)}. The guest has been told.")


def undelivered(name: str, text: str) -> Reply:
    guest = one_line(name) or "a guest"
    return Reply(
        text=f"I couldn't deliver this to {guest}, whose DMs may be closed: {quoted(text)}"
    )
