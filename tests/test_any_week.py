"""Guests, staff, the clock and the config, in any order. What was promised is checked each step."""

import asyncio
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from datetime import UTC, timedelta
from itertools import combinations, count
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bot.domain.booking import Status
from bot.domain.hours import local, service_day
from bot.store import bookings, table_requests
from bot.wording.intake_text import SET_ASIDE
from tests.conftest import POSTGRES
from tests.support.postgres import own_schema
from tests.support.restaurant import Restaurant, told, venue

# Saturday evenings before an ordinary night, and before each clock change.
EVENINGS = ["2027-03-13T21:30", "2027-03-27T21:30", "2027-10-30T21:30"]
NIGHTS = {
    "name": "Night",
    "days": ["sat", "sun"],
    "first_seating": "22:00",
    "last_seating": "02:30",
}
TIMES = ["22:00", "23:00", "23:30", "00:00", "00:30", "01:30", "02:30"]
GUESTS, PARTIES = "abcdef", [2, 2, 3, 4, 4, 6, 8]

SECRET = "hushhush"  # in every staff note
guests, times, parties = map(st.sampled_from, [GUESTS, TIMES, PARTIES])
picks = st.integers(0, 11)


def house(names="ABC", extra=False, zone="Europe/London"):
    tables = [{"name": name, "seats": seats} for name, seats in zip(names, [2, 4, 6], strict=True)]
    return venue(
        venue={"timezone": zone},
        shifts=[NIGHTS],
        tables=[*tables, {"name": "Extra", "seats": 4}] if extra else tables,
        joins=[{"tables": list(names[1:])}],
    )


class Week(RuleBasedStateMachine):
    def __init__(self, seen, engine):
        super().__init__()
        self.seen, self.numbers, self.stack = seen, count(), ExitStack()
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.run = self.stack.enter_context(asyncio.Runner()).run
        self.db = str(self.folder / "db")
        if engine == "postgres":
            self.db = self.stack.enter_context(own_schema(POSTGRES))
        self.needs = defaultdict(set)  # by code: the guest's notes that it has ever had
        self.waiting = {}  # by id
        self.heard = defaultdict(list)  # by guest, since the last check
        self.clashes = set()  # those that staff were told of
        self.bistro = None

    def teardown(self):
        if self.bistro:
            for booking in self.book():
                self.seen.update(e.action for e in self.read(bookings.history, booking.code))
                self.seen.update([booking.source])
            self.run(self.bistro.__aexit__())
        self.stack.close()

    def read(self, query, *arguments):
        async def reading():
            async with self.bistro.app.runtime.reading() as uow:
                return await query(uow.session, *arguments)

        return self.run(reading())

    def book(self):
        return self.run(self.bistro.bookings())

    def pick(self, n, *statuses):
        found = [b for b in self.book() if b.status in (statuses or [Status.CONFIRMED])]
        found.sort(key=lambda b: (b.starts, b.guest, b.party, b.tables))  # codes are random
        return found[n % len(found)] if found else None

    def hear(self, said, user=""):
        assert said.text != SET_ASIDE.text
        self.heard[user].append(said.text)
        for notice in said.notices:
            self.heard[notice.user].append(notice.text)
        return said

    def say(self, text, guest):
        return self.hear(self.run(self.bistro.say(text, guest)), guest)

    def press(self, label, guest):
        return self.hear(self.run(self.bistro.press(label, guest, staff=guest == "boss")), guest)

    def host(self, line):
        return self.hear(self.run(self.bistro.host(line)), "boss")

    def go_ahead(self, said, guest):
        for label in {"Confirm", "Join the waitlist"} & set(said.buttons):
            self.press(label, guest)

    @property
    def now(self):
        return self.bistro.app.runtime.clock.now()

    @property
    def tonight(self):
        return service_day(self.bistro.house, self.now)

    @initialize(evening=st.sampled_from(EVENINGS), seed=st.integers(0, 999))
    def a_busy_book(self, evening, seed):
        self.bistro = self.run(Restaurant(house(), self.db, self.folder, evening).__aenter__())
        self.run(self.bistro.send())
        random = Random(seed)
        for guest in GUESTS * 2:
            self.guest_books(guest, random.choice(TIMES), random.choice(PARTIES), False)

    @rule(guest=guests, at=times, party=parties, tomorrow=st.booleans())
    def guest_books(self, guest, at, party, tomorrow):
        day, need = self.tonight + timedelta(days=tomorrow), f"need{next(self.numbers)}x"
        self.go_ahead(
            self.say(f"/book day:{day} time:{at} party:{party} notes:{need}", guest), guest
        )
        stored = [*self.book(), *self.read(table_requests.of, f"terminal:{guest}")]
        if any(
            word in self.heard[guest][-1] for word in ("You're booked", "You're on", "I've asked")
        ):
            assert any(need in meal.notes for meal in stored)

    @rule(n=picks, change=st.one_of(times.map("time:{}".format), parties.map("party:{}".format)))
    def guest_changes(self, n, change):
        if (booking := self.pick(n)) and (guest := booking.guest.partition(":")[2]):
            self.say(f"/change {booking.code}", guest)
            self.go_ahead(
                self.say(f"/amend {change} notes:need{next(self.numbers)}x", guest), guest
            )

    @rule(n=picks)
    def guest_cancels(self, n):
        if (booking := self.pick(n)) and (guest := booking.guest.partition(":")[2]):
            self.go_ahead(self.say(f"/cancel {booking.code}", guest), guest)

    @rule(n=picks, take=st.sampled_from([True, True, False]))
    def guest_answers_an_offer(self, n, take):
        if offers := [entry for entry in self.read(table_requests.waitlist) if entry.offered]:
            entry = offers[n % len(offers)]
            self.say(f"/{'accept' if take else 'leave'} {entry.id}", entry.guest.partition(":")[2])

    @rule(guest=guests)
    def guest_looks(self, guest):
        self.say("/bookings", guest)

    @rule(n=picks, grant=st.booleans())
    def staff_answer_a_request(self, n, grant):
        if requests := self.read(table_requests.requests):
            self.host(f"{'approve' if grant else 'decline'} {requests[n % len(requests)].id}")

    @rule(
        n=picks,
        edit=st.one_of(
            times,
            parties.map("for {}".format),
            st.sampled_from(["3h", "1h", "guest_notes: high chair", "tables:B", "tables:Y", ""]),
        ),
    )
    def staff_edit(self, n, edit):
        if booking := self.pick(n, Status.CONFIRMED, Status.SEATED):
            self.host(f"edit {booking.code} {edit} notes: {SECRET}{next(self.numbers)}")

    @rule(party=parties, at=st.none() | times)
    def staff_take_a_party(self, party, at):
        when = f"add {self.tonight} {at}" if at else "walkin"
        self.host(f"{when} {party} Li {SECRET} reason: regulars")

    @rule(n=st.integers(0, 3), late=st.sampled_from([-20, 0, 40, 40]))
    def a_party_arrives(self, n, late):
        if booking := self.pick(n):
            due_in = (booking.starts - self.now) // timedelta(minutes=1)
            self.time_passes(max(due_in + late, 0))
            self.host(f"seat {booking.code}")

    @rule(n=picks, verb=st.sampled_from(["finish", "noshow", "cancel"]))
    def staff_mark(self, n, verb):
        if booking := self.pick(n, Status.SEATED if verb == "finish" else Status.CONFIRMED):
            self.host(f"{verb} {booking.code}")

    @rule(n=picks)
    def staff_undo(self, n):
        if booking := self.pick(n, *set(Status) - {Status.CONFIRMED}):
            self.host(f"undo {booking.code}")

    @rule(n=st.integers(0, 2), verb=st.sampled_from(["close", "open"]), call_off=st.booleans())
    def staff_close_a_table(self, n, verb, call_off):
        said = self.host(f"{verb} {self.bistro.house.tables[n].name} {self.tonight}")
        if call_off and "Cancel and tell them" in said.buttons:
            self.press("Cancel and tell them", "boss")

    @rule(minutes=st.sampled_from([6, 25, 45, 45, 100, 150, 20 * 60]))
    def time_passes(self, minutes):
        was = local(self.bistro.house, self.now)
        now = local(self.bistro.house, self.now + timedelta(minutes=minutes))
        self.seen["midnight"] += now.date() != was.date()
        self.seen["clocks forward"] += now.utcoffset() > was.utcoffset()
        self.seen["clocks back"] += now.utcoffset() < was.utcoffset()
        self.hear(self.run(self.bistro.send(now=now.astimezone(UTC).isoformat())))

    @rule(
        names=st.sampled_from(["ABC", "XYZ", "ABZ", "BCD"]),
        extra=st.booleans(),
        zone=st.sampled_from(["Europe/London", "Europe/London", "Europe/Paris"]),
    )
    def owner_edits_the_config(self, names, extra, zone):
        in_use = any(b.status is Status.SEATED and "Extra" in b.tables for b in self.book())
        self.bistro.now = self.now.isoformat()
        said = self.hear(self.run(self.bistro.reopen_as(house(names, extra or in_use, zone))))
        self.seen["renamed"] += "I take it" in str(told(said, "staff"))

    @invariant()
    def everything_holds(self):
        book = self.book()
        self.no_two_parties_are_on_a_table(book)
        self.no_guests_note_is_lost(book)
        self.no_wait_ends_in_silence()
        assert not any(SECRET in text for guest in GUESTS for text in self.heard[guest])
        self.heard.clear()

    def no_two_parties_are_on_a_table(self, book):
        seated = [b for b in book if b.status is Status.SEATED]
        tables = [table for booking in seated for table in booking.tables]
        assert len(tables) == len(set(tables)) and all(map(self.bistro.house.table, tables))
        expected = [b for b in book if b.status is Status.CONFIRMED and b.ends > self.now]
        to_staff = "\n".join([*self.heard["boss"], *self.heard["staff"]])
        named = [line for line in to_staff.splitlines() if line.startswith("Clash")]
        self.clashes |= {b.code for b in expected if b.code in str(named)}
        self.seen["clash"] += bool(named)
        overlapping = set()
        for one, other in combinations([*seated, *expected], 2):
            if set(one.tables) & set(other.tables) and all(
                map(self.bistro.house.table, one.tables)
            ):
                apart = one.leaves <= other.starts or other.leaves <= one.starts
                overlapping |= set() if apart else {other.code}
        assert overlapping <= self.clashes
        self.clashes = overlapping

    def no_guests_note_is_lost(self, book):
        for booking in book:
            notes = set(booking.notes.split("; ")) - {""}
            assert notes >= self.needs[booking.code]
            self.needs[booking.code] = notes

    def no_wait_ends_in_silence(self):
        waiting = {
            w.id: w
            for w in (*self.read(table_requests.waitlist), *self.read(table_requests.requests))
        }
        endings = (
            *("off the waitlist", "You're booked", "Your booking is now", "You're on the waitlist"),
            *("withdrawn your request", "can't take your request", "didn't answer your request"),
        )
        for id in self.waiting.keys() - waiting.keys():
            request = self.waiting[id]
            heard = str(self.heard[request.guest.partition(":")[2]]).replace("\\'", "'")
            assert any(ending in heard for ending in endings), (request, heard)
            self.seen[f"{type(request).__name__} ended"] += 1
        self.waiting = waiting


@pytest.mark.usefixtures("any_db")
def test_every_promise_is_kept(engine):
    seen = Counter()
    quick = settings(max_examples=25, stateful_step_count=50, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Week(seen, engine), settings=quick)
    assert {
        "re-seated",
        "restored",
        "seated",
        "waitlist",
        "WaitlistEntry ended",
        "StaffRequest ended",
    } <= set(+seen)
    assert {"midnight", "clocks forward", "clocks back", "renamed", "clash"} <= set(+seen)
