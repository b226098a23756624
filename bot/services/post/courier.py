"""Delivers the outbox: in order for each recipient, at least once, with back-off."""

import asyncio
import logging
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from bot import faults
from bot.chat import Message, Parcel, Platform, Reply, TryLater, Undeliverable
from bot.domain.talk import new_token
from bot.services import privacy
from bot.services.office import TERMINAL, Office, platform_of
from bot.services.post.lanes import Lanes
from bot.store import bookings, outbox
from bot.store.outbox import Posted
from bot.wording import feed

log = logging.getLogger(__name__)

FIRST_BACKOFF_SECONDS = 0.5
MAX_BACKOFF_SECONDS = 60
SEND_SECONDS = 90
# An outage is waited out. A parcel is itself at fault if it keeps failing while others get
# through, or fails for an hour while its platform is connected.
MAX_STRIKES = 10
MAX_ATTEMPTS = 65


class Courier:
    def __init__(self, office: Office, platforms: Mapping[str, Platform]) -> None:
        self.office, self.platforms = office, platforms
        self.lanes = Lanes("outbox", office, self._step, self._leave)
        self.delivered: Counter[str] = Counter()  # by platform
        self.strikes: Counter[str] = Counter()  # by lane
        self.unmarked: set[int] = set()  # sent, but the database could not be told

    def wake(self, lane: str) -> None:
        if platform_of(lane) in self.platforms:
            self.lanes.nudge(lane)

    async def hand_deliver(self, message: Message, reply: Reply) -> None:
        """One try, past the outbox, for when that can't be written."""
        parcel = Parcel(key=new_token(), to=message.origin, reply=reply, answers=message.id)
        with suppress(Exception):
            await self._send(parcel)

    async def _send(self, parcel: Parcel) -> None:
        async with asyncio.timeout(SEND_SECONDS):
            await self.platforms[parcel.to.platform].send(parcel)
        self.delivered[parcel.to.platform] += 1

    async def _leave(self, lane: str, stalled: bool) -> None:
        del self.strikes[lane]

    async def _step(self, lane: str) -> bool:
        async with self.office.database.reading() as session:
            posted = await outbox.first(session, lane, self.office.station_for(lane))
        if posted is None:
            return False
        try:
            if posted.seq not in self.unmarked:
                await self._send(posted.parcel)
        except Undeliverable:
            await self._give_up(lane, posted)
        except TryLater as pause:
            await asyncio.sleep(pause.seconds)
        except Exception as error:
            log.warning("Parcel %d was not sent: %s", posted.seq, faults.kind(error))
            await self._back_off(lane, posted)
        else:
            await self._mark_sent(lane, posted)
        return True

    async def _mark_sent(self, lane: str, posted: Posted) -> None:
        del self.strikes[lane]
        self.unmarked.add(posted.seq)
        by_label = platform_of(lane) == TERMINAL and bool(posted.parcel.reply.buttons)
        topic = await outbox.mark_sent(self.office.database, posted, keep_buttons=by_label)
        self.unmarked.discard(posted.seq)
        if topic == outbox.ERASURE:
            await privacy.wipe(self.office.database)

    async def _back_off(self, lane: str, posted: Posted) -> None:
        name = platform_of(lane)
        hopeless = posted.attempts >= MAX_ATTEMPTS and self.platforms[name].connected
        if hopeless or self.strikes[lane] >= MAX_STRIKES:
            return await self._give_up(lane, posted)
        await outbox.mark_tried(self.office.database, posted)
        before = self.delivered[name]
        pause = FIRST_BACKOFF_SECONDS * 2 ** min(posted.attempts, 10)
        await asyncio.sleep(min(pause, MAX_BACKOFF_SECONDS))
        self.strikes[lane] += self.delivered[name] > before
        return None

    async def _give_up(self, lane: str, posted: Posted) -> None:
        log.warning("Parcel %d can't be delivered", posted.seq)
        del self.strikes[lane]
        to = posted.parcel.to
        async with self.office.desk() as desk:
            topic = await outbox.mark_failed(desk.session, posted)
            for_staff = lane in map(outbox.lane_of, desk.staff)
            if to.user and not for_staff and topic not in (None, outbox.ERASURE):
                booking = await bookings.latest(desk.session, to.guest)
                notice = feed.undelivered(booking.name if booking else "", posted.parcel.reply.text)
                await desk.tell_staff(notice, posted.about)
        if topic == outbox.ERASURE:
            await privacy.wipe(self.office.database)
