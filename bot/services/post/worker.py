"""Takes messages from the inbox: each guest's in order, different guests' side by side."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

from bot import faults
from bot.chat import Message, Reply
from bot.services import privacy
from bot.services.office import Office
from bot.services.post.lanes import Lanes
from bot.services.turn import AlreadyHandled, Turn
from bot.store import inbox
from bot.wording import service as say

log = logging.getLogger(__name__)

# A death may have had any cause, so an error counts double: three errors, or five deaths.
MAX_ATTEMPTS = 5
ERROR_WEIGHT = 2
SPARE_SECONDS = 120  # a turn may take this long, on top of its model's time


class Worker:
    def __init__(
        self,
        office: Office,
        handle: Callable[[Turn], Awaitable[object]],
        tell: Callable[[Message, Reply], Awaitable[None]],
    ) -> None:
        """`tell` reaches a sender without the database."""
        self.office, self.handle, self.tell = office, handle, tell
        self.lanes = Lanes("inbox", office, self._step, self._leave)
        self.unanswered: dict[str, Message] = {}  # the last to come in by each lane
        self.inherited = 0  # messages up to here were waiting when this process began
        self.charged: set[int] = set()
        self.solitary = asyncio.Lock()
        self.seconds: deque[float] = deque(maxlen=500)
        self.set_aside = 0

    async def open(self) -> None:
        async with self.office.database.reading() as session:
            self.inherited = await inbox.last(session)

    def expect(self, message: Message) -> None:
        """A message has just been stored."""
        self.unanswered[lane := inbox.lane_of(message)] = message
        self.lanes.nudge(lane)

    async def _leave(self, lane: str, stalled: bool) -> None:
        if (message := self.unanswered.pop(lane, None)) and stalled:
            await self.tell(message, say.DELAYED)

    async def _step(self, lane: str) -> bool:
        async with self.office.database.reading() as session:
            letter = await inbox.first(session, lane, self.office.station_for(lane))
        if letter is None:
            return False
        turn, began = Turn(self.office, letter), time.monotonic()
        try:
            if letter.attempts >= MAX_ATTEMPTS:
                await self._apologise(turn)
            elif letter.seq <= self.inherited and letter.seq not in self.charged:
                await self._attempt_inherited(turn)
            else:
                await self._attempt(turn)
        except AlreadyHandled:  # by another process, or by an erasure that this turn outlasted
            turn.forgotten = True
        if turn.settled and (last := self.unanswered.get(lane)) and last.id == letter.message.id:
            del self.unanswered[lane]
        self.seconds.append(time.monotonic() - began)
        if turn.forgotten:
            await privacy.wipe(self.office.database)
        return True

    async def _attempt(self, turn: Turn) -> None:
        letter, attempts = turn.letter, turn.letter.attempts + ERROR_WEIGHT
        try:
            async with asyncio.timeout(
                SPARE_SECONDS + 4 * self.office.house.agent.timeout_seconds
            ) as limit:
                await self.handle(turn)
        except AlreadyHandled:
            raise
        except Exception as error:
            if self.office.database.is_outage(error) and not turn.settled:
                raise  # no fault of the message's
            log.error("Message %d failed with %s", letter.seq, faults.trace(error))
            attempts = MAX_ATTEMPTS if limit.expired() else attempts
        if not turn.settled:
            await inbox.set_attempts(self.office.database, letter, attempts)

    async def _attempt_inherited(self, turn: Turn) -> None:
        """This may be what killed the last process, so the attempt is counted before it is made.

        From the second death on, suspects go one at a time, so that the innocent get through.
        """
        letter, database = turn.letter, self.office.database
        async with self.solitary if letter.attempts else nullcontext():
            await inbox.set_attempts(database, letter, letter.attempts + 1)
            self.charged.add(letter.seq)
            try:
                await self._attempt(turn)
            except BaseException:  # an outage, or an orderly stop
                with suppress(Exception):
                    await inbox.set_attempts(database, letter, letter.attempts)
                raise

    async def _apologise(self, turn: Turn) -> None:
        """Effects are written only with the mark that a message is handled, so there were none."""
        importing = turn.message.staff and turn.message.upload
        await turn.answer(say.UPLOAD_SET_ASIDE if importing else say.SET_ASIDE)
        self.set_aside += 1
        log.error("Message %d was set aside", turn.letter.seq)
