"""Storing messages. Those that arrive together share one write, and so one wait for the disk."""

import asyncio

from bot.messages import Message
from bot.services.venue_runtime import VenueRuntime
from bot.store import inbox

MAX_BATCH = 500

Arrivals = list[tuple[Message, str]]


class InboxWriter:
    writing: asyncio.Task[set[str]]

    def __init__(self, runtime: VenueRuntime) -> None:
        self.runtime = runtime
        self.arrivals: Arrivals = []
        self.in_order = asyncio.Lock()

    async def store(self, message: Message) -> bool:
        """Returns once it is durable. False for a repeat."""
        if not 0 < len(self.arrivals) < MAX_BATCH:
            self.arrivals = []
            self.writing = asyncio.create_task(self._write(self.arrivals))
        key = inbox.key_of(message)
        self.arrivals.append((message, self.runtime.terminal_session_for(message.origin.guest)))
        new = await asyncio.shield(self.writing)
        if key not in new:
            return False
        new.remove(key)  # a second copy in the same bundle is a repeat
        return True

    async def _write(self, arrivals: Arrivals) -> set[str]:
        async with self.in_order:
            if self.arrivals is arrivals:
                self.arrivals = []
            return await inbox.store(self.runtime.database, arrivals, self.runtime.clock.now())
