"""Holding back the staff feed while its channel is open to others, as it may be at any time."""

import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat import Parcel, SetupError, TryLater, Undeliverable
from bot.wording import platforms as say

log = logging.getLogger(__name__)

CHECK_SECONDS = 60


class StaffChannelGuard:
    def __init__(
        self,
        channel: str,
        check: Callable[[], Awaitable[object]],
        deliver: Callable[[Parcel], Awaitable[None]],
    ) -> None:
        """`check` raises SetupError if others can read the channel."""
        self.channel, self.check, self.deliver = channel, check, deliver
        self.due, self.problem = 0.0, ""

    async def send(self, parcel: Parcel) -> None:
        is_feed = parcel.to.channel == self.channel and not parcel.to.user
        if is_feed and time.monotonic() >= self.due:
            try:
                await self.check()
            except SetupError as problem:
                await self._explain(parcel, str(problem))
                raise TryLater(CHECK_SECONDS) from None
            self.due, self.problem = time.monotonic() + CHECK_SECONDS, ""
        await self.deliver(parcel)

    async def _explain(self, held: Parcel, problem: str) -> None:
        """In the channel too, as that is where staff will miss their notices."""
        if problem != self.problem:
            reply = say.feed_held(problem)
            log.error("%s", reply.text)
            with suppress(Undeliverable):
                await self.deliver(Parcel(key=secrets.token_hex(8), to=held.to, reply=reply))
            self.problem = problem
