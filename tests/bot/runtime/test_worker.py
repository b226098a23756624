import asyncio
import logging
import os

import pytest

from bot.messages import Reply
from bot.runtime import worker
from bot.store import inbox, settings
from bot.wording import intake_text
from tests.support.fakes.loopback import until
from tests.support.fakes.stand_in import FRIDAY, StandIn, message, rows
from tests.support.processes import FORKS
from tests.support.restaurant import Restaurant, told, venue


async def test_a_message_that_always_fails_is_set_aside_and_changes_nothing(any_db, bistro, caplog):
    async def half_done(uow):
        await settings.put(uow.session, "half", "done")
        raise ValueError(uow.message.text)

    bistro.app.agent.converse = lambda turn: turn.settle(half_done)
    with caplog.at_level(logging.DEBUG, "bot"):
        assert (await bistro.say("call 07700 900123")).text == intake_text.SET_ASIDE.text
    assert not await rows(bistro, "SELECT * FROM settings WHERE name = 'half'")
    assert "ValueError" in caplog.text and "900123" not in caplog.text
    assert "Confirm" in (await bistro.say(FRIDAY)).buttons


@pytest.mark.parametrize("seconds", [0, 3600], ids=["returns", "hangs"])
async def test_a_turn_that_never_answers_is_set_aside(open_restaurant, monkeypatch, seconds):
    monkeypatch.setattr(worker, "SPARE_SECONDS", 0)
    bistro = await open_restaurant(venue(agent={"timeout_seconds": 0.01}))
    bistro.app.agent.converse = lambda turn: asyncio.sleep(seconds)
    assert (await bistro.say("hello")).text == intake_text.SET_ASIDE.text


async def test_a_failure_after_the_commit_undoes_and_repeats_nothing(any_db, bistro):
    async def broken(*arguments):
        raise OSError

    await bistro.book(FRIDAY)
    bistro.app.agent.memory.aput = broken
    assert "3 people" in (await bistro.say("one more is coming")).text
    said = await bistro.say("yes")
    assert [notice.user for notice in said.notices] == ["staff"]
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 3)]


async def test_a_full_disk_gives_an_honest_answer_and_uses_up_no_attempts(bistro):
    database, handle = bistro.app.runtime.database, bistro.app.worker.handle
    await bistro.say(FRIDAY)

    async def fill_up(turn):
        await database.write("PRAGMA max_page_count = 1")
        await turn.answer(Reply(text="x" * 10**6))

    bistro.app.worker.handle = fill_up
    assert (await bistro.press("Confirm")).text == intake_text.DELAYED.text
    for minute in range(1, 6):
        assert not (await bistro.send(now=f"2027-03-09T12:0{minute}")).notices
    assert (
        await bistro.say("hello " * 600 + "😀" * 400, "ben")
    ).text == intake_text.CANT_STORE.text
    assert not (await bistro.app.health()).healthy and not await bistro.sheet()

    bistro.app.worker.handle = handle
    await database.write("PRAGMA max_page_count = 1000000")
    assert "booked" in told(await bistro.send(now="2027-03-09T12:06"), "ana")[0]


def serve_until_killed(db, folder):
    async def main():
        async with Restaurant(venue(), db, folder) as bistro:

            async def converse(turn):
                if turn.message.text == "poison":
                    await asyncio.sleep(0.05)
                    os._exit(9)
                await asyncio.sleep(0.2)
                await turn.answer(Reply(text="answered"))

            bistro.app.agent.converse = converse
            await bistro.app.attach(slack := StandIn())
            slack.fault = lambda item: asyncio.CancelledError()  # left for the test to read
            await bistro.app.sweep()
            await bistro.app.idle()

    asyncio.run(main())


async def test_a_message_that_kills_the_process_is_set_aside_and_its_neighbour_is_not(
    bistro, db, tmp_path
):
    runtime = bistro.app.runtime
    arrivals = [(message("poison"), ""), (message("innocent", "ben"), "")]
    await inbox.store(runtime.database, arrivals, runtime.clock.now())
    deaths = 0
    for _ in range(10):
        (process := FORKS.Process(target=serve_until_killed, args=(db, tmp_path))).start()
        process.join()
        if not process.exitcode:
            break
        deaths += 1
    await bistro.app.attach(slack := StandIn())
    await bistro.send()
    assert deaths == worker.MAX_ATTEMPTS
    assert (slack.texts("ana"), slack.texts("ben")) == ([intake_text.SET_ASIDE.text], ["answered"])


async def test_an_orderly_stop_uses_up_no_attempts(any_db, bistro):
    for _ in range(worker.MAX_ATTEMPTS + 1):
        begun = asyncio.Event()

        async def hang(turn, begun=begun):
            begun.set()
            await asyncio.Future()

        bistro.app.worker.handle = hang
        await bistro.app.receive(message(FRIDAY, platform="terminal", id="same"))
        await begun.wait()
        await bistro.restart()
    assert "2 people" in told(await bistro.send(), "ana")[0]


async def test_a_rush_is_stored_once_and_handled_in_each_guests_order(any_db, bistro, slack):
    bistro.app.agent.converse = lambda turn: turn.answer(Reply(text=turn.message.text))
    rush = [message(str(n), f"guest{guest}") for n in range(3) for guest in range(20)]
    await asyncio.gather(*map(bistro.app.receive, rush + rush))
    await bistro.app.idle()
    assert all(slack.texts(f"guest{guest}") == ["0", "1", "2"] for guest in range(20))


async def test_slow_turns_hold_up_nobody_else(bistro, slack):
    bistro.app.agent.converse = lambda turn: asyncio.Future()
    for guest in range(20):
        await bistro.app.receive(message("hmm", f"slow{guest}"))
    await bistro.app.receive(message("/host status", "slow0", staff=True))
    await bistro.app.receive(message(FRIDAY))
    await until(lambda: len(slack.sent) == 2)
    assert "2 people" in slack.texts()[0] and "Queue" in slack.texts("slow0")[0]
