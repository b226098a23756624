"""Storing messages. Those that arrive together share one write, and so one wait for the disk."""

import asyncio

from bot.chat import Message
from bot.services.office import Office
from bot.store import inbox

MAX_BUNDLE = 500

Bundle = list[tuple[Message, str]]


class Letterbox:
    writing: asyncio.Task[set[str]]

    def __init__(self, office: Office) -> None:
        self.office = office
        self.bundle: Bundle = []
        self.in_order = asyncio.Lock()

    async def store(self, message: Message) -> bool:
        """Returns once it is durable. False for a repeat."""
        if not 0 < len(self.bundle) < MAX_BUNDLE:
            self.bundle = []
            self.writing = asyncio.create_task(self._write(self.bundle))
        key = inbox.key_of(message)
        self.bundle.append((message, self.office.station_for(message.origin.guest)))
        new = await asyncio.shield(self.writing)
        if key not in new:
            return False
        new.remove(key)  # a second copy in the same bundle is a repeat
        return True

    async def _write(self, bundle: Bundle) -> set[str]:
        async with self.in_order:
            if self.bundle is bundle:
                self.bundle = []
            return await inbox.store(self.office.database, bundle, self.office.clock.now())
