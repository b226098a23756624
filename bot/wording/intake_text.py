"""What the bot says when it can't take a message as it came."""

from collections.abc import Iterable

from bot.messages import MAX_MESSAGE_CHARS, MAX_UPLOAD_BYTES, Reply
from bot.wording.formatter import count


def _aside(text: str) -> Reply:
    return Reply(text=text, private=True)


STAFF_ONLY = _aside("Sorry, that's for staff only.")
SENT_PRIVATELY = Reply(text="I've answered you privately.")
TOO_LONG = _aside(f"That's more than I can read. Please keep to {MAX_MESSAGE_CHARS:,} characters.")
TOO_BIG = _aside(f"That file is too big. I can take up to {MAX_UPLOAD_BYTES // 2**20} MB.")
ID_TOO_LONG = _aside("That user id is longer than I can keep.")
TOO_FAST = _aside(
    "That's too many messages at once, so I'm skipping them. Please try again in a minute."
)
# A connection can drop just as a write succeeds, so these two don't claim that nothing changed.
CANT_STORE = _aside(
    "Sorry, I can't save anything just now, so please don't count on that message."
    " Try again in a few minutes."
)
DELAYED = _aside(
    "Sorry, I can't save anything just now. I have your message and will answer as soon as I can."
    " Please don't count on it until then."
)
SET_ASIDE = Reply(text="Sorry, something went wrong with that message, and nothing has changed.")
UPLOAD_SET_ASIDE = _aside(  # an import is written in batches
    "Sorry, something went wrong with that file. Some of its rows may have been imported."
    " Sending it again adds only those that are missing."
)


def erased_by_staff(cancelled: int) -> Reply:
    also = f" and cancelled your {count(cancelled, 'upcoming booking')}" if cancelled else ""
    return Reply(text=f"The restaurant has erased your details and our conversations{also}.")


def no_button(label: str) -> Reply:
    return _aside(f"There's no button labelled “{label}” to press.")


def bad_line(cause: str) -> Reply:
    return _aside(f"I couldn't read that line: {cause}")


def usage(problem: str, lines: Iterable[str]) -> Reply:
    return _aside("\n".join(filter(None, [problem, *lines])))


def unknown_command(name: str) -> str:
    return f"I don't know /{name[:40]}. I have these:"


def missing(option: str) -> str:
    return f"That needs the {option}."


def unexpected(words: str) -> str:
    return f"I didn't expect “{words[:60]}”."


def terminal_welcome(venue: str, *, staff: bool) -> str:
    example = "/host day" if staff else "a table for 4 tomorrow at 7pm"
    return f"This is {venue}. Try “{example}”. Type #1 to press a button; Ctrl-D leaves."
