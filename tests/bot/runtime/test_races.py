import asyncio
from contextlib import asynccontextmanager, nullcontext, suppress
from datetime import datetime, timedelta
from threading import BrokenBarrierError

import pytest

from bot.messages import Reply
from bot.services.unit_of_work import UnitOfWork
from tests.support.fakes.stand_in import FRIDAY, StandIn, message
from tests.support.processes import FORKS
from tests.support.restaurant import Restaurant, told, venue

GUESTS = [f"guest{number}" for number in range(50)]
LAST_TABLE = "/book day:friday time:7pm party:6"


async def everyone_has_a_summary(bistro):
    """One after another, as each one's hold on the table runs out."""
    now = datetime.fromisoformat(bistro.now)
    for guest in GUESTS:
        now += timedelta(minutes=6)
        assert "Confirm" in (await bistro.say(LAST_TABLE, guest, now=now.isoformat())).buttons
    await bistro.send(now=(now + timedelta(minutes=6)).isoformat())


def take_out_the_lock(database, but_for=None):
    """Each statement still commits, but nothing keeps a check and its write together."""

    class Unlocked:
        run = staticmethod(database.write)

        async def run_many(self, sql, rows):
            for row in rows:
                await database.write(sql, *row)

    @asynccontextmanager
    async def transaction():
        async with but_for or nullcontext():
            yield Unlocked()

    database.transaction = transaction


async def race(bistro, guests):
    said = await asyncio.gather(*(bistro.press("Confirm", guest) for guest in guests))
    texts = [text for one in said for text in (one.text, *(n.text for n in one.notices))]
    return sum("You're booked" in text for text in texts)


async def test_of_fifty_guests_exactly_one_gets_the_last_table(any_db, bistro):
    await everyone_has_a_summary(bistro)
    assert await race(bistro, GUESTS) == len(await bistro.sheet()) == 1


async def test_without_the_lock_the_table_is_sold_twice(any_db, bistro, monkeypatch):
    await everyone_has_a_summary(bistro)
    take_out_the_lock(bistro.app.runtime.database)
    look, checked, overtaken = UnitOfWork.floor, [], asyncio.Event()

    async def look_and_wait(uow, *arguments):
        """The first to check writes only after a second has checked, which the lock forbids."""
        checked.append(found := await look(uow, *arguments))
        if len(checked) > 1:
            overtaken.set()
        await asyncio.wait_for(overtaken.wait(), 30)
        return found

    monkeypatch.setattr(UnitOfWork, "floor", look_and_wait)
    await race(bistro, GUESTS)
    assert len(await bistro.sheet()) > 1


def race_in_a_process(db, folder, now, guests, start, locked):
    async def main():
        async with Restaurant(venue(), db, folder, now) as bistro:
            await bistro.send()
            if not locked:  # its own turns stay in order; only the lock between processes goes
                take_out_the_lock(bistro.app.runtime.database, but_for=asyncio.Lock())
            look, met = UnitOfWork.floor, []

            async def look_and_wait(uow, *arguments):
                """The worst timing: between its check and its write, the others get their turn."""
                found = await look(uow, *arguments)
                if not met:
                    met.append(True)
                    with suppress(BrokenBarrierError):
                        await asyncio.to_thread(start.wait, 0.3 if locked else 30)
                return found

            UnitOfWork.floor = look_and_wait
            start.wait(60)
            await race(bistro, guests)

    asyncio.run(main())


@pytest.mark.parametrize("locked", [True, False])
async def test_only_the_lock_keeps_processes_from_selling_it_twice(
    any_db, bistro, tmp_path, locked
):
    await everyone_has_a_summary(bistro)
    start = FORKS.Barrier(2)
    shares = [(any_db, tmp_path, bistro.now, GUESTS[n::2], start, locked) for n in range(2)]
    processes = [FORKS.Process(target=race_in_a_process, args=share) for share in shares]
    for process in processes:
        process.start()
    for process in processes:
        await asyncio.to_thread(process.join)
    assert [process.exitcode for process in processes] == [0, 0]
    assert len(await bistro.sheet()) == (1 if locked else 2)


async def test_terminals_on_one_book_keep_their_own_replies(any_db, open_restaurant):
    async def dialogue(terminal, party):
        for second in range(15):
            line = f"/book day:friday time:7pm party:{party}"
            said = await terminal.say(line, now=f"2027-03-09T12:00:{second:02}")
            assert f"{party} people" in said.text and not said.notices

    await asyncio.gather(dialogue(await open_restaurant(), 2), dialogue(await open_restaurant(), 3))


async def test_what_a_terminal_left_behind_is_taken_over_only_once_it_has_gone(
    any_db, bistro, tmp_path
):
    async with Restaurant(venue(), any_db, tmp_path) as second:
        second.app.worker.handle = lambda turn: asyncio.Future()
        await second.app.receive(message(FRIDAY, platform="terminal"))
        assert not (await bistro.send()).notices
    assert "2 people" in told(await bistro.send(now="2027-03-09T12:01"), "ana")[0]


async def test_a_reminder_is_sent_by_one_process(any_db, open_restaurant):
    one, two = await open_restaurant(), await open_restaurant()
    await one.book(FRIDAY)
    said = await asyncio.gather(*(r.send(now="2027-03-11T19:00") for r in (one, two)))
    assert len(told(said[0], "ana") + told(said[1], "ana")) == 1


async def test_processes_that_share_a_guest_keep_their_turns_in_order(postgres, tmp_path):
    slack = StandIn()
    async with (
        Restaurant(venue(), postgres, tmp_path) as one,
        Restaurant(venue(), postgres, tmp_path) as two,
    ):
        for app in one.app, two.app:
            app.agent.converse = lambda turn: turn.answer(Reply(text=turn.message.text))
            await app.attach(slack)
        for number in range(30):
            await (one, two)[number % 2].app.receive(message(str(number)))
        while len(slack.sent) < 30:
            await asyncio.gather(one.app.sweep(), two.app.sweep())
        await asyncio.gather(one.app.idle(), two.app.idle())
    assert slack.texts() == [str(number) for number in range(30)]
