"""What the host says about the waitlist."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.booking import Booking, Status
from bot.domain.hours import seatings
from bot.domain.table_request import TableRequest, WaitlistEntry
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, people
from bot.wording.guest_text import FORM, besides, press_confirm, request_button

OFFER_GONE = Reply(text="That offer is no longer open.", private=True)
OFFER_FELL_THROUGH = Reply(
    text="I'm sorry, that table is no longer available. You keep your place on the waitlist."
)
NOT_WAITING = Reply(text="You're not on the waitlist.")


def joined(fmt: Formatter, entry: WaitlistEntry) -> Reply:
    times = [s.starts for s in seatings(fmt.house, entry.day) if entry.accepts(s.starts)]
    leeway = "If other times would do, tell me how flexible you are."
    if len(times) > 1:
        leeway = f"I'll watch every time from {fmt.time(times[0])} to {fmt.time(times[-1])}."
    return Reply(
        text=f"You're on the waitlist: {fmt.table(entry)}."
        f" It isn't a booking, but I'll DM you the moment a table frees up. {leeway}",
        buttons=(Button(label="Leave the waitlist", command=f"/leave {entry.id}"),),
    )


def noted(fmt: Formatter, request: TableRequest) -> Reply:
    state = (
        "on the waitlist" if isinstance(request, WaitlistEntry) else "waiting for the team's answer"
    )
    lines = [f"Noted. You're {state}: {fmt.table(request)}."]
    return Reply(text="\n".join([*lines, *fmt.particulars(request)]))


def give_up(fmt: Formatter, request: TableRequest) -> Reply:
    state, verb = (
        ("on the waitlist", "Leave")
        if isinstance(request, WaitlistEntry)
        else ("a request", "Withdraw")
    )
    text = f"That is only {state} so far: {fmt.table(request)}. The button drops it."
    return Reply(text=text, buttons=(request_button(fmt, request, verb),))


def offer(fmt: Formatter, entry: WaitlistEntry, upcoming: Sequence[Booking]) -> Reply:
    assert entry.offered and entry.offer_until
    request, until = replace(entry, starts=entry.offered), entry.offer_until
    instead = f" It would replace {request.code}." if request.code else ""
    lines = [
        f"Good news, a table has come free: {fmt.table(request)}.{instead}",
        *fmt.particulars(request),
        *besides(fmt, request, upcoming),
        f"I'm holding it until {fmt.until(until)}. After that it goes to the next party, and"
        " you come off the waitlist. Shall I book it?",
        *press_confirm(fmt, "booked"),
    ]
    return Reply(
        text="\n".join(lines),
        buttons=(
            Button(label="Confirm", command=f"/accept {request.id}", style="primary"),
            Button(label="No thanks", command=f"/leave {request.id}"),
        ),
    )


def left(fmt: Formatter, entry: WaitlistEntry) -> Reply:
    return Reply(text=f"You're off the waitlist for {fmt.when(entry.day, entry.starts)}.")


def lapsed(fmt: Formatter, entry: WaitlistEntry) -> Reply:
    cause = (
        "I couldn't hold that table any longer" if entry.offered else "I had no table to offer you"
    )
    when = fmt.when(entry.day, entry.starts)
    text = f"{cause}, so you're off the waitlist for {when}. I'm sorry."
    return Reply(text=text, buttons=(FORM,))


def overtaken(fmt: Formatter, request: TableRequest, booking: Booking) -> Reply:
    """The booking that a request would have changed has gone another way."""
    when = fmt.when(request.day, request.starts)
    outcome = (
        f"you're off the waitlist for {when}"
        if isinstance(request, WaitlistEntry)
        else f"I've withdrawn your request for {people(request.party)} on {when}"
    )
    state = "has changed" if booking.status is Status.CONFIRMED else "can no longer be changed"
    return Reply(text=f"Your booking {booking.code} {state}, so {outcome}.")


def leave_which(fmt: Formatter, entries: Sequence[TableRequest]) -> Reply:
    lines = ["Which of these would you like to leave?", *map(fmt.table, entries)]
    buttons = tuple(request_button(fmt, entry, "Leave") for entry in entries)
    return Reply(text="\n".join(lines), buttons=buttons)
