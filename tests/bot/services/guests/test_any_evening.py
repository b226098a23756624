"""Whatever guests do, in whatever order, the book stays sound."""

import asyncio
import tempfile
from collections import Counter
from datetime import date, datetime, timedelta
from itertools import combinations
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bot.domain.booking import Status
from bot.services.unit_of_work import sitting_of
from bot.store import bookings, room
from tests.support.restaurant import Restaurant, venue

CAP, GAP, FRIDAY = 8, timedelta(minutes=15), date(2027, 3, 12)
HOUSE = venue(
    rules={"gap_minutes": 15},
    shifts=[
        {
            "name": "Dinner",
            "days": ["fri"],
            "first_seating": "18:00",
            "last_seating": "21:00",
            "turn_minutes": 90,
            "turn_by_party": {2: 60},
            "max_covers_per_slot": CAP,
        }
    ],
    tables=[{"name": "A", "seats": 2}, {"name": "B", "seats": 4}, {"name": "C", "seats": 2}],
    joins=[{"tables": ["A", "B"]}],
)
GUESTS, PARTIES = "abcdef", [2, 2, 2, 3, 4, 6]
TIMES = ["6pm", "6:30pm", "7pm", "7:30pm", "8pm", "8:30pm", "9pm"]
guests, times, parties = map(st.sampled_from, [GUESTS, TIMES, PARTIES])


class Evening(RuleBasedStateMachine):
    def __init__(self, seen):
        super().__init__()
        self.seen, self.promised = seen, {}
        self.folder, self.loop = tempfile.TemporaryDirectory(), asyncio.new_event_loop()
        self.run = self.loop.run_until_complete
        path = Path(self.folder.name)
        self.bistro = Restaurant(HOUSE, str(path / "db"), path, now="2027-03-12T13:00")
        self.run(self.bistro.__aenter__())

    def teardown(self):
        for booking in self.run(self.bistro.bookings()):
            self.seen.update(event.action for event in self.run(self.history(booking.code)))
            self.seen.update([booking.source, f"{len(booking.tables)} tables"])
        self.run(self.bistro.__aexit__())
        self.loop.close()
        self.folder.cleanup()

    async def history(self, code):
        async with self.bistro.app.runtime.reading() as uow:
            return await bookings.history(uow.session, code)

    def carry_on(self, guest, said, decide):
        if "Join the waitlist" in said.buttons:
            self.run(self.bistro.press("Join the waitlist", guest))
        elif decide and "Confirm" in said.buttons:
            self.confirm(guest)

    def pick(self, n):
        live = [b for b in self.run(self.bistro.bookings()) if b.status is Status.CONFIRMED]
        return live[n % len(live)] if live else None

    @initialize(seed=st.integers(0, 999))
    def a_busy_book(self, seed):
        random = Random(seed)
        for guest in GUESTS * 2:
            self.book_or_hold(guest, random.choice(TIMES), random.choice(PARTIES), decide=True)

    @rule(guest=guests, at=times, party=parties, decide=st.sampled_from([True, True, False]))
    def book_or_hold(self, guest, at, party, decide):
        said = self.run(self.bistro.say(f"/book day:{FRIDAY} time:{at} party:{party}", guest))
        self.carry_on(guest, said, decide)

    @rule(n=st.integers(0, 9), at=times, party=parties, decide=st.booleans())
    def change(self, n, at, party, decide):
        if booking := self.pick(n):
            guest = booking.name.lower()
            self.run(self.bistro.say(f"/change {booking.code}", guest))
            said = self.run(self.bistro.say(f"make it {party} people at {at}", guest))
            self.carry_on(guest, said, decide)

    @rule(n=st.integers(0, 9))
    def cancel(self, n):
        if booking := self.pick(n):
            self.run(self.bistro.say(f"/cancel {booking.code}", booking.name.lower()))
            for notice in self.confirm(booking.name.lower()).notices:
                if "Confirm" in notice.buttons and n % 3:
                    self.confirm(notice.user)

    @rule(guest=guests)
    def press_confirm(self, guest):
        self.confirm(guest)

    def confirm(self, guest):
        """Only this may alter a promise, and only the guest's own that the reply names."""
        said = self.run(self.bistro.press("Confirm", guest))
        for booking in self.run(self.bistro.bookings()):
            if booking.name.lower() == guest and booking.code in said.text:
                self.promised[booking.code] = (booking.starts, booking.party, booking.status)
        return said

    @rule(guest=guests)
    def decline_offer(self, guest):
        self.run(self.bistro.press("No thanks", guest))

    @rule(minutes=st.sampled_from([1, 6, 45, 125]))
    def time_passes(self, minutes):
        now = datetime.fromisoformat(self.bistro.now) + timedelta(minutes=minutes)
        self.run(self.bistro.send(now=min(now, datetime(2027, 3, 12, 19, 10)).isoformat()))

    @invariant()
    def no_booking_is_lost_or_moved_in_time(self):
        book = self.run(self.bistro.bookings())
        assert {b.code: (b.starts, b.party, b.status) for b in book} == self.promised

    @invariant()
    def no_table_is_shared_and_no_cap_is_broken(self):
        sittings = self.run(self.sittings())
        for a, b in combinations(sittings, 2):
            same_party = (
                a.key == b.replaces or b.key == a.replaces or a.replaces == b.replaces != ""
            )
            if set(a.tables) & set(b.tables) and not same_party:
                assert a.ends + GAP <= b.starts or b.ends + GAP <= a.starts
        covers = Counter()
        for sitting in sittings:
            assert sum(HOUSE.table(name).seats for name in sitting.tables) >= sitting.party
            covers[sitting.starts] += 0 if sitting.replaces else sitting.party
        assert max(covers.values(), default=0) <= CAP

    async def sittings(self):
        async with self.bistro.app.runtime.reading() as uow:
            span = uow.now - timedelta(days=1), uow.now + timedelta(days=1)
            booked = await bookings.at_table(uow.session, *span)
            return list(map(sitting_of, booked + await room.holds(uow.session, *span, uow.now)))


def test_the_book_stays_sound():
    seen = Counter()
    quick = settings(max_examples=15, stateful_step_count=30)
    run_state_machine_as_test(lambda: Evening(seen), settings=quick)
    assert {"booked", "changed", "cancelled", "re-seated", "waitlist", "2 tables"} <= seen.keys()
