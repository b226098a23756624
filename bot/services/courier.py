"""Delivers the outbox: in order for each recipient, at least once, with back-off."""

import asyncio
import logging
from collections.abc import Mapping

from bot.chat import Platform, TryLater, Undeliverable
from bot.services.lanes import Lanes
from bot.services.office import Office
from bot.store import bookings, outbox
from bot.store.outbox import Posted
from bot.wording import feed

log = logging.getLogger(__name__)

MAX_BACKOFF_SECONDS = 60


class Courier:
    def __init__(self, office: Office, platforms: Mapping[str, Platform]) -> None:
        self.office, self.platforms = office, platforms
        self.lanes = Lanes("outbox", office.database, self._step)

    def wake(self, lane: str) -> None:
        if lane.partition(":")[0] in self.platforms:
            self.lanes.nudge(lane)

    async def sweep(self, platform: str) -> None:
        async with self.office.database.reading() as session:
            for lane in await outbox.lanes(session, platform):
                self.wake(lane)

    async def _step(self, lane: str) -> bool:
        database = self.office.database
        async with database.reading() as session:
            posted = await outbox.first(session, lane)
        if posted is None:
            return False
        try:
            await self.platforms[posted.parcel.to.platform].send(posted.parcel)
        except Undeliverable:
            await self._give_up(posted)
        except TryLater as pause:
            await asyncio.sleep(pause.seconds)
        except Exception as error:
            log.warning("Parcel %d was not sent: %s", posted.seq, type(error).__name__)
            await outbox.mark_tried(database, posted)
            await asyncio.sleep(min(0.5 * 2 ** min(posted.attempts, 10), MAX_BACKOFF_SECONDS))
        else:
            await outbox.mark_sent(database, posted)
        return True

    async def _give_up(self, posted: Posted) -> None:
        log.warning("Parcel %d can't be delivered", posted.seq)
        to = posted.parcel.to
        async with self.office.desk() as desk:
            await outbox.mark_failed(desk.session, posted)
            if to.user and to not in desk.staff:
                booking = await bookings.latest(desk.session, to.guest)
                notice = feed.undelivered(booking.name if booking else "", posted.parcel.reply.text)
                await desk.tell_staff(notice, posted.about)
