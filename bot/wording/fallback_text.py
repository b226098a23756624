"""Buttons, forms and files as plain text."""

from collections.abc import Sequence

from bot.messages import Reply
from bot.platforms import Form

HOW_TO_PRESS = "To press one of these, send its number with the #."
NO_SUCH_CHOICE = Reply(text="That isn't one of the choices just now.")


def numbered(labels: Sequence[str]) -> str:
    return "  ".join(f"[#{n} {label}]" for n, label in enumerate(labels, 1))


def not_attached(name: str) -> str:
    return f"(I can't attach {name} here.)"


def form(form: Form) -> Reply:
    line = " ".join([form.command, *(f"{field.name}: …" for field in form.fields)])
    return Reply(text=f"Just tell me, or send any of these in one line:\n{line}")
