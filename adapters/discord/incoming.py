"""Discord's messages and interactions, as messages to the bot."""

import asyncio
import time
from functools import partial
from typing import cast

import discord
from discord import InteractionType, app_commands

from adapters.common.receiver import ACK_SECONDS, Attached, Receiver, require_own_host
from adapters.common.text import clip
from adapters.discord import controls
from adapters.discord.catch_up import SPOKEN, CatchUp
from adapters.discord.markup import plain, with_people
from adapters.discord.outgoing import DiscordOutgoing
from adapters.discord.staff import Staff
from bot.config import PlatformSettings
from bot.messages import Address, Message
from bot.wording import platform_text

FILE_HOSTS = {"cdn.discordapp.com", "media.discordapp.net"}
TYPING_SECONDS = 8  # the indicator lasts for 10


class DiscordIncoming:
    def __init__(
        self,
        client: discord.Client,
        settings: PlatformSettings,
        receiver: Receiver,
        outgoing: DiscordOutgoing,
    ) -> None:
        self.client, self.settings, self.receiver, self.outgoing = (
            client,
            settings,
            receiver,
            outgoing,
        )
        self.staff = Staff(client, settings)
        self.catch_up = CatchUp(client, receiver, self._read)

    async def on_message(self, heard: discord.Message) -> None:
        me, guild = self.client.user, heard.guild
        if me is None or heard.author.bot or heard.type not in SPOKEN:
            return
        addressed = guild is None or any(user.id == me.id for user in heard.mentions)
        if not (addressed or (guild and guild.self_role in heard.role_mentions)):
            return
        if guild is None:
            await self.catch_up.before(heard)
        message = await self._read(heard)
        if addressed:
            files = [self._attached(f.filename, f.size, f.url) for f in heard.attachments[:1]]
            typing = partial(_keep_typing, heard.channel)
            await self.receiver.submit(message, next(iter(files), None), typing)
        else:
            self.receiver.refuse(message, platform_text.NOT_THE_ROLE)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        line, options = controls.read(cast(controls.Json, interaction.data))
        may_ask = not options and interaction.type is not InteractionType.modal_submit
        if interaction.type is InteractionType.autocomplete:
            await interaction.response.autocomplete(await self._suggest(interaction, line, options))
        elif may_ask and (form := self.receiver.bot.form_for(line)):
            await interaction.response.send_modal(controls.modal(form))
        else:
            with self.outgoing.acknowledging(interaction.token):
                storing = self.receiver.spawn(self._submit(interaction, line, options))
                # Discord never delivers it again, so a late acknowledgement would gain nothing.
                await asyncio.wait([storing], timeout=ACK_SECONDS)
                await interaction.response.defer(
                    ephemeral=interaction.guild_id is not None,
                    thinking=interaction.type is not InteractionType.component,
                )

    async def _read(self, heard: discord.Message) -> Message:
        assert self.client.user
        text, guild = plain(heard, self.client.user.id), heard.guild
        origin = Address(
            platform="discord",
            user=str(heard.author.id),
            # A command's reply is private, however the command came.
            channel=str(heard.channel.id) if guild and not text.startswith("/") else "",
            route={} if guild else {"dm": str(heard.channel.id)},
        )
        return await self._message(heard.id, origin, heard.author, text)

    async def _submit(
        self, interaction: discord.Interaction, line: str, options: list[controls.Json]
    ) -> None:
        message = await self._message(interaction.id, _origin(interaction), interaction.user, line)
        file = discord.AppCommandOptionType.attachment.value
        resolved = cast(controls.Json, interaction.data).get("resolved", {})
        users = resolved.get("users", {}).items()
        names = {id: user.get("global_name") or user["username"] for id, user in users}
        values = {
            o["name"]: with_people(str(o["value"]), names) for o in options if o["type"] != file
        }
        files = resolved.get("attachments", {}).values()
        attached = next((self._attached(f["filename"], f["size"], f["url"]) for f in files), None)
        await self.receiver.submit(message.model_copy(update={"options": values}), attached)

    async def _message(
        self, id: int, origin: Address, user: discord.User | discord.Member, text: str
    ) -> Message:
        staff = await self.staff.includes(user, text)
        return Message(id=str(id), origin=origin, name=user.display_name, text=text, staff=staff)

    async def _suggest(
        self, interaction: discord.Interaction, line: str, options: list[controls.Json]
    ) -> list[app_commands.Choice[str]]:
        if not await self.staff.includes(interaction.user, line):
            return []
        bot = self.receiver.bot
        focused = next(option for option in options if option.get("focused"))
        signature = next(s for s in bot.signatures if s.name == line[1:])
        kind = next(option.kind for option in signature.options if option.name == focused["name"])
        found = await bot.suggest(kind, str(focused["value"]))
        return [app_commands.Choice(name=clip(name, 100), value=v) for name, v in found[:25]]

    def _attached(self, name: str, size: int, url: str) -> Attached:
        async def read() -> bytes:
            require_own_host(url, FILE_HOSTS, self.settings.api_url)
            return await self.client.http.get_from_cdn(url)

        return Attached(name, size, read)


def _origin(interaction: discord.Interaction) -> Address:
    """Only the reply to a button that all can see is public."""
    pressed = interaction.message if interaction.type is InteractionType.component else None
    here, in_dm = str(interaction.channel_id), interaction.guild_id is None
    route = {"dm": here} if in_dm else {}
    if not (in_dm and pressed):  # there an ordinary message will do, and that has a nonce
        route |= {"token": interaction.token, "at": str(time.time())}
    public = pressed and not pressed.flags.ephemeral and not in_dm
    user = str(interaction.user.id)
    if public:
        return Address(platform="discord", user=user, channel=here, route=route)
    return Address(platform="discord", user=user, ephemeral=not in_dm, route=route)


async def _keep_typing(channel: discord.abc.Messageable) -> None:
    for _ in range(5):
        await channel.typing()
        await asyncio.sleep(TYPING_SECONDS)
