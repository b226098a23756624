"""Holding back the staff feed while its channel is open to others, as it may be at any time."""

import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.errors import SetupError
from bot.messages import OutboxItem
from bot.platforms import TryLater, Undeliverable
from bot.wording import platform_text

log = logging.getLogger(__name__)

CHECK_SECONDS = 60


class StaffChannelGuard:
    def __init__(
        self,
        channel: str,
        check: Callable[[], Awaitable[object]],
        deliver: Callable[[OutboxItem], Awaitable[None]],
    ) -> None:
        """`check` raises SetupError if others can read the channel."""
        self.channel, self.check, self.deliver = channel, check, deliver
        self.due, self.problem = 0.0, ""

    async def send(self, item: OutboxItem) -> None:
        is_feed = item.to.channel == self.channel and not item.to.user
        if is_feed and time.monotonic() >= self.due:
            try:
                await self.check()
            except SetupError as problem:
                await self._explain(item, str(problem))
                raise TryLater(CHECK_SECONDS) from None
            self.due, self.problem = time.monotonic() + CHECK_SECONDS, ""
        await self.deliver(item)

    async def _explain(self, held: OutboxItem, problem: str) -> None:
        """In the channel too, as that is where staff will miss their notices."""
        if problem != self.problem:
            reply = platform_text.feed_held(problem)
            log.error("%s", reply.text)
            with suppress(Undeliverable):
                await self.deliver(OutboxItem(key=secrets.token_hex(8), to=held.to, reply=reply))
            self.problem = problem
