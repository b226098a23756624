"""What was wrong with a staff command. Each is shown above the command's usage."""

from collections.abc import Sequence

from bot.domain.figures import MAX_DAYS
from bot.wording.voice import series

PERIOD_LENGTH = f"A period runs forwards, for 1 to {MAX_DAYS} days."


def unread(what: str, phrase: str) -> str:
    return f"I can't read “{phrase[:60]}” as a {what}."


def either(readings: Sequence[str]) -> str:
    return f"Do you mean {series(readings, 'or')}?"
