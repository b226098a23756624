"""One stored message being handled. Its effects and its reply are written together, once."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from bot.chat import Message, Parcel, Reply
from bot.domain.booking import Booking
from bot.domain.talk import Talk, new_token
from bot.requests import Request
from bot.services.desk import Desk
from bot.services.guests import dialogue
from bot.services.office import Office
from bot.store import bookings, erasure, inbox, outbox, talks
from bot.store.inbox import Letter
from bot.wording.voice import Voice


class AlreadyHandled(Exception):
    """Another process got there first."""


@dataclass(frozen=True)
class Situation:
    """What helps to understand a message. Nothing is decided on it: it may be out of date."""

    talk: Talk
    upcoming: list[Booking]
    voice: Voice


@dataclass
class Turn:
    office: Office
    letter: Letter
    model_calls: int = 0
    settled: bool = False  # its effects and its reply are committed
    forgotten: bool = False  # after an erasure, nothing of this thread may be remembered

    @property
    def message(self) -> Message:
        return self.letter.message

    @property
    def thread(self) -> str:
        """The memory that this message belongs to: one a person in each DM, channel or thread."""
        origin = self.message.origin
        place = repr((origin.platform, origin.channel, origin.thread, origin.user))
        return hashlib.sha256(place.encode()).hexdigest()[:32]

    def saying(self, text: str) -> "Turn":
        """This same turn, as if those were its words."""
        self.letter = replace(self.letter, message=self.message.model_copy(update={"text": text}))
        return self

    async def situation(self) -> Situation:
        async with self.office.reading(self.message) as desk:
            talk = await talks.get(desk.session, desk.guest)
            upcoming = await bookings.upcoming(desk.session, desk.guest, desk.now)
            return Situation(talk, upcoming, desk.voice)

    async def settle(self, work: Callable[[Desk], Awaitable[Reply]]) -> Reply:
        message = self.message
        async with self.office.desk(message, self.letter.seq) as desk:
            if not await inbox.mark_handled(desk.session, self.letter):
                raise AlreadyHandled
            reply = await work(desk)
            # What staff remember may name a guest who was erased while this turn was under way.
            stale = message.staff and self.letter.seq <= await erasure.latest(desk.session)
            if not (forgotten := desk.forgotten or stale):
                await talks.touch_thread(desk.session, self.thread, message, desk.now)
            parcel = Parcel(
                key=new_token(),
                to=message.origin,
                reply=reply,
                answers=message.id,
                model_calls=self.model_calls,
            )
            await desk.post(parcel, desk.guest, outbox.ERASURE if desk.forgotten else "")
        self.settled, self.forgotten = True, forgotten
        return reply

    async def answer(self, reply: Reply) -> Reply:
        async def nothing_else(desk: Desk) -> Reply:
            return reply

        return await self.settle(nothing_else)

    async def converse(self, requests: Sequence[Request], asides: Sequence[Reply] = ()) -> Reply:
        return await self.settle(lambda desk: dialogue.respond(desk, requests, asides))
