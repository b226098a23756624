"""Slack's events, commands, presses and forms, as messages to the bot.

Bolt acknowledges each when its listener returns, so a listener returns once the message is stored.
"""

import asyncio
import json
import logging
from collections.abc import Sequence
from functools import partial

from slack_bolt.async_app import AsyncAck

from adapters.common.receiver import ACK_SECONDS, Attached, Receiver, Sign
from adapters.slack import blocks
from adapters.slack.blocks import Json
from adapters.slack.markup import plain
from adapters.slack.people import People
from adapters.slack.web import Web
from bot.messages import Address, Message
from bot.platforms import Form
from bot.wording import platform_text
from bot.wording.guest_text import UNNAMED

log = logging.getLogger(__name__)

SPOKEN = (None, "file_share", "thread_broadcast")


class SlackIncoming:
    def __init__(self, web: Web, people: People, receiver: Receiver, bot: str) -> None:
        self.web, self.people, self.receiver, self.bot = web, people, receiver, bot
        self.fetching: dict[str, asyncio.Task[None]] = {}  # by message id

    async def on_event(self, event: Json) -> None:
        if event["type"] == "team_join":
            self.people.meet(event["user"]["id"], event["user"].get("profile", {}))
        in_dm = event["type"] == "message" and event.get("channel_type") == "im"
        if not (in_dm or event["type"] == "app_mention") or not _is_fresh_speech(event):
            return
        user, channel, ts = event["user"], event["channel"], event["ts"]
        self.people.meet(user, event.get("user_profile", {}))
        text = plain(event.get("text", ""), self.bot, event.get("blocks", ()), self.people.name_of)
        origin = _place(user, channel, event.get("thread_ts", ""))
        if origin.channel:
            # A command's reply is private, however the command came.
            update = {"channel": ""} if text.startswith("/") else {"thread": origin.thread or ts}
            origin = origin.model_copy(update=update)
        eyes = partial(self.web.api.reactions_add, channel=channel, timestamp=ts, name="eyes")
        message = Message(id=f"{channel}:{ts}", origin=origin, name="", text=text)
        await self._submit(message, event.get("files", ()), eyes)

    async def on_command(self, ack: AsyncAck, body: Json) -> None:
        url = body["response_url"]
        origin = _ephemeral(body["user_id"], {"url": url})
        words = plain(body.get("text", ""), self.bot, name_of=self.people.name_of)
        line = f"{body['command']} {words}".strip()
        message = Message(id=body["trigger_id"], origin=origin, name=body["user_name"], text=line)
        await self._run(message, partial(self.web.respond, url, {"text": platform_text.WORKING}))
        await ack()

    async def on_press(self, ack: AsyncAck, body: Json, action: Json) -> None:
        user, container = body["user"]["id"], body["container"]
        if container.get("is_ephemeral"):
            origin = _ephemeral(user, {"url": body["response_url"]})
        else:
            thread = body.get("message", {}).get("thread_ts", "")
            origin = _place(user, container["channel_id"], thread)
        id, line = body["trigger_id"], action["value"]
        await self._run(Message(id=id, origin=origin, name=_handle(body), text=line))
        await ack()

    async def on_form(self, ack: AsyncAck, body: Json, view: Json) -> None:
        line, route = json.loads(view["private_metadata"])
        origin = _ephemeral(body["user"]["id"], route)
        values, files = blocks.filled(view)
        name = _handle(body)
        message = Message(id=view["id"], origin=origin, name=name, text=line, options=values)
        storing = self.receiver.spawn(self._submit(message, files))
        # Slack never sends a form again, so its sender is told what a crash would cost.
        if (await asyncio.wait([storing], timeout=ACK_SECONDS if files else None))[1]:
            await ack(
                response_action="update", view=blocks.notice(view, platform_text.STILL_FETCHING)
            )
        else:
            storing.result()
            await ack()

    async def _run(self, message: Message, sign: Sign | None = None) -> None:
        if form := self.receiver.bot.form_for(message.text):
            self.receiver.spawn(self._ask(form, message))
        else:
            await self._submit(message, sign=sign)

    async def _ask(self, form: Form, message: Message) -> None:
        view = blocks.modal(form, json.dumps([form.command, message.origin.route]))
        try:
            await self.web.api.views_open(trigger_id=message.id, view=view)
        except Exception as error:  # without its form, the bot asks in words
            log.warning("A form could not be opened: %s", type(error).__name__)
            await self._submit(message)

    async def _submit(
        self, message: Message, files: Sequence[Json] = (), sign: Sign | None = None
    ) -> None:
        if not files:
            await self.receiver.submit(await self._identified(message), sign=sign)
            return

        async def fetch_and_store() -> None:
            file = files[0]
            # For some kinds of file, url_private leads to a page that shows it.
            url = file.get("url_private_download") or file.get("url_private", "")
            read = partial(self.web.download, url)
            attached = Attached(file.get("name", ""), file.get("size", 0), read)
            await self.receiver.submit(await self._identified(message), attached, sign)

        if message.id not in self.fetching:  # a slow one is sent again, and must not start afresh
            self.fetching[message.id] = task = self.receiver.spawn(fetch_and_store())
            task.add_done_callback(lambda _: self.fetching.pop(message.id))
        await asyncio.shield(self.fetching[message.id])

    async def _identified(self, message: Message) -> Message:
        origin = message.origin
        person = await self.people.find(origin.user, message.text)
        name = person.name or message.name or UNNAMED
        if origin.channel:
            origin = origin.model_copy(update={"route": origin.route | {"name": name}})
        return message.model_copy(update={"origin": origin, "name": name, "staff": person.staff})


def _is_fresh_speech(event: Json) -> bool:
    by_a_person = event.get("user", "USLACKBOT") != "USLACKBOT" and not event.get("bot_id")
    return by_a_person and event.get("subtype") in SPOKEN and "edited" not in event


def _ephemeral(user: str, route: dict[str, str]) -> Address:
    """With no response URL, the answer goes by DM."""
    return Address(platform="slack", user=user, ephemeral=bool(route), route=route)


def _place(user: str, channel: str, thread: str) -> Address:
    if channel.startswith("D"):
        return Address(platform="slack", user=user, thread=thread, route={"dm": channel})
    route = {"channel": channel} | ({"thread": thread} if thread else {})
    return Address(platform="slack", user=user, channel=channel, thread=thread, route=route)


def _handle(body: Json) -> str:
    return str(body["user"].get("username", ""))
