"""Several terminals on one book. Each holds a station, and handles only what belongs to it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from bot.services.office import TERMINAL, Office
from bot.store import queues
from bot.store.queues import Lane


@asynccontextmanager
async def take_station(office: Office) -> AsyncIterator[None]:
    for number in count(1):
        async with office.database.claim(station := f"{TERMINAL}-{number}") as ours:
            if ours:
                office.station = station
                yield
                return


async def adopt(office: Office, lane: Lane) -> bool:
    """Take over from a terminal that has gone, or from none. False if its owner is still there."""
    async with AsyncExitStack() as stack:
        if lane.station and not await stack.enter_async_context(
            office.database.claim(lane.station)
        ):
            return False
        async with office.database.transaction() as session:
            await queues.hand_over(session, lane.box, TERMINAL, lane.station, office.station)
        return True
