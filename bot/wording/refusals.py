"""Why staff can't have the table that they asked for, and what they can do about it."""

from collections.abc import Sequence
from datetime import datetime

from bot.domain.booking import Booking, Status
from bot.domain.floor import FitQuery, Obstacle
from bot.messages import Reply
from bot.wording.formatter import Formatter, people, series
from bot.wording.sheet_text import STATES, party, step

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


def needs_reason(fmt: Formatter, query: FitQuery, broken: Sequence[Obstacle]) -> Reply:
    return Reply(
        text=f"There is a table for {fmt.when(query.day, query.starts)}, but"
        f" {series(RULES[rule] for rule in broken)}. Nothing has changed.\n"
        "To go ahead, send it again with a reason, such as reason: agreed with the chef"
    )


def overridden(broken: Sequence[Obstacle], reason: str) -> str:
    return f"overrode {series(broken)}: {reason}" if broken else reason


def too_small(query: FitQuery) -> Reply:
    if query.tables:
        return Reply(text=f"{'+'.join(query.tables)} can't seat {people(query.party)}.")
    return Reply(
        text=f"No {query.area and query.area + ' '}table seats {people(query.party)}."
        " Name tables to push together, such as tables: A+B"
    )


def full(fmt: Formatter, query: FitQuery, others: Sequence[Booking]) -> Reply:
    what = f"{'+'.join(query.tables)} isn't" if query.tables else f"No table for {query.party} is"
    others = others[:10]
    lines = [
        f"{what} free for the whole meal on {fmt.when(query.day, query.starts)}."
        " Nothing has changed.",
        *(f"{fmt.time(b.starts)} {party(b)} · {STATES[b.status]}" for b in others),
    ]
    seated = (booking for booking in others if booking.status is Status.SEATED)
    return Reply(
        text="\n".join(lines), buttons=tuple(step(fmt, b, Status.FINISHED) for b in seated)
    )


def or_other_times(fmt: Formatter, refusal: Reply, times: Sequence[datetime]) -> Reply:
    free = f"\nThere is one at {series(map(fmt.time, times), 'or')}." if times else ""
    return refusal.model_copy(update={"text": refusal.text + free})


def already(booking: Booking) -> Reply:
    return Reply(text=f"{party(booking)} is marked {STATES[booking.status]}. Nothing has changed.")


def not_today(fmt: Formatter, booking: Booking) -> Reply:
    when = fmt.when(booking.day, booking.starts)
    return Reply(text=f"{party(booking)} is for {when}, not now. Nothing has changed.")


def over(fmt: Formatter, booking: Booking) -> Reply:
    when = fmt.when(booking.day, booking.starts)
    return Reply(text=f"{party(booking)} was for {when}, which is over. Nothing has changed.")
