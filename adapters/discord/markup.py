"""Between Discord's markdown and plain text."""

import re

import discord

from adapters.workplace.text import unemphasised

MARKS = re.compile(
    r"[\\*_~`|<\[\]]"
    r"|:(?=//|[a-z_][\w+-]*:)"  # a link, or an :emoji:
    r"|(?<=[a-z])/(?=\w)"  # an invite needs no https://
    r"|(?<!\S)[>#+-]"  # a quote, heading or list, which may be indented
    r"|(?<=\d)[.)](?= )",  # a numbered list
    re.IGNORECASE,
)
TAG = re.compile(r"<(@[!&]?|#)(\d+)>|<a?(:\w+:)\d+>|<(https?://[^\s<>]+)>")


def escape(text: str) -> str:
    return discord.utils.escape_mentions(MARKS.sub(r"\\\g<0>", text))


def plain(message: discord.Message, bot: int) -> str:
    """What the sender wrote, without the mention that called the bot."""
    names = {user.id: f"@{user.display_name}" for user in message.mentions}
    names |= {role.id: f"@{role.name}" for role in message.role_mentions}
    names |= {channel.id: f"#{channel.name}" for channel in message.channel_mentions}
    names[bot] = ""

    def untag(tag: re.Match[str]) -> str:
        return tag[3] or tag[4] or names.get(int(tag[2]), "")

    text = unemphasised(TAG.sub(untag, message.content))
    return re.sub(r"\\([^\w\s]|_)", r"\1", text).lstrip(" ,").strip()
