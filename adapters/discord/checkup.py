"""What `maitred doctor`, and each start, asks of Discord."""

from collections.abc import AsyncIterator
from contextlib import suppress

import discord

from adapters.discord.staff import ranks
from bot.config import PlatformSettings
from bot.errors import SetupError
from bot.platforms import Undeliverable
from bot.wording import platform_text

GuildChannel = (
    discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.ForumChannel
)

NEEDED = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
NEEDED_IN_THREADS = discord.Permissions(
    view_channel=True, send_messages_in_threads=True, attach_files=True
)
UNSEEN = "The bot can't see discord.staff_channel. Check the ID, and add the bot to it."
NOT_TEXT = "discord.staff_channel is not a text channel. Choose a private text channel."


def invite_link(client: discord.Client) -> str:
    permissions = NEEDED | NEEDED_IN_THREADS
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)


async def findings(
    client: discord.Client, settings: PlatformSettings
) -> AsyncIterator[tuple[bool, str]]:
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
        try:
            yield await staff_channel(client, settings)
        except Undeliverable as problem:
            yield False, str(problem)


async def staff_channel(client: discord.Client, settings: PlatformSettings) -> tuple[bool, str]:
    """Raises SetupError if others can read it, and Undeliverable if that can't be told."""
    channel, needed = await _governing(client, int(settings.staff_channel))
    # Without the gateway, the channel's server has no roles to work permissions out from.
    server = channel.guild = await client.fetch_guild(channel.guild.id)
    assert client.user
    me = await server.fetch_member(client.user.id)
    if channel.permissions_for(server.default_role).view_channel:
        raise SetupError(platform_text.public_staff_channel(channel.name))
    if roles := _other_roles(channel, settings):
        raise SetupError(platform_text.open_to_roles(channel.name, roles))
    if not channel.permissions_for(me) >= needed:
        return False, f"Let the bot send messages and attach files in #{channel.name}."
    others = platform_text.invited(await _other_members(channel, me, settings))
    return (
        True,
        f"Discord staff channel: #{channel.name}, private. {others}".strip(),
    )


async def _governing(client: discord.Client, id: int) -> tuple[GuildChannel, discord.Permissions]:
    """The channel whose permissions apply, and those that the bot needs there.

    A thread has its parent's. So does a private one, in effect: a mention lets anyone there in.
    """
    try:
        channel, needed = await client.fetch_channel(id), NEEDED
        if not isinstance(channel, discord.abc.Messageable):
            raise Undeliverable(NOT_TEXT)
        if isinstance(channel, discord.Thread):
            channel, needed = await client.fetch_channel(channel.parent_id), NEEDED_IN_THREADS
    except (discord.NotFound, discord.Forbidden):
        raise Undeliverable(UNSEEN) from None
    if not isinstance(channel, GuildChannel):
        raise Undeliverable(NOT_TEXT)
    return channel, needed


def _other_roles(channel: GuildChannel, settings: PlatformSettings) -> list[str]:
    """One role's allow beats any other's deny, so each role is judged alone."""
    return [
        f"the role {role.name} ({role.id})"
        for role in channel.guild.roles
        if channel.permissions_for(role).view_channel
        and not role.permissions.administrator
        and str(role.id) not in settings.staff_roles
        and not role.is_bot_managed()
    ]


async def _other_members(
    channel: GuildChannel, me: discord.Member, settings: PlatformSettings
) -> list[str]:
    server, found = channel.guild, []
    for target, overwrite in channel.overwrites.items():
        listed = str(target.id) in (str(me.id), *settings.staff_users)
        if overwrite.view_channel and not (listed or isinstance(target, discord.Role)):
            with suppress(discord.NotFound):  # they have left the server
                if not ranks(member := await server.fetch_member(target.id), settings):
                    found.append(f"{member.display_name} ({member.id})")
    return found
