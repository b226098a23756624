"""Outbox items as Discord messages.

A route may hold `token`, an interaction's, which alone can send an ephemeral message; `at`, when
that interaction came; and `dm`, the DM channel that the user wrote in.
"""

import asyncio
import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from adapters.common.delivery import Delivery, is_private
from adapters.common.text import batches, split
from adapters.discord import controls
from adapters.discord.markup import escape
from bot.messages import Address, Button, File, OutboxItem
from bot.platforms import TryLater, Undeliverable
from bot.wording import platform_text

MAX_CHARS = 2000 - len("<@18446744073709551615>\n")
MAX_FILE_BYTES = 10 * 2**20
UNKNOWN_WEBHOOK, DEAD_TOKEN, DMS_TOO_FAST = 10015, 50027, 40003


@dataclass
class Part:
    text: str = ""
    buttons: tuple[Button, ...] = ()
    files: list[File] = field(default_factory=list)
    nonce: str = ""

    def arguments(self) -> dict[str, Any]:
        arguments: dict[str, Any] = {"suppress_embeds": True}
        if self.buttons:
            arguments["view"] = controls.buttons(self.buttons)
        if self.files:
            arguments["files"] = [discord.File(io.BytesIO(f.data), f.name) for f in self.files]
        return arguments


def parts(item: OutboxItem) -> list[Part]:
    reply = item.reply
    found = [Part(text) for text in split(reply.text, MAX_CHARS, escape)] or [Part()]
    for row in batches(reply.buttons, 25):
        if found[-1].buttons:
            found.append(Part())
        found[-1].buttons = tuple(row)
    for volume in (volume for file in reply.files for volume in _volumes(file)):
        if found[-1].files:
            found.append(Part())
        found[-1].files.append(volume)
    for number, part in enumerate(found):
        part.nonce = f"{item.key}-{number}"
    return [part for part in found if part.text or part.buttons or part.files]


def _volumes(file: File) -> list[File]:
    """A file above Discord's limit goes as name.001, name.002…, to be joined again."""
    if len(file.data) <= MAX_FILE_BYTES:
        return [file]
    pieces = enumerate(batches(file.data, MAX_FILE_BYTES), 1)
    return [File(name=f"{file.name}.{number:03}", data=bytes(data)) for number, data in pieces]


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as limit:
        raise TryLater(limit.retry_after) from None
    except discord.HTTPException as error:
        if error.status == 429 or error.code == DMS_TOO_FAST:
            raise TryLater(float(error.response.headers.get("Retry-After", 30))) from None
        if error.code == DEAD_TOKEN or (error.status < 500 and error.status != 401):
            raise Undeliverable from None
        raise ConnectionError(f"Discord answered {error.status}") from None


class DiscordOutgoing:
    def __init__(self, client: discord.Client) -> None:
        self.client, self.delivery = client, Delivery()
        self.unacknowledged: dict[str, asyncio.Event] = {}

    @contextmanager
    def acknowledging(self, token: str) -> Iterator[None]:
        """A message is stored first, so its reply may be ready before its token is usable."""
        event = self.unacknowledged[token] = asyncio.Event()
        try:
            yield
        finally:
            self.unacknowledged.pop(token, None)
            event.set()

    async def send(self, item: OutboxItem) -> None:
        to = item.to
        ephemeral = is_private(item) and "token" in to.route and "dm" not in to.route
        if ephemeral and item.reply.receipt:
            return await self._send_receipt(item)
        if not is_private(item):
            ways = [self._in_channel]
        else:
            ways = [self._as_follow_up] if "token" in to.route else []
        ways += [self._by_dm] if to.user else []
        return await self.delivery.send(item.key, parts(item), [partial(w, to) for w in ways])

    async def _send_receipt(self, item: OutboxItem) -> None:
        key, send = item.key, partial(self.delivery.send, parts=parts(item))
        follow_up = partial(self._as_follow_up, item.to)
        await self.delivery.send_receipt(
            key,
            show=partial(send, key, ways=[follow_up]),
            copy=partial(send, f"{key} copy", ways=[partial(self._by_dm, item.to)]),
            warn=partial(follow_up, Part(escape(platform_text.NO_COPY))),
        )

    async def _in_channel(self, to: Address, part: Part) -> None:
        # Shown as the guest's name. The client allows no mention to ping.
        await self._post(int(to.channel), f"<@{to.user}>\n" if to.user else "", part)

    async def _by_dm(self, to: Address, part: Part) -> None:
        with _refusals():
            dm = to.route.get("dm") or (await self.client.create_dm(discord.Object(to.user))).id
        await self._post(int(dm), "", part)

    async def _post(self, id: int, heading: str, part: Part) -> None:
        channel = self.client.get_partial_messageable(id)
        with _refusals():
            await channel.send(heading + part.text, nonce=part.nonce, **part.arguments())

    async def _as_follow_up(self, to: Address, part: Part) -> None:
        token = to.route["token"]
        if acknowledged := self.unacknowledged.get(token):
            await acknowledged.wait()
        assert self.client.application_id
        hook = discord.Webhook.partial(self.client.application_id, token, client=self.client)
        hook.type = discord.WebhookType.application
        with _refusals():
            try:
                await hook.send(part.text, ephemeral="dm" not in to.route, **part.arguments())
            except discord.NotFound as error:
                if error.code == UNKNOWN_WEBHOOK and 0 <= time.time() - float(to.route["at"]) < 3:
                    raise TryLater(0.3) from None  # another process is yet to acknowledge it
                raise
