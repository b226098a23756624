"""Who is staff: the configured users, and the configured server's admins and staff roles."""

import discord

from adapters.common.directory import Directory, Person
from bot.config import PlatformSettings


def ranks(member: discord.Member, settings: PlatformSettings) -> bool:
    roles = {str(role.id) for role in member.roles if not role.is_default()}
    return member.guild_permissions.administrator or bool(roles & {*settings.staff_roles})


class Staff:
    def __init__(self, client: discord.Client, settings: PlatformSettings) -> None:
        self.client, self.settings = client, settings
        self.directory = Directory(self._fetch)

    async def includes(self, user: discord.User | discord.Member, line: str) -> bool:
        if str(user.id) in self.settings.staff_users:
            return True
        if not self.settings.id:
            return False
        if isinstance(user, discord.Member) and str(user.guild.id) == self.settings.id:
            return ranks(user, self.settings)
        return (await self.directory.find(str(user.id), line)).staff

    async def _fetch(self, user: str) -> Person:
        id = int(self.settings.id)
        server = self.client.get_guild(id)
        if server is None or server.unavailable:
            server = await self.client.fetch_guild(id)
        try:
            return Person(staff=ranks(await server.fetch_member(int(user)), self.settings))
        except discord.NotFound:
            return Person()
