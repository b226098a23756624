"""Outbox items as Slack messages.

A route may hold `url`, a response_url; `channel` and `thread`, where an ephemeral message can be
shown; `dm`, the DM that the user wrote in; and `name`, whom a public reply is for.
"""

from functools import partial

from adapters.common.delivery import Delivery, is_private
from adapters.slack import blocks
from adapters.slack.blocks import Json
from adapters.slack.web import Web, refusals
from bot.messages import Address, File, OutboxItem
from bot.wording import platform_text

Part = Json | File


class SlackOutgoing:
    def __init__(self, web: Web) -> None:
        self.web, self.delivery = web, Delivery()

    async def send(self, item: OutboxItem) -> None:
        to, reply = item.to, item.reply
        text, addressee, ways = reply.text, "", []
        if not is_private(item):
            addressee, ways = to.route.get("name", ""), [self._in_channel]
        elif "url" in to.route or "channel" in to.route:
            if reply.receipt:
                return await self._send_receipt(item)
            text += f"\n{platform_text.FILES_BY_DM}" if reply.files else ""
            ways = [self._ephemerally]
        ways += [self._by_dm] if to.user else []
        parts: list[Part] = [*blocks.messages(text, reply.buttons, addressee), *reply.files]
        return await self.delivery.send(item.key, parts, [partial(way, to) for way in ways])

    async def _send_receipt(self, item: OutboxItem) -> None:
        key, reply, send = item.key, item.reply, self.delivery.send
        here, dm = [partial(self._ephemerally, item.to)], [partial(self._by_dm, item.to)]
        shown = blocks.messages(f"{reply.text}\n{platform_text.COPY_BY_DM}", reply.buttons)
        kept: list[Part] = [*blocks.messages(reply.text, reply.buttons), *reply.files]
        await self.delivery.send_receipt(
            key,
            show=partial(send, key, shown, here),
            copy=partial(send, f"{key} copy", kept, dm),
            warn=partial(send, key, blocks.messages(platform_text.NO_COPY), here),
        )

    async def _in_channel(self, to: Address, part: Part) -> None:
        await self._post(to.channel, to.thread, part)

    async def _ephemerally(self, to: Address, part: Part) -> None:
        if isinstance(part, File):  # a file can't be ephemeral
            await self._by_dm(to, part)
        elif "url" in to.route:
            await self.web.respond(to.route["url"], part)
        else:
            channel, thread = to.route["channel"], to.route.get("thread")
            with refusals():
                await self.web.api.chat_postEphemeral(
                    channel=channel, user=to.user, thread_ts=thread, **part
                )

    async def _by_dm(self, to: Address, part: Part) -> None:
        if "dm" in to.route:
            await self._post(to.route["dm"], to.thread, part)
        elif isinstance(part, File):  # unlike a message, it can't be addressed to a user
            with refusals():
                opened = await self.web.api.conversations_open(users=to.user)
            await self._post(opened["channel"]["id"], "", part)
        else:
            await self._post(to.user, "", part)

    async def _post(self, channel: str, thread: str, part: Part) -> None:
        api, ts = self.web.api, thread or None
        with refusals():
            if isinstance(part, File):
                await api.files_upload_v2(
                    channel=channel, thread_ts=ts, filename=part.name, file=part.data
                )
            else:
                await api.chat_postMessage(channel=channel, thread_ts=ts, **part)
