"""What the host says about the waitlist."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import Button, Reply
from bot.domain.booking import Booking, Status
from bot.domain.hours import seatings
from bot.domain.wish import Entry, Wish
from bot.wording.guest import FORM, besides, press_confirm, wish_button
from bot.wording.voice import Voice, people

OFFER_GONE = Reply(text="That offer is no longer open.", private=True)
OFFER_FELL_THROUGH = Reply(
    text="I'm sorry, that table is no longer available. You keep your place on the waitlist."
)
NOT_WAITING = Reply(text="You're not on the waitlist.")


def joined(voice: Voice, entry: Entry) -> Reply:
    times = [s.starts for s in seatings(voice.house, entry.day) if entry.accepts(s.starts)]
    leeway = "If other times would do, tell me how flexible you are."
    if len(times) > 1:
        leeway = f"I'll watch every time from {voice.time(times[0])} to {voice.time(times[-1])}."
    return Reply(
        text=f"You're on the waitlist: {voice.table(entry)}."
        f" It isn't a booking, but I'll DM you the moment a table frees up. {leeway}",
        buttons=(Button(label="Leave the waitlist", command=f"/leave {entry.id}"),),
    )


def noted(voice: Voice, wish: Wish) -> Reply:
    state = "on the waitlist" if isinstance(wish, Entry) else "waiting for the team's answer"
    lines = [f"Noted. You're {state}: {voice.table(wish)}."]
    return Reply(text="\n".join([*lines, *voice.particulars(wish)]))


def give_up(voice: Voice, wish: Wish) -> Reply:
    state, verb = (
        ("on the waitlist", "Leave") if isinstance(wish, Entry) else ("a request", "Withdraw")
    )
    text = f"That is only {state} so far: {voice.table(wish)}. The button drops it."
    return Reply(text=text, buttons=(wish_button(voice, wish, verb),))


def offer(voice: Voice, entry: Entry, upcoming: Sequence[Booking]) -> Reply:
    assert entry.offered and entry.offer_until
    wish, until = replace(entry, starts=entry.offered), entry.offer_until
    instead = f" It would replace {wish.code}." if wish.code else ""
    lines = [
        f"Good news, a table has come free: {voice.table(wish)}.{instead}",
        *voice.particulars(wish),
        *besides(voice, wish, upcoming),
        f"I'm holding it until {voice.until(until)}. After that it goes to the next party, and"
        " you come off the waitlist. Shall I book it?",
        *press_confirm(voice, "booked"),
    ]
    return Reply(
        text="\n".join(lines),
        buttons=(
            Button(label="Confirm", command=f"/accept {wish.id}", style="primary"),
            Button(label="No thanks", command=f"/leave {wish.id}"),
        ),
    )


def left(voice: Voice, entry: Entry) -> Reply:
    return Reply(text=f"You're off the waitlist for {voice.when(entry.day, entry.starts)}.")


def lapsed(voice: Voice, entry: Entry) -> Reply:
    cause = (
        "I couldn't hold that table any longer" if entry.offered else "I had no table to offer you"
    )
    when = voice.when(entry.day, entry.starts)
    text = f"{cause}, so you're off the waitlist for {when}. I'm sorry."
    return Reply(text=text, buttons=(FORM,))


def overtaken(voice: Voice, wish: Wish, booking: Booking) -> Reply:
    """The booking that a wish would have changed has gone another way."""
    when = voice.when(wish.day, wish.starts)
    outcome = (
        f"you're off the waitlist for {when}"
        if isinstance(wish, Entry)
        else f"I've withdrawn your request for {people(wish.party)} on {when}"
    )
    state = "has changed" if booking.status is Status.CONFIRMED else "can no longer be changed"
    return Reply(text=f"Your booking {booking.code} {state}, so {outcome}.")


def leave_which(voice: Voice, entries: Sequence[Wish]) -> Reply:
    lines = ["Which of these would you like to leave?", *map(voice.table, entries)]
    buttons = tuple(wish_button(voice, entry, "Leave") for entry in entries)
    return Reply(text="\n".join(lines), buttons=buttons)
