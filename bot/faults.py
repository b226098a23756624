"""Describing an error for the log. Its own text may quote a guest or a token, so it is left out."""

import traceback


def kind(error: BaseException) -> str:
    code = getattr(error, "sqlite_errorname", "")
    return f"{type(error).__name__} {code}".strip()


def trace(error: BaseException) -> str:
    frames = traceback.format_tb(error.__traceback__, limit=-6)
    return "".join([kind(error), "\n", *frames]).rstrip()
