"""What the staff channel is told, and the lines of a booking's history."""

from datetime import datetime

from bot.chat import Button, Reply
from bot.domain.booking import Booking, Event
from bot.domain.wish import Call, Wish
from bot.wording.voice import Voice, people


def _card(voice: Voice, heading: str, booking: Booking, *more: str) -> Reply:
    line = f"{heading} {booking.code}: {voice.table(booking)} ({'+'.join(booking.tables)})"
    return Reply(text="\n".join([line, *more, *voice.particulars(booking)]))


def booked(voice: Voice, booking: Booking) -> Reply:
    return _card(voice, "New booking", booking)


def changed(voice: Voice, old: Booking, new: Booking) -> Reply:
    return _card(voice, "Changed", new, f"({history(voice, old, new)})")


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
    fields = "name", "phone", "notes", "area", "pinned"
    edited = [f"{field} changed" for field in fields if getattr(old, field) != getattr(new, field)]
    return "; ".join(filter(None, [*moved, *edited, why]))


def reseated(booking: Booking, tables: tuple[str, ...], now: datetime) -> Event:
    detail = f"{'+'.join(booking.tables)} → {'+'.join(tables)}"
    return Event(booking.code, now, "system", "Maitred", "re-seated", detail)


def _answerable(call: Call, text: str) -> Reply:
    button = Button(label="Reply", command=f"/host reply {call.id}")
    return Reply(text=f"{text}\nTo answer: /host reply {call.id} …", buttons=(button,))


def person_wanted(call: Call, said: str) -> Reply:
    return _answerable(call, f"{call.name} would like a person" + (f": “{said}”" if said else "."))


def question(call: Call, asked: str) -> Reply:
    return _answerable(call, f"{call.name} asks: “{asked}”")


def running_late(voice: Voice, call: Call, booking: Booking, said: str) -> Reply:
    return _answerable(call, f"Running late, {booking.code}: {voice.table(booking)}\n“{said}”")


def large_party(voice: Voice, wish: Wish) -> Reply:
    heading = f"Request to change {wish.code} to" if wish.code else "Large party request:"
    return Reply(
        text="\n".join([f"{heading} {voice.table(wish)}", *voice.particulars(wish)]),
        buttons=(
            Button(label="Approve", command=f"/host approve {wish.id}", style="primary"),
            Button(label="Decline", command=f"/host decline {wish.id}", style="danger"),
        ),
    )


def request_withdrawn(voice: Voice, wish: Wish) -> Reply:
    return Reply(text=f"Request withdrawn: {voice.table(wish)}")


def undelivered(name: str, text: str) -> Reply:
    return Reply(
        text=f"I couldn't deliver this to {name or 'a guest'}, whose DMs may be closed:\n{text}"
    )
