"""Takes messages from the inbox: each guest's in order, different guests' side by side."""

import logging
import traceback
from collections.abc import Awaitable, Callable

from bot.services.lanes import Lanes
from bot.services.office import Office
from bot.services.turn import AlreadyHandled, Turn
from bot.store import inbox
from bot.wording import service as say

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


class Worker:
    def __init__(self, office: Office, handle: Callable[[Turn], Awaitable[object]]) -> None:
        self.office, self.handle = office, handle
        self.lanes = Lanes("inbox", office.database, self._step)

    async def sweep(self, platform: str) -> None:
        """Pick up what a restart, or another process, left waiting."""
        async with self.office.database.reading() as session:
            for lane in await inbox.lanes(session, platform):
                self.lanes.nudge(lane)

    async def _step(self, lane: str) -> bool:
        async with self.office.database.reading() as session:
            letter = await inbox.first(session, lane)
        if letter is None:
            return False
        turn = Turn(self.office, letter)
        try:
            if letter.attempts < MAX_ATTEMPTS:
                await self.handle(turn)
            else:
                await turn.answer(say.SET_ASIDE)
        except AlreadyHandled:
            pass
        except Exception as error:
            # The error's own text may quote the guest, so only its kind and place are logged.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("Message %d failed with %s\n%s", letter.seq, type(error).__name__, frames)
            await inbox.mark_tried(self.office.database, letter)
        return True
