"""One transaction on the book: who asked for it, the room as it stands, and what it sends."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property

from bot.config import Config
from bot.domain.booking import Action, Booking, Event, Status
from bot.domain.floor import Fit, FitQuery, Floor, Obstacle, Sitting
from bot.domain.hours import DAWN, DAY, seatings
from bot.domain.ids import new_token
from bot.domain.table_request import Hold, TableRequest, WaitlistEntry
from bot.messages import Address, Message, OutboxItem, Reply
from bot.store import bookings, feed_shares, outbox, room
from bot.store.database import Session
from bot.wording import feed
from bot.wording.formatter import Formatter

LONGEST_MEAL = timedelta(hours=13)  # the longest turn, and an hour for a clock change
FEED_SHARE, FEED_SPAN = 20, timedelta(minutes=10)  # the notices that one guest may cause
NOTICE_CHARS = 500  # a longer one counts as several
SYSTEM = Message(id="", origin=Address(platform=""), name="Maitred", text="")


@dataclass
class UnitOfWork:
    session: Session
    house: Config
    now: datetime
    staff: Sequence[Address]  # where notices for staff go
    message: Message = SYSTEM  # what brought us here, and from whom
    seq: int = 0  # that message's place in the inbox
    freed: set[date] = field(default_factory=set)  # days to offer to the waitlist on leaving
    enlisted: list[WaitlistEntry] = field(
        default_factory=list
    )  # places to find a table for on leaving
    queues_to_wake: set[str] = field(default_factory=set)  # outbox queues to wake on leaving
    forgotten: bool = False  # the sender was erased here, so nothing more is kept of them

    @cached_property
    def fmt(self) -> Formatter:
        return Formatter(self.house, self.now)

    @cached_property
    def reply_fmt(self) -> Formatter:
        """For answering the sender, where others may be listening."""
        aired = f"{self.message.name} {self.message.text}"
        return Formatter(self.house, self.now, aired) if self.public else self.fmt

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

    async def fit(self, query: FitQuery, without: Collection[str] = ()) -> Fit | Obstacle:
        floor = await self.floor(query.day, without)
        return await asyncio.to_thread(floor.fit, query)

    async def release(self, hold: str) -> None:
        self.let_go(await room.release(self.session, hold))

    async def release_summary_hold(self) -> None:
        """The sender's. It goes by their id, so that each guest has one at most."""
        await self.release(self.guest)

    def let_go(self, holds: Iterable[Hold]) -> None:
        """A table that was held only because nobody waiting could use it is no news to them."""
        self.freed.update(hold.day for hold in holds if hold.wanted)

    async def record(self, code: str, action: Action, detail: str = "") -> None:
        event = Event(code, self.now, self.guest or "system", self.message.name, action, detail)
        await bookings.record(self.session, [event])

    async def enqueue(
        self, item: OutboxItem, about: str = "", topic: str = "", codes: Sequence[str] = ()
    ) -> None:
        await outbox.enqueue(self.session, item, self.now, about, topic, codes)
        self.queues_to_wake.add(outbox.queue_of(item.to))

    async def tell(self, guest: str, reply: Reply, topic: str = "") -> None:
        """DM a guest, if they have a chat account."""
        if guest:
            await self.enqueue(
                OutboxItem(key=new_token(), to=Address.dm(guest), reply=reply), guest, topic
            )

    async def tell_staff(
        self, reply: Reply, about: str = "", naming: Iterable[Booking] = ()
    ) -> None:
        """If the guest `about`, or the guest of a booking that it names, is erased, so is this."""
        codes = [booking.code for booking in naming]
        for address in self.staff:
            await self.enqueue(
                OutboxItem(key=new_token(), to=address, reply=reply), about, codes=codes
            )

    async def report(self, reply: Reply, meal: Booking | TableRequest) -> None:
        """A line of the staff feed, unless one guest is flooding it."""
        if meal.guest != self.guest or await self.is_within_share(reply):
            await self.tell_staff(reply, meal.guest, [meal] if isinstance(meal, Booking) else [])
        elif await feed_shares.mute(self.session, self.guest, self.now + FEED_SPAN):
            await self.tell_staff(feed.muted(self.message.name, FEED_SPAN), self.guest)

    async def is_within_share(self, notice: Reply) -> bool:
        """Counts a notice to staff against the sender."""
        if self.message.staff or not (self.staff and self.guest):
            return True
        amount, stale = 1 + len(notice.text) // NOTICE_CHARS, self.now - FEED_SPAN
        return await feed_shares.use(self.session, self.guest, amount, self.now, stale) < FEED_SHARE


def sitting_of(taken: Booking | Hold) -> Sitting:
    booking = taken if isinstance(taken, Booking) else None
    return Sitting(
        key=taken.code if isinstance(taken, Booking) else taken.id,
        starts=taken.starts,
        ends=booking.leaves if booking else taken.ends,
        party=taken.party,
        tables=taken.tables,
        area=taken.area,
        fixed=booking is not None and (booking.pinned or booking.status is Status.SEATED),
        seated=booking is not None and booking.is_at_table,
        replaces=taken.replaces if isinstance(taken, Hold) else "",
    )
