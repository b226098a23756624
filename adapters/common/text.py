"""Fitting text into a platform's limits, and taking its markup off."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from bot.parsing.spelling import MENTION

T = TypeVar("T")

# Not ~strike~: without its marks, a word that the guest struck out would count.
EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`{1,3}|\|\|)(?=\S)(.{1,300}?)(?<=\S)\1(?!\w)")
GROUP = "the group"  # for a role, or everyone: with an @ it would be counted as one person


def width(text: str) -> int:
    """In UTF-16 units, the strictest way in which a platform counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def split(text: str, limit: int, escape: Callable[[str], str]) -> Iterator[str]:
    """Escaped pieces within the limit, cut between lines if possible, or else between words."""
    while text:
        end = min(len(text), limit)
        while (size := width(escape(text[:end]))) > limit:
            end = end * limit // size
        if end < len(text):
            end = text.rfind("\n", 0, end) + 1 or text.rfind(" ", 0, end) + 1 or end
        piece, text = text[:end], text[end:]
        if piece.strip():
            yield escape(piece.strip("\n"))


def clip(label: str, limit: int) -> str:
    """For a label, which cannot be split."""
    if width(label) <= limit:
        return label
    return label.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def unemphasised(text: str) -> str:
    return EMPHASIS.sub(r"\2", text)


def person(name: str, tag: re.Match[str]) -> str:
    """A mention as one word, such as @Ben_Ode, of which no part reads as a value or a command."""
    letters = "".join(c if c.isalpha() else " " for c in unicodedata.normalize("NFKC", name))
    before, after = tag.string[tag.start() - 1 : tag.start()], tag.string[tag.end() : tag.end() + 1]
    word = "@" + ("_".join(letters.split()) or "someone")
    if not MENTION.fullmatch(word):  # "@Noon" is a time
        word = f"@member_{word[1:]}"
    return " " * (before.isalnum() or before == ">") + word + " " * after.isalnum()
