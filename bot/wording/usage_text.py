"""What was wrong with a staff command. Each is shown above the command's usage."""

from collections.abc import Sequence
from datetime import date, time

from bot.domain.booking import Booking
from bot.domain.figures import MAX_DAYS
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, series
from bot.wording.sheet_text import dated

PERIOD_LENGTH = f"A period runs forwards, for 1 to {MAX_DAYS} days."
NO_CHANGE = "Say what to change."
HOW_LONG = "Give the first and last day, such as fri to sun, and put any reason after reason:"
NO_REPEATS = (
    "Repeats are not supported: give one day at a time. "
    "If it is a name or a note, label it, as in name:Daily Mail or notes:comes every friday"
)
WHAT_TO_CLOSE = "Say which day, shift or table."


def unread(what: str, phrase: str) -> str:
    return f"I can't read “{phrase[:60]}” as a {what}."


def either(readings: Sequence[str]) -> str:
    return f"Do you mean {series(readings, 'or')}?"


def unclear(words: str, example: str = "party:4 or name:May") -> str:
    return f"I can't tell what “{words[:60]}” is. Label it, as in {example}"


def unknown(what: str, name: str, known: Sequence[str]) -> str:
    listed = f" We have {series(known)}." if 0 < len(known) <= 30 else ""
    return f"There is no {what} “{name[:60]}”.{listed}"


def which_booking(fmt: Formatter, typed: str, candidates: Sequence[Booking]) -> str:
    if not candidates:
        return f"No booking matches “{typed[:60]}”."
    return "\n".join(["Give the booking's code:", *(dated(fmt, b) for b in candidates)])


def too_long(what: str, limit: int) -> str:
    return f"Keep the {what} to {limit} characters."


def skipped(fmt: Formatter, at: time) -> str:
    return f"The clocks go forward that night, so there is no {fmt.time(at)}."


def gone_by(fmt: Formatter, day: date) -> str:
    return f"{fmt.day(day)} has gone by."


def which_day(fmt: Formatter, days: Sequence[date]) -> Reply:
    buttons = (Button(label=fmt.short_day(day), command=f"/host day {day}") for day in days)
    return Reply(text=either([fmt.day(day) for day in days]), buttons=tuple(buttons))
