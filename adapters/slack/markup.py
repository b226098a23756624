"""Between Slack's mrkdwn and plain text."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from adapters.common.text import GROUP, person, unemphasised

LINK_START = re.compile(r"(?<=:)(?=//)|(?<=\bwww)(?=\.)", re.IGNORECASE)
TAG = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
GROUPS = ("!here", "!channel", "!everyone", "!subteam")
THUMBS = {"+1": "👍", "thumbsup": "👍", "-1": "👎", "thumbsdown": "👎"}


def unlinked(text: str) -> str:
    """Slack's apps make links even of plain text, so an address is broken by an unseen space."""
    return LINK_START.sub("\u200b", text)


def escape(text: str) -> str:
    return html.escape(unlinked(text), quote=False)


def plain(
    text: str, bot: str, blocks: Any = (), name_of: Callable[[str], str] = lambda _: ""
) -> str:
    """What the sender wrote, without the mention that called the bot."""

    def untag(tag: re.Match[str]) -> str:
        target, label = tag[1], tag[2]
        if target == f"@{bot}":
            return ""
        if target.startswith("@"):
            return person(name_of(target[1:]) or label or "", tag)
        if target.startswith("#"):
            return f"#{label or target[1:]}"
        if target.startswith(GROUPS):
            return GROUP
        return label or target.removeprefix("mailto:").removeprefix("tel:")

    text = re.sub(r":skin-tone-\d:", "", TAG.sub(untag, text))
    for name, emoji in (THUMBS | dict(_emoji(blocks))).items():
        text = text.replace(f":{name}:", emoji)
    text = unemphasised(text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return text.lstrip(" ,").strip()


def _emoji(elements: Any) -> Iterator[tuple[str, str]]:
    """The text has only an emoji's name; the message's blocks have its code points."""
    for element in elements:
        if element["type"] == "emoji" and element.get("unicode"):
            yield element["name"], "".join(chr(int(n, 16)) for n in element["unicode"].split("-"))
        yield from _emoji(element.get("elements", ()))
