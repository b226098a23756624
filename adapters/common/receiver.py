"""Handing a message to the bot, and showing that it is being worked on."""

import asyncio
import logging
import re
import secrets
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from bot.messages import MAX_UPLOAD_BYTES, File, Message, OutboxItem, Reply
from bot.platforms import Bot
from bot.wording import platform_text

log = logging.getLogger(__name__)

ACK_SECONDS = 2.0  # of the 3 that both platforms allow
QUICK_SECONDS = 0.7  # a reply this quick needs no sign of work
MAX_SIGNS = 20  # at once, so that in a rush the rate limit is spent on replies
CLOSING_SECONDS = 3

Sign = Callable[[], Awaitable[object]]  # shows that a reply is being worked on


@dataclass(frozen=True)
class Attached:
    """A file that is still on the platform."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


def require_own_host(url: str, hosts: Collection[str], api_url: str) -> None:
    """Each of `hosts` stands for its subdomains too."""
    scheme, host = urlsplit(url)[:2]
    plain = re.fullmatch(r"[a-z0-9.-]+", host)  # with no user or port
    own = scheme == "https" and plain and any(f".{host}".endswith(f".{name}") for name in hosts)
    if not (own or (api_url and (scheme, host) == urlsplit(api_url)[:2])):
        raise PermissionError("not the platform's file host")


async def _with_file(message: Message, attached: Attached) -> Message:
    if attached.size > MAX_UPLOAD_BYTES:
        return message.model_copy(update={"oversize": True})
    upload = File(name=attached.name, data=await attached.read())
    return message.model_copy(update={"upload": upload})


class Receiver:
    def __init__(self, bot: Bot, send: Callable[[OutboxItem], Awaitable[None]]) -> None:
        self.bot, self.send = bot, send
        self.tasks: set[asyncio.Task[None]] = set()
        self.signs: dict[str, asyncio.Task[None]] = {}

    async def submit(
        self, message: Message, attached: Attached | None = None, sign: Sign | None = None
    ) -> None:
        """Returns once the message is stored, or refused."""
        if sign and message.id not in self.signs and len(self.signs) < MAX_SIGNS:
            self.signs[message.id] = self.spawn(self._show(message.id, sign))
        if attached and message.staff:  # only staff have a use for a file
            try:
                message = await _with_file(message, attached)
            except Exception as error:
                log.warning("A file could not be fetched: %s", type(error).__name__)
                self.refuse(message, platform_text.NO_DOWNLOAD)
                if not message.text:
                    return
        if refusal := await self.bot.receive(message):
            self.refuse(message, refusal)

    def refuse(self, message: Message, reply: Reply) -> None:
        key = secrets.token_hex(8)
        self.spawn(
            self.send(OutboxItem(key=key, to=message.origin, reply=reply, answers=message.id))
        )

    def answered(self, id: str) -> None:
        if sign := self.signs.pop(id, None):
            sign.cancel()

    def spawn(self, work: Awaitable[None]) -> asyncio.Task[None]:
        """Work that may outlast an acknowledgement."""
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def close(self) -> None:
        for id in list(self.signs):
            self.answered(id)
        if self.tasks:
            _, late = await asyncio.wait(self.tasks, timeout=CLOSING_SECONDS)
            for task in late:
                task.cancel()

    async def _show(self, id: str, sign: Sign) -> None:
        try:
            await asyncio.sleep(QUICK_SECONDS)
            await sign()
        finally:
            self.signs.pop(id, None)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            # An error's own text may hold a token or a guest's words.
            log.warning("A platform call failed: %s", type(error).__name__)
