"""Delivers the outbox: in order for each recipient, at least once, with back-off."""

import asyncio
import logging
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from bot import errors
from bot.domain.ids import new_token
from bot.messages import Message, OutboxItem, Reply
from bot.platforms import Platform, TryLater, Undeliverable
from bot.runtime import fallbacks
from bot.runtime.keyed_queue import KeyedQueue
from bot.services import privacy
from bot.services.venue_runtime import VenueRuntime, platform_of
from bot.store import bookings, outbox
from bot.store.outbox import PendingItem
from bot.wording import feed

log = logging.getLogger(__name__)

FIRST_BACKOFF_SECONDS = 0.5
MAX_BACKOFF_SECONDS = 60
SEND_SECONDS = 90
# An outage is waited out. An item is itself at fault if it keeps failing while others get
# through, or fails for an hour while its platform is connected.
MAX_STRIKES = 10
MAX_ATTEMPTS = 65


class OutboxSender:
    def __init__(self, runtime: VenueRuntime, platforms: Mapping[str, Platform]) -> None:
        self.runtime, self.platforms = runtime, platforms
        self.queues = KeyedQueue("outbox", runtime, self._step, self._leave)
        self.delivered: Counter[str] = Counter()  # by platform
        self.strikes: Counter[str] = Counter()  # by queue
        self.unmarked: set[int] = set()  # sent, but the database could not be told

    def wake(self, queue: str) -> None:
        if platform_of(queue) in self.platforms:
            self.queues.wake(queue)

    async def send_directly(self, message: Message, reply: Reply) -> None:
        """One try, past the outbox, for when that can't be written."""
        item = OutboxItem(key=new_token(), to=message.origin, reply=reply, answers=message.id)
        with suppress(Exception):
            await self._send(item)

    async def _send(self, item: OutboxItem) -> None:
        platform = self.platforms[item.to.platform]
        async with asyncio.timeout(SEND_SECONDS):
            await platform.send(fallbacks.adapted(platform.capabilities, item))
        self.delivered[item.to.platform] += 1

    async def _leave(self, queue: str, stalled: bool) -> None:
        del self.strikes[queue]

    async def _step(self, queue: str) -> bool:
        async with self.runtime.database.reading() as session:
            pending = await outbox.first(session, queue, self.runtime.terminal_session_for(queue))
        if pending is None:
            return False
        try:
            if pending.seq not in self.unmarked:
                await self._send(pending.item)
        except Undeliverable:
            await self._give_up(queue, pending)
        except TryLater as pause:
            await asyncio.sleep(pause.seconds)
        except Exception as error:
            log.warning("Outbox item %d was not sent: %s", pending.seq, errors.kind(error))
            await self._back_off(queue, pending)
        else:
            await self._mark_sent(queue, pending)
        return True

    async def _mark_sent(self, queue: str, pending: PendingItem) -> None:
        del self.strikes[queue]
        self.unmarked.add(pending.seq)
        can = self.platforms[platform_of(queue)].capabilities
        # Where choices are typed, a message with none ends the last list.
        by_label = not can.buttons or (can.presses_by_label and bool(pending.item.reply.buttons))
        topic = await outbox.mark_sent(self.runtime.database, pending, keep_buttons=by_label)
        self.unmarked.discard(pending.seq)
        if topic == outbox.ERASURE:
            await privacy.wipe(self.runtime.database)

    async def _back_off(self, queue: str, pending: PendingItem) -> None:
        name = platform_of(queue)
        hopeless = pending.attempts >= MAX_ATTEMPTS and self.platforms[name].connected
        if hopeless or self.strikes[queue] >= MAX_STRIKES:
            return await self._give_up(queue, pending)
        await outbox.mark_tried(self.runtime.database, pending)
        before = self.delivered[name]
        pause = FIRST_BACKOFF_SECONDS * 2 ** min(pending.attempts, 10)
        await asyncio.sleep(min(pause, MAX_BACKOFF_SECONDS))
        self.strikes[queue] += self.delivered[name] > before
        return None

    async def _give_up(self, queue: str, pending: PendingItem) -> None:
        log.warning("Outbox item %d can't be delivered", pending.seq)
        del self.strikes[queue]
        to = pending.item.to
        async with self.runtime.transaction() as uow:
            topic = await outbox.mark_failed(uow.session, pending)
            for_staff = queue in map(outbox.queue_of, uow.staff)
            if to.user and not for_staff and topic not in (None, outbox.ERASURE):
                booking = await bookings.latest(uow.session, to.guest)
                notice = feed.undelivered(booking.name if booking else "", pending.item.reply.text)
                await uow.tell_staff(notice, pending.about)
        if topic == outbox.ERASURE:
            await privacy.wipe(self.runtime.database)
