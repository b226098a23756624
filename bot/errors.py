"""Errors for the owner and for the log. An error's own text may quote a guest, so is not logged."""

import traceback


class SetupError(Exception):
    """Something that the owner must put right. Its text names the fix."""


def kind(error: BaseException) -> str:
    code = getattr(error, "sqlite_errorname", "")
    return f"{type(error).__name__} {code}".strip()


def trace(error: BaseException) -> str:
    frames = traceback.format_tb(error.__traceback__, limit=-6)
    return "".join([kind(error), "\n", *frames]).rstrip()
