import sqlite3
from contextlib import closing

import pytest

from bot.chat import SetupError
from bot.cli import upkeep
from bot.cli.venue import SERVING, open_database
from bot.store import talks
from tests.restaurant import Restaurant, told, venue
from tests.store.first_format import DUMP


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
    return str(tmp_path / "old.db")


async def carries_on(db, folder):
    async with Restaurant(venue(), db, folder) as bistro:
        async with bistro.door.office.reading() as desk:
            threads = await talks.threads(desk.session)
        saved = [
            await bistro.door.agent.memory.aget({"configurable": {"thread_id": thread}})
            for thread in threads
        ]
        assert "Thursday at 8pm" in str([s["channel_values"]["messages"] for s in saved if s])
        waiting = await bistro.send()
        assert told(waiting, "dev") == ["A parcel that was waiting"]
        assert "nut allergy" in told(waiting, "ana")[0]
        await bistro.say("yes", "eve")
        [anas] = [booking for booking in await bistro.bookings() if booking.name == "Ana Sá"]
        await bistro.say(f"/cancel {anas.code}")
        assert told(await bistro.press("Confirm"), "ben")
        await bistro.press("Confirm", "ben")
        assert "20 people" in (await bistro.say("/bookings", "cleo")).text
        assert "Confirm" not in (await bistro.say("/book day:17 March time:7pm party:2")).buttons
        assert await bistro.sheet() == [
            ("", "2027-02-05 19:00", 2),
            ("eve", "2027-03-11 20:00", 2),
            ("ben", "2027-03-12 19:00", 6),
        ]


async def test_a_book_of_the_first_format_opens_whole(old, tmp_path):
    await carries_on(old, tmp_path)


async def test_a_venue_moved_to_postgresql_carries_on(old, postgres, tmp_path):
    await upkeep.move(postgres, old)
    await carries_on(postgres, tmp_path)


async def test_a_move_refuses_a_target_that_is_in_use(old, postgres, tmp_path):
    async with Restaurant(venue(), postgres, tmp_path) as other:
        await other.book("/book day:friday time:7pm party:2", "zoe")
        with pytest.raises(SetupError, match="in use"):
            await upkeep.move(postgres, old)
        assert len(await other.bookings()) == 1


async def test_a_move_refuses_while_the_bot_is_serving(old):
    async with open_database(old) as database, database.claim(SERVING):
        with pytest.raises(SetupError, match="Stop `maitred run`"):
            await upkeep.move("postgresql://127.0.0.1:1/x", old)
