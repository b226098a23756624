"""One stored message being handled. Its effects and its reply are written together, once."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from bot.config import Config
from bot.domain.booking import Booking
from bot.domain.dialogue_state import DialogueState
from bot.domain.ids import new_token
from bot.domain.intents import Intent
from bot.messages import Message, OutboxItem, Reply
from bot.services.guests import responding
from bot.services.unit_of_work import UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.store import bookings, dialogues, erasure, inbox, outbox
from bot.store.inbox import InboxItem
from bot.wording.formatter import Formatter


class AlreadyHandled(Exception):
    """Another process got there first."""


@dataclass(frozen=True)
class Situation:
    """What helps to understand a message. Nothing is decided on it: it may be out of date."""

    dialogue: DialogueState
    upcoming: list[Booking]
    fmt: Formatter


@dataclass
class Turn:
    runtime: VenueRuntime
    item: InboxItem
    model_calls: int = 0
    settled: bool = False  # its effects and its reply are committed
    forgotten: bool = False  # after an erasure, nothing of this thread may be remembered

    @property
    def message(self) -> Message:
        return self.item.message

    @property
    def house(self) -> Config:
        return self.runtime.house

    @property
    def memory_key(self) -> str:
        """The memory that this message belongs to: one a person in each DM, channel or thread."""
        origin = self.message.origin
        place = repr((origin.platform, origin.channel, origin.thread, origin.user))
        return hashlib.sha256(place.encode()).hexdigest()[:32]

    def saying(self, text: str) -> "Turn":
        """This same turn, as if those were its words."""
        self.item = replace(self.item, message=self.message.model_copy(update={"text": text}))
        return self

    async def situation(self) -> Situation:
        async with self.runtime.reading(self.message) as uow:
            dialogue = await dialogues.get(uow.session, uow.guest)
            upcoming = await bookings.upcoming(uow.session, uow.guest, uow.now)
            return Situation(dialogue, upcoming, uow.fmt)

    async def settle(self, work: Callable[[UnitOfWork], Awaitable[Reply]]) -> Reply:
        """End the turn: `work`, its reply and the mark that it is handled are one transaction."""
        message = self.message
        async with self.runtime.transaction(message, self.item.seq) as uow:
            if not await inbox.mark_handled(uow.session, self.item):
                raise AlreadyHandled
            reply = await work(uow)
            # What staff remember may name a guest who was erased while this turn was under way.
            stale = message.staff and self.item.seq <= await erasure.latest(uow.session)
            if not (forgotten := uow.forgotten or stale):
                await dialogues.touch_thread(uow.session, self.memory_key, message, uow.now)
            item = OutboxItem(
                key=new_token(),
                to=message.origin,
                reply=reply,
                answers=message.id,
                model_calls=self.model_calls,
            )
            await uow.enqueue(item, uow.guest, outbox.ERASURE if uow.forgotten else "")
        self.settled, self.forgotten = True, forgotten
        return reply

    async def answer(self, reply: Reply) -> Reply:
        """Settle the turn with a reply and no other effect."""

        async def nothing_else(uow: UnitOfWork) -> Reply:
            return reply

        return await self.settle(nothing_else)

    async def respond(self, intents: Sequence[Intent], asides: Sequence[Reply] = ()) -> Reply:
        return await self.settle(lambda uow: responding.respond(uow, intents, asides))
