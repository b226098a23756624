"""Why staff can't have the table that they asked for, and what they can do about it."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat import Reply
from bot.domain.booking import Booking, Status
from bot.domain.floor import Ask, Obstacle
from bot.wording.sheet import STATES, party, step
from bot.wording.voice import Voice, people, series

RULES = {
    Obstacle.PAST: "it is in the past",
    Obstacle.HORIZON: "the book isn't open that far ahead",
    Obstacle.CLOSED: "we, or that table, are closed then",
    Obstacle.HOURS: "it is outside our seating times",
    Obstacle.PAUSED: "bookings are paused",
    Obstacle.PACING: "it goes over the covers allowed in that slot",
    Obstacle.RESERVED: "the only free table is kept for walk-ins or larger parties",
}

ERASED = Reply(text="That guest was erased, so the booking can't be restored.")


def needs_reason(voice: Voice, ask: Ask, broken: Sequence[Obstacle]) -> Reply:
    return Reply(
        text=f"There is a table for {voice.when(ask.day, ask.starts)}, but"
        f" {series(RULES[rule] for rule in broken)}. Nothing has changed.\n"
        "To go ahead, send it again with a reason, such as reason: agreed with the chef"
    )


def overridden(broken: Sequence[Obstacle], reason: str) -> str:
    return f"overrode {series(broken)}: {reason}" if broken else reason


def too_small(ask: Ask) -> Reply:
    if ask.tables:
        return Reply(text=f"{'+'.join(ask.tables)} can't seat {people(ask.party)}.")
    return Reply(
        text=f"No {ask.area and ask.area + ' '}table seats {people(ask.party)}."
        " Name tables to push together, such as tables: A+B"
    )


def full(voice: Voice, ask: Ask, others: Sequence[Booking]) -> Reply:
    what = f"{'+'.join(ask.tables)} isn't" if ask.tables else f"No table for {ask.party} is"
    others = others[:10]
    lines = [
        f"{what} free for the whole meal on {voice.when(ask.day, ask.starts)}."
        " Nothing has changed.",
        *(f"{voice.time(b.starts)} {party(b)} · {STATES[b.status]}" for b in others),
    ]
    seated = (booking for booking in others if booking.status is Status.SEATED)
    return Reply(
        text="\n".join(lines), buttons=tuple(step(voice, b, Status.FINISHED) for b in seated)
    )


def or_other_times(voice: Voice, refusal: Reply, times: Sequence[datetime]) -> Reply:
    free = f"\nThere is one at {series(map(voice.time, times), 'or')}." if times else ""
    return refusal.model_copy(update={"text": refusal.text + free})


def already(booking: Booking) -> Reply:
    return Reply(text=f"{party(booking)} is marked {STATES[booking.status]}. Nothing has changed.")


def not_today(voice: Voice, booking: Booking) -> Reply:
    when = voice.when(booking.day, booking.starts)
    return Reply(text=f"{party(booking)} is for {when}, not now. Nothing has changed.")


def over(voice: Voice, booking: Booking) -> Reply:
    when = voice.when(booking.day, booking.starts)
    return Reply(text=f"{party(booking)} was for {when}, which is over. Nothing has changed.")
