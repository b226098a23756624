"""The back office: it owns the database and opens the desk, one transaction at a time."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.chat import Address, Message
from bot.clock import Clock
from bot.config import Config
from bot.services import waitlist
from bot.services.desk import SYSTEM, Desk
from bot.store import queues
from bot.store.database import Database

TERMINAL = "terminal"


@dataclass
class Office:
    database: Database
    house: Config
    clock: Clock
    staff: Sequence[Address] = ()
    on_post: Callable[[str], None] = lambda lane: None
    station: str = ""  # which terminal this process is, if it is one

    def station_for(self, lane: str) -> str:
        """Any process can answer on Discord or Slack, but a terminal's replies are its own."""
        return self.station if platform_of(lane) == TERMINAL else ""

    @asynccontextmanager
    async def desk(self, message: Message = SYSTEM, seq: int = 0) -> AsyncIterator[Desk]:
        """Tables freed here are offered to the waitlist before anyone else can take them."""
        async with self.database.transaction() as session:
            desk = Desk(session, self.house, self.clock.now(), self.staff, message, seq)
            yield desk
            await waitlist.make_offers(desk)
            if any(map(self.station_for, desk.posted)):
                await queues.hand_over(session, "outbox", TERMINAL, "", self.station)
        for lane in desk.posted:
            self.on_post(lane)

    @asynccontextmanager
    async def reading(self, message: Message = SYSTEM) -> AsyncIterator[Desk]:
        """A desk for looking only. It holds no lock, so slow work can be done at it."""
        async with self.database.reading() as session:
            yield Desk(session, self.house, self.clock.now(), self.staff, message)


def platform_of(lane: str) -> str:
    return lane.partition(":")[0]
