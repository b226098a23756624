"""DMs that were sent to Discord while the bot was down."""

import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from bot.messages import Address, OutboxItem, Reply
from bot.store import backups
from tests.support.drivers.loopback import LoopbackDiscord
from tests.support.fakes.loopback import until
from tests.support.restaurant import venue

ASK = "a table for 2 on Sunday at 7pm"


@pytest.fixture
async def place(tmp_path, db):
    place = LoopbackDiscord(venue(), tmp_path, db)
    place.clock.fixed = None  # Discord's ids carry the real time
    async with place:
        await caught_up(place)
        await place.dm("ana", "hello")
        yield place


@asynccontextmanager
async def down(place):
    """Gives a way to DM the absent bot. On leaving, the bot is back and has caught up."""
    await place.process.aclose()
    await until(lambda: not place.fake.sockets)
    await asyncio.sleep(0.002)  # ids tell time only to the millisecond
    yield lambda user, text: place.fake.dm(place.ids[user], text)
    await asyncio.sleep(0.002)
    await place.restart()
    await caught_up(place)


async def caught_up(place):
    await place.dm("ben", "hello")  # by when it is known whose DMs are to be read
    await until(lambda: not place.adapter.incoming.catch_up.unread)
    await place.app.idle()


def summaries(place):
    return [text for text in place.told("ana") if "Shall I book it?" in text]


async def test_a_missed_dm_is_answered_once(any_db, place):
    async with down(place) as dm:
        await dm("ana", ASK)
    async with down(place):
        pass
    assert len(summaries(place)) == 1
    await place.dm("ana", "yes")
    assert len(await place.sheet()) == 1


async def test_a_missed_yes_does_not_agree_to_a_summary_that_was_never_seen(place):
    async with down(place) as dm:
        await dm("ana", ASK)
        await dm("ana", "yes")
    assert summaries(place) and await place.sheet() == []


async def test_a_missed_dm_comes_before_a_new_one(place):
    await place.process.aclose()
    await until(lambda: not place.fake.sockets)
    await place.fake.dm(place.ids["ana"], "a table for 2 on Sunday at 8pm")
    place.fake.delays["/users/@me/channels"] = 0.2
    await place.restart()
    await place.fake.dm(place.ids["ana"], "make it 7pm")
    await until(lambda: len(place.told("ana")) == 3)
    assert "19:00, 2 people" in place.told("ana")[-1]


async def test_a_command_or_a_stale_message_is_not_acted_on_late(place):
    async with down(place) as dm:
        await dm("ana", "/bookings")
    async with down(place) as dm:
        await dm("ana", ASK)
        place.clock.fixed = place.clock.now() + timedelta(days=2)
    assert len(place.told("ana")) == 1


async def test_an_erased_guests_messages_stay_out(place):
    sockets, place.fake.sockets = place.fake.sockets, []
    await place.fake.dm(place.ids["ana"], ASK)  # which never arrives
    place.fake.sockets = sockets
    await asyncio.sleep(0.002)
    await place.mention("ana", "forget me")
    await place.press("ana", "Confirm")
    await place.mention("ana", "hello")
    async with down(place):
        pass
    assert summaries(place) == []


@pytest.mark.parametrize("book", ["new", "backup"])
async def test_nothing_is_replayed_into_another_book(place, tmp_path, book):
    if book == "backup":
        backups.copy(Path(place.db), tmp_path / "other.db")
    async with down(place) as dm:
        await dm("ana", ASK)
        place.db = str(tmp_path / "other.db")
    await place.mention("ana", "hello")
    async with down(place):
        pass
    assert summaries(place) == []


async def test_a_reminder_sent_meanwhile_does_not_pass_for_an_answer(place):
    sockets, place.fake.sockets = place.fake.sockets, []
    await place.fake.dm(place.ids["ana"], ASK)
    place.fake.sockets = sockets
    to = Address(platform="discord", user=str(place.ids["ana"]))
    await place.adapter.send(OutboxItem(key="r", to=to, reply=Reply(text="A reminder")))
    async with down(place):
        pass
    assert len(summaries(place)) == 1
