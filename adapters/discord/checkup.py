"""What `maitred doctor`, and each start, asks of Discord."""

from collections.abc import AsyncIterator

import discord

from bot.chat import SetupError
from bot.config import Workplace
from bot.wording import platforms as say

NEEDED = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)


def invite_link(client: discord.Client) -> str:
    permissions = NEEDED | discord.Permissions(send_messages_in_threads=True)
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)


async def findings(client: discord.Client, settings: Workplace) -> AsyncIterator[tuple[bool, str]]:
    yield True, f"Discord invite link: {invite_link(client)}"
    if not settings.id:
        problem = (
            "discord.id is not set, so admins and roles are not staff. Set it to the server ID."
        )
        yield bool(settings.staff_users) and not settings.staff_roles, problem
    else:
        try:
            server = await client.fetch_guild(int(settings.id))
        except (discord.NotFound, discord.Forbidden):
            yield False, "The bot is not in the server discord.id. Check the ID, or invite the bot."
            return
        yield True, f"Discord server: {server.name}"
        for role in settings.staff_roles:
            if server.get_role(int(role)) is None:
                yield False, f"discord.staff_roles: {server.name} has no role {role}. Check the ID."
    if settings.staff_channel:
        yield await _staff_channel(client, int(settings.staff_channel))


async def _staff_channel(client: discord.Client, id: int) -> tuple[bool, str]:
    try:
        channel = await client.fetch_channel(id)
    except (discord.NotFound, discord.Forbidden):
        return (
            False,
            "The bot can't see discord.staff_channel. Check the ID, and add the bot to it.",
        )
    if not isinstance(channel, discord.TextChannel):
        return False, "discord.staff_channel is not a text channel. Choose a private text channel."
    # Without the gateway, the channel's server has no roles to work permissions out from.
    server = channel.guild = await client.fetch_guild(channel.guild.id)
    assert client.user
    if channel.permissions_for(server.default_role).view_channel:
        raise SetupError(say.public_staff_channel(channel.name))
    if not channel.permissions_for(await server.fetch_member(client.user.id)) >= NEEDED:
        return False, f"Let the bot send messages and attach files in #{channel.name}."
    return True, f"Discord staff channel: #{channel.name}, private"
