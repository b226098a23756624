"""The front door: where platforms hand messages in, and where the work on them is kept going."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from bot.chat import MAX_MESSAGE_CHARS, Address, Button, Form, Message, Platform, Reply, Signature
from bot.commands.command import Commands
from bot.commands.host import suggest
from bot.services.courier import Courier
from bot.services.office import Office
from bot.services.turn import Turn
from bot.services.worker import Worker
from bot.store import inbox, outbox
from bot.wording import service as say

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]


class Agent(Protocol):
    def status(self) -> str:
        """The model in use and how it is doing, for staff."""

    async def converse(self, turn: Turn) -> None:
        """Understand the turn's message, and settle the turn."""


class FrontDoor:
    def __init__(
        self, office: Office, commands: Commands, agent: Agent, jobs: Sequence[Job]
    ) -> None:
        self.office, self.commands, self.agent, self.jobs = office, commands, agent, jobs
        self.platforms: dict[str, Platform] = {}
        self.worker = Worker(office, self._handle)
        self.courier = Courier(office, self.platforms)
        office.on_post = self.courier.wake

    @property
    def signatures(self) -> Sequence[Signature]:
        return self.commands.listed

    def form_for(self, command: str) -> Form | None:
        return self.commands.form_for(command)

    async def suggest(self, kind: str, typed: str) -> list[tuple[str, str]]:
        return await suggest(self.office, kind, typed)

    async def button(self, recipients: Sequence[Address], label: str) -> Button | None:
        async with self.office.database.reading() as session:
            return await outbox.button(session, recipients, label)

    async def receive(self, message: Message) -> Reply | None:
        if message.oversize:
            return say.TOO_BIG
        if max(map(len, [message.text, *message.options.values()])) > MAX_MESSAGE_CHARS:
            return say.TOO_LONG
        # Staff commands have a lane of their own, so that a slow model never holds them up.
        lane = message.origin.guest + (" host" if message.text.startswith("/host") else "")
        try:
            await inbox.store(self.office.database, lane, message, self.office.clock.now())
        except Exception as error:
            log.error("A message could not be stored: %s", type(error).__name__)
            return say.CANT_STORE
        self.worker.lanes.nudge(lane)
        return None

    async def attach(self, platform: Platform) -> None:
        await platform.open(self)
        self.platforms[platform.name] = platform

    async def sweep(self) -> None:
        """Pick up messages and parcels that a restart, or another process, left waiting."""
        for name in list(self.platforms):
            await self.worker.sweep(name)
            await self.courier.sweep(name)

    async def run_due(self) -> None:
        for job in self.jobs:
            try:
                await job()
            except Exception as error:
                log.error("A timed job failed: %s", type(error).__name__)

    async def idle(self) -> None:
        """Wait until every message taken has been handled, and its parcels sent."""
        while self.worker.lanes.running or self.courier.lanes.running:
            await self.worker.lanes.idle()
            await self.courier.lanes.idle()

    async def close(self) -> None:
        await self.worker.lanes.stop()
        await self.courier.lanes.stop()
        for platform in self.platforms.values():
            await platform.close()

    async def _handle(self, turn: Turn) -> None:
        if turn.message.text.startswith("/"):
            await self.commands.run(turn)
        else:
            await self.agent.converse(turn)
