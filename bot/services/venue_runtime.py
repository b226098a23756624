"""All that one venue runs on: its config, database and clock. It opens each unit of work."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.config import Config
from bot.messages import Address, Message
from bot.services import waitlist
from bot.services.clock import Clock
from bot.services.unit_of_work import SYSTEM, UnitOfWork
from bot.store import backlog
from bot.store.database import Database

TERMINAL = "terminal"


@dataclass
class VenueRuntime:
    database: Database
    house: Config
    clock: Clock
    staff: Sequence[Address] = ()
    on_enqueue: Callable[[str], None] = lambda queue: None
    terminal_session: str = ""  # which terminal this process is, if it is one

    def terminal_session_for(self, queue: str) -> str:
        """Any process can answer on Discord or Slack, but a terminal's replies are its own."""
        return self.terminal_session if platform_of(queue) == TERMINAL else ""

    @asynccontextmanager
    async def transaction(
        self, message: Message = SYSTEM, seq: int = 0
    ) -> AsyncIterator[UnitOfWork]:
        """Tables freed here are offered to the waitlist before anyone else can take them."""
        async with self.database.transaction() as session:
            uow = UnitOfWork(session, self.house, self.clock.now(), self.staff, message, seq)
            yield uow
            await waitlist.make_offers(uow)
            if any(map(self.terminal_session_for, uow.queues_to_wake)):
                await backlog.reassign(session, "outbox", TERMINAL, "", self.terminal_session)
        for queue in uow.queues_to_wake:
            self.on_enqueue(queue)

    @asynccontextmanager
    async def reading(self, message: Message = SYSTEM) -> AsyncIterator[UnitOfWork]:
        """For looking only. It holds no lock, so slow work can be done in it."""
        async with self.database.reading() as session:
            yield UnitOfWork(session, self.house, self.clock.now(), self.staff, message)


def platform_of(queue: str) -> str:
    return queue.partition(":")[0]
