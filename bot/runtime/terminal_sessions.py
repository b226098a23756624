"""Several terminals on one book. Each claims a session, and handles only what belongs to it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from bot.services.venue_runtime import TERMINAL, VenueRuntime
from bot.store import backlog
from bot.store.backlog import WaitingQueue


@asynccontextmanager
async def claim_session(runtime: VenueRuntime) -> AsyncIterator[None]:
    for number in count(1):
        async with runtime.database.claim(terminal_session := f"{TERMINAL}-{number}") as ours:
            if ours:
                runtime.terminal_session = terminal_session
                yield
                return


async def adopt(runtime: VenueRuntime, queue: WaitingQueue) -> bool:
    """Take over from a terminal that has gone, or from none. False if its owner is still there."""
    async with AsyncExitStack() as stack:
        if queue.terminal_session and not await stack.enter_async_context(
            runtime.database.claim(queue.terminal_session)
        ):
            return False
        async with runtime.database.transaction() as session:
            await backlog.reassign(
                session, queue.box, TERMINAL, queue.terminal_session, runtime.terminal_session
            )
        return True
