"""Takes messages from the inbox: each guest's in order, different guests' side by side."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

from bot import errors
from bot.messages import Message, Reply
from bot.runtime.keyed_queue import KeyedQueue
from bot.services import privacy
from bot.services.turn import AlreadyHandled, Turn
from bot.services.venue_runtime import VenueRuntime
from bot.store import inbox
from bot.wording import intake_text

log = logging.getLogger(__name__)

# A death may have had any cause, so an error counts double: three errors, or five deaths.
MAX_ATTEMPTS = 5
ERROR_WEIGHT = 2
SPARE_SECONDS = 120  # a turn may take this long, on top of its model's time


class Worker:
    def __init__(
        self,
        runtime: VenueRuntime,
        handle: Callable[[Turn], Awaitable[object]],
        tell: Callable[[Message, Reply], Awaitable[None]],
    ) -> None:
        """`tell` reaches a sender without the database."""
        self.runtime, self.handle, self.tell = runtime, handle, tell
        self.queues = KeyedQueue("inbox", runtime, self._step, self._leave)
        self.unanswered: dict[str, Message] = {}  # the last to come in by each queue
        self.inherited = 0  # messages up to here were waiting when this process began
        self.charged: set[int] = set()
        self.solitary = asyncio.Lock()
        self.seconds: deque[float] = deque(maxlen=500)
        self.set_aside = 0

    async def open(self) -> None:
        async with self.runtime.database.reading() as session:
            self.inherited = await inbox.last(session)

    def wake_for(self, message: Message) -> None:
        """A message has just been stored."""
        self.unanswered[queue := inbox.queue_of(message)] = message
        self.queues.wake(queue)

    async def _leave(self, queue: str, stalled: bool) -> None:
        if (message := self.unanswered.pop(queue, None)) and stalled:
            await self.tell(message, intake_text.DELAYED)

    async def _step(self, queue: str) -> bool:
        async with self.runtime.database.reading() as session:
            item = await inbox.first(session, queue, self.runtime.terminal_session_for(queue))
        if item is None:
            return False
        turn, began = Turn(self.runtime, item), time.monotonic()
        try:
            if item.attempts >= MAX_ATTEMPTS:
                await self._apologise(turn)
            elif item.seq <= self.inherited and item.seq not in self.charged:
                await self._attempt_inherited(turn)
            else:
                await self._attempt(turn)
        except AlreadyHandled:  # by another process, or by an erasure that this turn outlasted
            turn.forgotten = True
        if turn.settled and (last := self.unanswered.get(queue)) and last.id == item.message.id:
            del self.unanswered[queue]
        self.seconds.append(time.monotonic() - began)
        if turn.forgotten:
            await privacy.wipe(self.runtime.database)
        return True

    async def _attempt(self, turn: Turn) -> None:
        item, attempts = turn.item, turn.item.attempts + ERROR_WEIGHT
        try:
            async with asyncio.timeout(
                SPARE_SECONDS + 4 * self.runtime.house.agent.timeout_seconds
            ) as limit:
                await self.handle(turn)
        except AlreadyHandled:
            raise
        except Exception as error:
            if self.runtime.database.is_outage(error) and not turn.settled:
                raise  # no fault of the message's
            log.error("Message %d failed with %s", item.seq, errors.trace(error))
            attempts = MAX_ATTEMPTS if limit.expired() else attempts
        if not turn.settled:
            await inbox.set_attempts(self.runtime.database, item, attempts)

    async def _attempt_inherited(self, turn: Turn) -> None:
        """This may be what killed the last process, so the attempt is counted before it is made.

        From the second death on, suspects go one at a time, so that the innocent get through.
        """
        item, database = turn.item, self.runtime.database
        async with self.solitary if item.attempts else nullcontext():
            await inbox.set_attempts(database, item, item.attempts + 1)
            self.charged.add(item.seq)
            try:
                await self._attempt(turn)
            except BaseException:  # an outage, or an orderly stop
                with suppress(Exception):
                    await inbox.set_attempts(database, item, item.attempts)
                raise

    async def _apologise(self, turn: Turn) -> None:
        """Effects are written only with the mark that a message is handled, so there were none."""
        importing = turn.message.staff and turn.message.upload
        await turn.answer(intake_text.UPLOAD_SET_ASIDE if importing else intake_text.SET_ASIDE)
        self.set_aside += 1
        log.error("Message %d was set aside", turn.item.seq)
