"""Between Discord's markdown and plain text."""

import re
from collections.abc import Mapping

import discord

from adapters.common.text import GROUP, person, unemphasised

MARKS = re.compile(
    r"[\\*_~`|<\[\]]"
    r"|:(?=//|[a-z_][\w+-]*:)"  # a link, or an :emoji:
    r"|(?<=[a-z])/(?=\w)"  # an invite needs no https://
    r"|(?<!\S)[>#+-]"  # a quote, heading or list, which may be indented
    r"|(?<=\d)[.)](?= )",  # a numbered list
    re.IGNORECASE,
)
MENTION = re.compile(r"<@!?(\d{15,})>|<@&\d+>")
EVERYONE = re.compile(r"(?<!\w)@(?:everyone|here)\b")
TAG = re.compile(r"<#(\d+)>|<a?(:\w+:)\d+>|<(https?://[^\s<>]+)>")


def escape(text: str) -> str:
    return discord.utils.escape_mentions(MARKS.sub(r"\\\g<0>", text))


def plain(message: discord.Message, bot: int) -> str:
    """What the sender wrote, without the mention that called the bot."""
    channels = {str(channel.id): f"#{channel.name}" for channel in message.channel_mentions}
    text = re.sub(rf"<@!?{bot}>", "", EVERYONE.sub(GROUP, message.content))
    text = with_people(text, {str(user.id): user.display_name for user in message.mentions})
    text = TAG.sub(lambda tag: tag[2] or tag[3] or channels.get(tag[1], ""), text)
    return re.sub(r"\\([^\w\s]|_)", r"\1", unemphasised(text)).lstrip(" ,").strip()


def with_people(text: str, names: Mapping[str, str]) -> str:
    return MENTION.sub(lambda tag: person(names.get(tag[1], ""), tag) if tag[1] else GROUP, text)
