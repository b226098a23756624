"""The front door: where platforms hand messages in, and where the work on them is kept going."""

import asyncio
import logging
import re
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from typing import Protocol

from bot import faults
from bot.chat import (
    MAX_MESSAGE_CHARS,
    Absence,
    Address,
    Button,
    Form,
    Message,
    Platform,
    Reply,
    Signature,
)
from bot.commands.command import Commands
from bot.commands.host import suggest
from bot.services.office import TERMINAL, Office
from bot.services.post import stations
from bot.services.post.courier import Courier
from bot.services.post.letterbox import Letterbox
from bot.services.post.throttle import Throttle
from bot.services.post.worker import Worker
from bot.services.timers import Job
from bot.services.turn import Turn
from bot.status import Link, Status
from bot.store import absences, inbox, outbox, queues, settings
from bot.wording import service as say

log = logging.getLogger(__name__)

MAX_NAME_CHARS = 200  # for a sender's name, and for their id
JOB_SECONDS = 120
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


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
        self.links: dict[str, Link] = {}  # platforms that are not listening, and why
        self.throttle = Throttle(office.house.operating.messages_per_minute)
        self.letterbox = Letterbox(office)
        self.courier = Courier(office, self.platforms)
        self.worker = Worker(office, self._handle, self.courier.hand_deliver)
        self.failing: set[object] = set()  # what failed when it was last tried
        self.attached = AsyncExitStack()
        office.on_post = self.courier.wake

    @property
    def signatures(self) -> Sequence[Signature]:
        return self.commands.listed

    def form_for(self, command: str) -> Form | None:
        return self.commands.form_for(command)

    async def suggest(self, kind: str, typed: str) -> list[tuple[str, str]]:
        return await suggest(self.office, kind, typed)

    async def button(self, recipients: Sequence[Address], label: str) -> Button | None:
        try:
            async with self.office.database.reading() as session:
                return await outbox.button(session, recipients, label)
        except Exception as error:
            log.error("A button could not be looked up: %s", faults.kind(error))
            return None

    async def receive(self, message: Message) -> Reply | None:
        guest = message.origin.guest
        try:
            if not (message.staff or self.throttle.admit(guest, self.office.clock.now())):
                return await self._turn_away(message)
            if refusal := _too_much(message):
                return refusal
            is_new = await self.letterbox.store(message := _fit_to_keep(message))
        except Exception as error:
            self._fail(self.letterbox, "A message could not be stored", error)
            return say.CANT_STORE
        if is_new:
            self.failing.discard(self.letterbox)
            self.worker.expect(message)
        else:
            self.throttle.refund(guest)
            self.worker.lanes.nudge(inbox.lane_of(message))
        return None

    async def absence(self, platform: str) -> Absence:
        async with self.office.database.transaction() as session:
            return await absences.of(session, platform, self.office.clock.now())

    async def attach(self, platform: Platform) -> None:
        await self.sign_in(platform)
        self.platforms[platform.name] = platform

    async def sign_in(self, platform: Platform) -> None:
        """Nothing is sent to it until it is among `platforms`."""
        if platform.name == TERMINAL:
            await self.attached.enter_async_context(stations.take_station(self.office))
        await platform.open(self)
        self.attached.push_async_callback(platform.close)

    async def sweep(self) -> None:
        """Pick up messages and parcels that a restart, or another process, left waiting."""
        await self.run_job(self._sweep)

    async def run_due(self) -> None:
        for job in self.jobs:
            await self.run_job(job)

    async def run_job(self, job: Job) -> None:
        try:
            async with asyncio.timeout(JOB_SECONDS):
                await job()
        except Exception as error:
            self._fail(job, "A timed job failed", error)
        else:
            self.failing.discard(job)

    async def status(self) -> Status:
        async with self.office.database.reading() as session:
            backlog = await queues.backlog(session)
        if self.letterbox in self.failing:  # it may have mended since the last message came
            with suppress(Exception):
                async with self.office.database.transaction() as session:
                    await settings.put(session, "probed", self.office.clock.now().isoformat())
                self.failing.discard(self.letterbox)
        stalled = self.worker.lanes.stalled and backlog.unanswered > 0
        links: dict[str, Link] = {
            name: "connected" if platform.connected else "connecting"
            for name, platform in self.platforms.items()
        }
        return Status(
            platforms=links | self.links,
            model=self.agent.status(),
            backlog=backlog,
            storing=not (self.letterbox in self.failing or stalled),
            seconds=sorted(self.worker.seconds),
            set_aside=self.worker.set_aside,
        )

    async def idle(self) -> None:
        """Wait until every message taken has been handled, and its parcels sent."""
        while self.worker.lanes.running or self.courier.lanes.running:
            await self.worker.lanes.idle()
            await self.courier.lanes.idle()

    async def close(self) -> None:
        await self.worker.lanes.stop()
        await self.courier.lanes.stop()
        await self.attached.aclose()

    async def _turn_away(self, message: Message) -> Reply | None:
        async with self.office.database.reading() as session:
            if await inbox.knows(session, message):
                return None
        first = self.throttle.warn(message.origin.guest, self.office.clock.now())
        return say.TOO_FAST if first or message.origin.platform == TERMINAL else None

    async def _sweep(self) -> None:
        async with self.office.database.reading() as session:
            waiting = await queues.lanes(session)
        for lane in waiting:
            if lane.platform in self.platforms and (
                lane.station == self.office.station_for(lane.name)
                or await stations.adopt(self.office, lane)
            ):
                (self.worker if lane.box == "inbox" else self.courier).lanes.nudge(lane.name)

    async def _handle(self, turn: Turn) -> None:
        if turn.message.text.startswith("/"):
            await self.commands.run(turn)
        else:
            await self.agent.converse(turn)

    def _fail(self, what: object, heading: str, error: Exception) -> None:
        """Logged once, however often it is tried again."""
        if what not in self.failing:
            describe = faults.kind if self.office.database.is_outage(error) else faults.trace
            log.error("%s: %s", heading, describe(error))
        self.failing.add(what)


def _too_much(message: Message) -> Reply | None:
    if message.oversize and message.staff:  # a guest's attachment is ignored, whatever its size
        return say.TOO_BIG
    if max(map(len, [message.text, *message.options.values()])) > MAX_MESSAGE_CHARS:
        return say.TOO_LONG
    return say.ID_TOO_LONG if len(message.origin.user) > MAX_NAME_CHARS else None


def _fit_to_keep(message: Message) -> Message:
    def clean(text: str) -> str:
        return UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))

    return message.model_copy(
        update={
            "text": clean(message.text),
            "name": clean(message.name[:MAX_NAME_CHARS]),
            "upload": message.upload if message.staff else None,  # only staff have a use for one
            "options": {name: clean(value) for name, value in message.options.items()},
        }
    )
