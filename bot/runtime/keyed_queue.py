"""Queues that run side by side, each in its own order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager

from bot import errors
from bot.services.venue_runtime import VenueRuntime

log = logging.getLogger(__name__)

# Hundreds of queues at once would keep the event loop from acknowledging new messages. One that is
# still going after PLACE_SECONDS is waiting on something else, such as a model, and gives way.
PLACES = 16
PLACE_SECONDS = 0.5


class KeyedQueue:
    """Runs `step` on a queue until it returns False. One task in one process has a queue."""

    def __init__(
        self,
        name: str,
        runtime: VenueRuntime,
        step: Callable[[str], Awaitable[bool]],
        after: Callable[[str, bool], Awaitable[None]] | None = None,
    ) -> None:
        """`after` hears that a queue has been left, and whether that is because it stalled."""
        self.name, self.runtime, self.step, self.after = name, runtime, step, after
        self.running: dict[str, asyncio.Task[None]] = {}
        self.woken: set[str] = set()
        self.places = asyncio.Semaphore(PLACES)
        self.stalled = False

    def wake(self, queue: str) -> None:
        self.woken.add(queue)
        if queue not in self.running:
            self.running[queue] = asyncio.create_task(self._run(queue))

    async def idle(self) -> None:
        while self.running:
            await asyncio.wait(self.running.values())

    async def stop(self) -> None:
        """What is cut off here is still in the database, and is done again at the next start."""
        for task in self.running.values():
            task.cancel()
        await asyncio.gather(*self.running.values(), return_exceptions=True)
        self.running.clear()

    async def _run(self, queue: str) -> None:
        try:
            while queue in self.woken:
                stalled = not await self._try(queue)
                if self.after and (stalled or queue not in self.woken):
                    await self.after(queue, stalled)
        finally:
            del self.running[queue]

    async def _try(self, queue: str) -> bool:
        try:
            async with self._place():
                self.woken.discard(queue)
                await self._drain(queue)
        except Exception as error:  # the next sweep comes back to this queue
            if not self.stalled:
                log.error("The %s is stalled: %s", self.name, errors.kind(error))
            self.stalled = True
            return False
        self.stalled = False
        return True

    async def _drain(self, queue: str) -> None:
        database = self.runtime.database
        if database.shared:
            name = f"{self.name} {self.runtime.terminal_session_for(queue)} {queue}"
            async with database.claim(name) as ours:
                while ours and database.holds(name) and await self.step(queue):
                    pass
        else:
            while await self.step(queue):
                pass

    @asynccontextmanager
    async def _place(self) -> AsyncIterator[None]:
        await self.places.acquire()
        with ExitStack() as place:
            place.callback(self.places.release)
            place.callback(asyncio.get_running_loop().call_later(PLACE_SECONDS, place.close).cancel)
            yield
