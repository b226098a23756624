"""Queues that run side by side, each in its own order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager

from bot import faults
from bot.services.office import Office

log = logging.getLogger(__name__)

# Hundreds of lanes at once would keep the event loop from acknowledging new messages. One that is
# still going after PLACE_SECONDS is waiting on something else, such as a model, and gives way.
PLACES = 16
PLACE_SECONDS = 0.5


class Lanes:
    """Runs `step` on a lane until it returns False. One task in one process has a lane."""

    def __init__(
        self,
        name: str,
        office: Office,
        step: Callable[[str], Awaitable[bool]],
        after: Callable[[str, bool], Awaitable[None]] | None = None,
    ) -> None:
        """`after` hears that a lane has been left, and whether that is because it stalled."""
        self.name, self.office, self.step, self.after = name, office, step, after
        self.running: dict[str, asyncio.Task[None]] = {}
        self.nudged: set[str] = set()
        self.places = asyncio.Semaphore(PLACES)
        self.stalled = False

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
        self.running.clear()

    async def _run(self, lane: str) -> None:
        try:
            while lane in self.nudged:
                stalled = not await self._try(lane)
                if self.after and (stalled or lane not in self.nudged):
                    await self.after(lane, stalled)
        finally:
            del self.running[lane]

    async def _try(self, lane: str) -> bool:
        try:
            async with self._place():
                self.nudged.discard(lane)
                await self._drain(lane)
        except Exception as error:  # the next sweep comes back to this lane
            if not self.stalled:
                log.error("The %s is stalled: %s", self.name, faults.kind(error))
            self.stalled = True
            return False
        self.stalled = False
        return True

    async def _drain(self, lane: str) -> None:
        database = self.office.database
        if database.shared:
            name = f"{self.name} {self.office.station_for(lane)} {lane}"
            async with database.claim(name) as ours:
                while ours and database.holds(name) and await self.step(lane):
                    pass
        else:
            while await self.step(lane):
                pass

    @asynccontextmanager
    async def _place(self) -> AsyncIterator[None]:
        await self.places.acquire()
        with ExitStack() as place:
            place.callback(self.places.release)
            place.callback(asyncio.get_running_loop().call_later(PLACE_SECONDS, place.close).cancel)
            yield
