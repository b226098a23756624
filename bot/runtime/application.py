"""One venue's running bot. It joins the parts, and is the `Bot` that platforms talk to."""

import logging
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import Protocol

from bot import errors
from bot.commands.command import Commands
from bot.commands.host.suggestions import suggest
from bot.domain.health import Health, Link
from bot.messages import Address, Button, Message, Reply
from bot.platforms import Absence, Form, Platform, Signature
from bot.runtime import fallbacks, health, terminal_sessions
from bot.runtime.intake import Intake
from bot.runtime.jobs import Job, JobRunner
from bot.runtime.outbox_sender import OutboxSender
from bot.runtime.worker import Worker
from bot.services.turn import Turn
from bot.services.venue_runtime import TERMINAL, VenueRuntime
from bot.store import absences, backlog, outbox

log = logging.getLogger(__name__)


class Agent(Protocol):
    def status(self) -> str:
        """The model in use and how it is doing, for staff."""

    async def converse(self, turn: Turn) -> None:
        """Understand the turn's message, and settle the turn."""


class Application:
    def __init__(
        self, runtime: VenueRuntime, commands: Commands, agent: Agent, jobs: Sequence[Job]
    ) -> None:
        self.runtime, self.commands, self.agent, self.jobs = runtime, commands, agent, jobs
        self.platforms: dict[str, Platform] = {}
        self.links: dict[str, Link] = {}  # platforms that are not listening, and why
        self.sender = OutboxSender(runtime, self.platforms)
        self.worker = Worker(runtime, self._handle, self.sender.send_directly)
        self.intake = Intake(runtime, self.worker)
        self.runner = JobRunner(runtime.database)
        self.attached = AsyncExitStack()
        runtime.on_enqueue = self.sender.wake

    @property
    def signatures(self) -> Sequence[Signature]:
        return self.commands.listed

    def form_for(self, command: str) -> Form | None:
        return self.commands.form_for(command)

    async def suggest(self, kind: str, typed: str) -> list[tuple[str, str]]:
        return await suggest(self.runtime, kind, typed)

    async def receive(self, message: Message) -> Reply | None:
        return await self.intake.receive(message)

    async def absence(self, platform: str) -> Absence:
        async with self.runtime.database.transaction() as session:
            return await absences.of(session, platform, self.runtime.clock.now())

    async def button(self, recipients: Sequence[Address], label: str) -> Button | None:
        """For a platform whose buttons are pressed by label."""
        try:
            async with self.runtime.database.reading() as session:
                return await outbox.button(session, recipients, label)
        except Exception as error:
            log.error("A button could not be looked up: %s", errors.kind(error))
            return None

    async def attach(self, platform: Platform) -> None:
        await self.sign_in(platform)
        self.platforms[platform.name] = platform

    async def sign_in(self, platform: Platform) -> None:
        """Nothing is sent to it until it is among `platforms`."""
        if platform.name == TERMINAL:
            await self.attached.enter_async_context(terminal_sessions.claim_session(self.runtime))
        await platform.open(self)
        self.attached.push_async_callback(platform.close)

    async def sweep(self) -> None:
        """Pick up what a restart, or another process, left waiting in the inbox or the outbox."""
        await self.runner.run(self._sweep)

    async def run_due(self) -> None:
        for job in self.jobs:
            await self.runner.run(job)

    async def health(self) -> Health:
        return await health.check(self.intake, self.platforms, self.links, self.agent.status())

    async def idle(self) -> None:
        """Wait until every message taken has been handled, and all that it caused has been sent."""
        while self.worker.queues.running or self.sender.queues.running:
            await self.worker.queues.idle()
            await self.sender.queues.idle()

    async def close(self) -> None:
        await self.worker.queues.stop()
        await self.sender.queues.stop()
        await self.attached.aclose()

    async def _sweep(self) -> None:
        async with self.runtime.database.reading() as session:
            waiting = await backlog.queues(session)
        for queue in waiting:
            if queue.platform in self.platforms and (
                queue.terminal_session == self.runtime.terminal_session_for(queue.name)
                or await terminal_sessions.adopt(self.runtime, queue)
            ):
                (self.worker if queue.box == "inbox" else self.sender).queues.wake(queue.name)

    async def _handle(self, turn: Turn) -> None:
        """What the worker does with each message: words go to the agent, the rest to a command."""
        platform = self.platforms.get(turn.message.origin.platform)
        reply = platform and await fallbacks.stand_in(platform.capabilities, self.commands, turn)
        if reply:
            await turn.answer(reply)
        elif turn.message.text.startswith("/"):
            await self.commands.run(turn)
        else:
            await self.agent.converse(turn)
