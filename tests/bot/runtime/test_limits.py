from datetime import timedelta

import pytest

from bot.messages import MAX_MESSAGE_CHARS
from bot.wording import intake_text
from tests.support.fakes.stand_in import FRIDAY, StandIn, message, rows
from tests.support.restaurant import venue
from tests.support.soak import soak


@pytest.fixture
async def strict(open_restaurant):
    return await open_restaurant(venue(operating={"messages_per_minute": 3}))


async def refused(restaurant, *arguments, **line):
    return (await restaurant.say("/bookings", *arguments, **line)).text == intake_text.TOO_FAST.text


async def test_a_guest_gets_so_many_messages_a_minute_by_the_bots_clock(strict):
    assert [await refused(strict) for _ in range(5)] == [False] * 3 + [True] * 2
    assert not await refused(strict, "ben")
    assert await refused(strict, now="2027-03-09T12:00:59")
    assert not await refused(strict, now="2027-03-09T12:01:00")
    await strict.say("/bookings", "cleo", now="2027-03-09T12:05")
    assert list(strict.app.intake.throttle.senders) == ["terminal:cleo"]


async def test_repeats_neither_count_nor_are_refused(any_db, strict):
    assert not any([await refused(strict, id=id) for id in "aaaabbcabc"])


async def test_staff_are_never_held_back(strict):
    assert not any([await refused(strict, staff=True) for _ in range(6)])


async def test_a_flood_gets_one_refusal(strict):
    await strict.app.attach(StandIn())
    too_long = "x" * (MAX_MESSAGE_CHARS + 1)
    answers = [await strict.app.receive(message(too_long)) for _ in range(50)]
    assert list(filter(None, answers)) == [intake_text.TOO_LONG] * 3 + [intake_text.TOO_FAST]


async def test_what_is_too_big_is_refused_and_not_kept(any_db, bistro):
    assert (
        await bistro.app.receive(message("/host import", oversize=True, staff=True))
        == intake_text.TOO_BIG
    )
    assert (
        await bistro.app.receive(message("/book", options={"notes": "x" * 5000}))
        == intake_text.TOO_LONG
    )
    assert await bistro.app.receive(message("hello", user="u" * 5000)) == intake_text.ID_TOO_LONG
    assert not await rows(bistro, "SELECT * FROM inbox")


async def test_control_characters_break_nothing(any_db, bistro, slack):
    await bistro.say(f"{FRIDAY} notes:no\0nuts\x1b[2J", "a\0b", name="An\0a")
    await bistro.say("yes\0", "a\0b", name="An\0a")
    [booking] = await bistro.bookings()
    assert (booking.name, booking.notes) == ("An a", "no nuts [2J")
    await bistro.app.receive(message("hello").model_copy(update={"text": "hello \ud83d"}))
    await bistro.app.idle()
    assert slack.texts() not in ([], [intake_text.SET_ASIDE.text])


async def test_an_old_conversation_expires_and_its_booking_stays(any_db, bistro):
    await bistro.book("a table for 2 on 30 April at 7pm")
    await bistro.say("/person")
    await bistro.say("thanks", "ben", now="2027-04-01T12:00")
    await bistro.send(now="2027-04-09T12:00")
    for table in "talks", "threads", "checkpoints", "inbox":
        assert len(await rows(bistro, f"SELECT * FROM {table}")) == 1, table
    assert not await rows(bistro, "SELECT id FROM calls UNION SELECT lane FROM outbox")
    assert len(await bistro.sheet()) == 1


async def test_timed_jobs_take_no_lock_while_nothing_is_due(any_db, bistro, caplog):
    await bistro.book(FRIDAY)
    await bistro.say(FRIDAY, "ben")
    database = bistro.app.runtime.database
    database.transaction = database.write = database.write_unsynced = None
    await bistro.send(now="2027-03-09T12:04")
    assert not caplog.text
    await bistro.send(now="2027-03-09T12:06")  # Ben's hold is up
    assert "A timed job failed" in caplog.text


async def test_a_long_conversation_takes_little_disk(any_db, bistro, tmp_path):
    for turn in range(60):
        await bistro.say(f"{2 + turn % 3} on Friday at 7pm", now=f"2027-03-09T12:{turn // 10:02}")
    assert sum(file.stat().st_size for file in tmp_path.glob("maitred.db*")) < 2.5e6
    assert len(await rows(bistro, "SELECT * FROM checkpoints")) == 1
    for table in bistro.app.runtime.database.memory_tables:
        assert len(await rows(bistro, f"SELECT * FROM {table}")) < 4, table


async def test_memory_on_disk_levels_off(tmp_path):
    first, _, last = [sample async for sample in soak(tmp_path, 150, 50, timedelta(days=1))]
    assert last.checkpoints < 1.5 * first.checkpoints and last.other < 1.3 * first.other
