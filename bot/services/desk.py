"""The host's desk: one sitting at the book, inside one transaction."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property

from bot.chat import Address, Message, Parcel, Reply
from bot.config import Config
from bot.domain.booking import Booking, Event, Status
from bot.domain.floor import Ask, Fit, Floor, Obstacle, Sitting
from bot.domain.hours import DAWN, DAY, seatings
from bot.domain.talk import new_token
from bot.domain.wish import Hold
from bot.store import bookings, outbox, room
from bot.store.database import Session
from bot.wording.voice import Voice

LONGEST_MEAL = timedelta(hours=13)  # the longest turn, and an hour for a clock change
SYSTEM = Message(id="", origin=Address(platform=""), name="Maitred", text="")


@dataclass
class Desk:
    session: Session
    house: Config
    now: datetime
    staff: Sequence[Address]  # where notices for staff go
    message: Message = SYSTEM  # what brought us here, and from whom
    seq: int = 0  # that message's place in the inbox
    freed: set[date] = field(default_factory=set)  # days to offer to the waitlist on leaving
    posted: set[str] = field(default_factory=set)  # outbox lanes to wake on leaving
    forgotten: bool = False  # the sender was erased here, so nothing more is kept of them

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.house, self.now)

    @property
    def guest(self) -> str:
        return self.message.origin.guest

    @property
    def public(self) -> bool:
        return bool(self.message.origin.channel)

    async def floor(self, day: date, without: Collection[str] = ()) -> Floor:
        """The room as it stands, less the bookings and holds with the given keys."""
        opens = datetime.combine(day, time.min, self.house.venue.timezone)
        latest = max([opens + DAY, *(s.starts for s in seatings(self.house, day))])
        closes = max(latest, datetime.combine(day + DAY, DAWN, opens.tzinfo)) + LONGEST_MEAL
        gap = timedelta(minutes=self.house.rules.gap_minutes)
        taken: list[Booking | Hold] = [
            *await bookings.at_table(self.session, opens - gap, closes + gap),
            *await room.holds(self.session, opens - gap, closes + gap, self.now),
        ]
        # A party at the edge has neighbours that weren't loaded, so it can't safely be moved.
        sittings = [
            s if opens <= s.starts and s.ends <= closes else replace(s, fixed=True)
            for s in map(sitting_of, taken)
            if s.key not in without
        ]
        closures = await room.closures(self.session, day - DAY, day + DAY)
        return Floor(self.house, self.now, sittings, closures)

    async def fit(self, ask: Ask, without: Collection[str] = ()) -> Fit | Obstacle:
        floor = await self.floor(ask.day, without)
        return await asyncio.to_thread(floor.fit, ask)

    async def release(self, hold: str) -> None:
        self.freed.update(held.day for held in await room.release(self.session, hold))

    async def record(self, code: str, action: str, detail: str = "") -> None:
        event = Event(code, self.now, self.guest or "system", self.message.name, action, detail)
        await bookings.record(self.session, [event])

    async def post(self, parcel: Parcel, about: str = "", topic: str = "") -> None:
        await outbox.post(self.session, parcel, self.now, about, topic)
        self.posted.add(outbox.lane_of(parcel.to))

    async def tell(self, guest: str, reply: Reply, topic: str = "") -> None:
        """DM a guest, if they have a chat account."""
        if guest:
            await self.post(
                Parcel(key=new_token(), to=Address.dm(guest), reply=reply), guest, topic
            )

    async def tell_staff(self, reply: Reply, about: str = "") -> None:
        for address in self.staff:
            await self.post(Parcel(key=new_token(), to=address, reply=reply), about)


def sitting_of(taken: Booking | Hold) -> Sitting:
    booking = taken if isinstance(taken, Booking) else None
    seated = booking is not None and booking.status is Status.SEATED
    return Sitting(
        key=taken.code if isinstance(taken, Booking) else taken.id,
        starts=taken.starts,
        ends=taken.ends,
        party=taken.party,
        tables=taken.tables,
        area=taken.area,
        fixed=seated or (booking is not None and booking.pinned),
        seated=seated,
        replaces=taken.replaces if isinstance(taken, Hold) else "",
    )
