"""The connection to Discord."""

import logging
import sys
from functools import partial
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.common.receiver import Receiver
from adapters.common.staff_channel import StaffChannelGuard
from adapters.discord import checkup, controls
from adapters.discord.incoming import DiscordIncoming
from adapters.discord.outgoing import DiscordOutgoing
from bot.config import PlatformSettings
from bot.errors import SetupError
from bot.messages import OutboxItem
from bot.platforms import Bot, Capabilities

log = logging.getLogger(__name__)

API, GATEWAY = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
REFUSED = (
    "Discord refused DISCORD_TOKEN. At https://discord.com/developers/applications, open the app,"
    " choose Bot, then Reset Token, and use the new one."
)


class Client(discord.Client):
    def __init__(self) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
        )

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # An error's own text may hold a token or a guest's words.
        log.error("Discord's %s failed: %s", event, type(sys.exception()).__name__)


class Discord:
    name = "discord"
    capabilities = Capabilities(
        buttons=True, forms=True, files=True, private_replies=True, editing=True
    )
    exclusive = True

    def __init__(self, settings: PlatformSettings, token: str) -> None:
        logging.getLogger("discord").setLevel(logging.WARNING)  # below that it logs whole payloads
        Route.BASE = settings.api_url.rstrip("/") or API
        self.settings, self.token = settings, token
        self.client = Client()
        self.outgoing = DiscordOutgoing(self.client)
        check = partial(checkup.staff_channel, self.client, settings)
        self.guard = StaffChannelGuard(settings.staff_channel, check, self.outgoing.send)
        self.incoming: DiscordIncoming | None = None

    @property
    def connected(self) -> bool:
        return self.client.ws is not None and self.client.ws.open

    async def open(self, bot: Bot) -> None:
        _require_ids(self.settings)
        try:
            await self._sign_in()
        except BaseException:
            await self.client.http.close()
            self.client.http.connector = discord.utils.MISSING  # so that it can be tried again
            raise
        receiver = Receiver(bot, self.send)
        self.incoming = DiscordIncoming(self.client, self.settings, receiver, self.outgoing)
        self.client.event(self.incoming.on_message)
        self.client.event(self.incoming.on_interaction)
        self.client.event(self.incoming.catch_up.on_connect)

    async def listen(self) -> None:
        await self.publish_commands()
        log.info("Invite the bot to a Discord server: %s", checkup.invite_link(self.client))
        try:
            await self.client.connect()
        except discord.ConnectionClosed as closed:
            hint = REFUSED if closed.code == 4004 else f"Discord hung up with code {closed.code}."
            raise SetupError(hint) from None
        finally:
            if self.connected:
                await self.client.ws.close(code=1000)

    async def publish_commands(self) -> None:
        assert self.incoming and self.client.application_id
        commands: Any = controls.commands(self.incoming.receiver.bot.signatures)
        await self.client.http.bulk_upsert_global_commands(self.client.application_id, commands)

    async def send(self, item: OutboxItem) -> None:
        if self.incoming:
            self.incoming.receiver.answered(item.answers)
        await self.guard.send(item)

    async def examine(self) -> list[tuple[bool, str]]:
        return [finding async for finding in checkup.findings(self.client, self.settings)]

    async def close(self) -> None:
        if self.incoming:
            self.incoming.catch_up.unread.clear()
            await self.incoming.receiver.close()
            self.incoming.staff.directory.close()
        await self.client.close()

    async def _sign_in(self) -> None:
        try:
            await self.client.login(self.token)
        except (discord.LoginFailure, ValueError):  # the latter for a token unfit for a header
            raise SetupError(REFUSED) from None
        DiscordWebSocket.DEFAULT_GATEWAY = GATEWAY
        if self.settings.api_url:
            _, url, _ = await self.client.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


def _require_ids(settings: PlatformSettings) -> None:
    for key, value in settings.model_dump(exclude={"api_url"}, exclude_defaults=True).items():
        for id in [value] if isinstance(value, str) else value:
            if not id.isdecimal():
                raise SetupError(
                    f"discord.{key}: {id!r} is not an ID. Turn on Developer Mode in Discord's"
                    " settings, then right-click it and choose Copy ID."
                )
