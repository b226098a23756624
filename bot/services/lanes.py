"""Queues that run side by side, each in its own order."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.store.database import Database

log = logging.getLogger(__name__)


class Lanes:
    """Runs `step` on a lane until it returns False. One task in one process has a lane."""

    def __init__(
        self, name: str, database: Database, step: Callable[[str], Awaitable[bool]]
    ) -> None:
        self.name, self.database, self.step = name, database, step
        self.running: dict[str, asyncio.Task[None]] = {}
        self.nudged: set[str] = set()

    def nudge(self, lane: str) -> None:
        self.nudged.add(lane)
        if lane not in self.running:
            self.running[lane] = asyncio.create_task(self._run(lane))

    async def idle(self) -> None:
        while self.running:
            await asyncio.wait(self.running.values())

    async def stop(self) -> None:
        """What is cut off here is still in the database, and is done again at the next start."""
        for task in self.running.values():
            task.cancel()
        await asyncio.gather(*self.running.values(), return_exceptions=True)

    async def _run(self, lane: str) -> None:
        try:
            while lane in self.nudged:
                self.nudged.discard(lane)
                async with self.database.claim(f"{self.name}:{lane}") as ours:
                    while ours and await self.step(lane):
                        pass
        except Exception as error:  # the next sweep comes back to this lane
            log.error("The %s stalled: %s", self.name, type(error).__name__)
        finally:
            self.nudged.discard(lane)
            del self.running[lane]
