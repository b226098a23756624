"""DMs that came while the bot was away, which Discord keeps only in each channel's history."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime

import discord

from adapters.common.receiver import Receiver
from bot.messages import Message

SPOKEN = (discord.MessageType.default, discord.MessageType.reply)
MAX_MESSAGES = 20  # of each conversation
PATIENCE_SECONDS = 5  # for which a new message waits for the missed ones before it


class CatchUp:
    def __init__(
        self,
        client: discord.Client,
        receiver: Receiver,
        read: Callable[[discord.Message], Awaitable[Message]],
    ) -> None:
        self.client, self.receiver, self.read = client, receiver, read
        self.since = discord.utils.utcnow()
        self.listing = asyncio.Lock()
        self.unread: dict[int, asyncio.Task[None] | None] = {}  # by user

    async def on_connect(self) -> None:
        """A new session, that is. One that is resumed is sent what it missed."""
        async with self.listing:
            absence = await self.receiver.bot.absence("discord")
            self.since, self.unread = absence.since, dict.fromkeys(map(int, absence.users))
        for user in list(self.unread):  # one at a time: Discord blocks a bot that rushes its DMs
            if user in self.unread:
                await asyncio.wait([self._reading(user, None)])

    async def before(self, heard: discord.Message) -> None:
        """Keeps a guest's messages in order, if they write again before their turn has come."""
        async with self.listing:
            user = heard.author.id
        if user in self.unread:
            await asyncio.wait([self._reading(user, heard.created_at)], timeout=PATIENCE_SECONDS)

    def _reading(self, user: int, until: datetime | None) -> asyncio.Task[None]:
        if not (task := self.unread[user]):
            task = self.unread[user] = self.receiver.spawn(self._submit(user, until))
            task.add_done_callback(lambda _: self.unread.pop(user, None))
        return task

    async def _submit(self, user: int, until: datetime | None) -> None:
        """Those that were not missed are known by their ids."""
        dm = await self.client.create_dm(discord.Object(user))
        latest = [heard async for heard in dm.history(limit=MAX_MESSAGES, before=until)]
        missed = [
            await self.read(heard)
            for heard in latest
            if heard.created_at > self.since and heard.author.id == user and heard.type in SPOKEN
        ]
        # A command is not run late, as it asks for no yes. The rest is stored in one write,
        # so that a yes among it can't agree to a summary that the guest has not seen.
        words = [message for message in reversed(missed) if not message.text.startswith("/")]
        await asyncio.gather(*map(self.receiver.submit, words))
