"""What a guest meant to write, where a keyboard or a speech recogniser got in the way."""

import re

from bot.parsing.spelling import STRUCK_OUT

_SOUNDS_LIKE = {"too": "two", "to": "two", "for": "four", "fore": "four", "ate": "eight"}
_SOUNDS_LIKE |= {"won": "one", "tree": "three", "sex": "six", "sicks": "six"}
_NUMBER = "|".join(_SOUNDS_LIKE)
_MISHEARD = re.compile(
    rf"\b(for|of|at) ({_NUMBER})\b(?= *(?:[.,!?]|$)| (?:on|at|for|this|next|to(?:n|m|d)\w+|please"
    r"|people|guests|adults|of us|[ap]\.?m|o.?clock|thirty|fifteen|forty|\w+day)\b)",
    re.IGNORECASE | re.ASCII,
)
_COMMA_TIME = re.compile(r"\b(\d\d?),([0-5][05])(?= ?[ap]\.?m\b)", re.IGNORECASE)


def as_meant(text: str) -> str:
    """Without what was struck out, and with "for too" and "7,30pm" put right."""
    text = _COMMA_TIME.sub(r"\1:\2", STRUCK_OUT.sub("", text))
    return _MISHEARD.sub(lambda said: f"{said[1]} {_SOUNDS_LIKE[said[2].casefold()]}", text)
