"""The dumps were written by the first format's own code, and must never be written again."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import maintenance
from bot.cli.doctor import doctor
from bot.cli.venue import SERVING, open_database
from bot.domain.booking import Status
from bot.errors import SetupError
from bot.store import dialogues, schema
from tests.support.restaurant import VENUES, Restaurant, told, venue


def restored(dump, folder):
    with closing(sqlite3.connect(folder / "old.db")) as connection:
        connection.executescript(Path(__file__).with_name(dump).read_text(encoding="utf-8"))
    return str(folder / "old.db")


@pytest.fixture
def old(tmp_path):
    return restored("first_format.sql", tmp_path)


@pytest.fixture
def old_evening(tmp_path):
    return restored("first_format_evening.sql", tmp_path), tmp_path


@pytest.fixture
def first_format(any_db, engine, tmp_path, monkeypatch):
    """A dump as a database of the first format, on either engine."""

    async def load(dump):
        if engine == "sqlite":
            return restored(dump, tmp_path)
        with monkeypatch.context() as patch:
            patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
            await maintenance.move(any_db, restored(dump, tmp_path))
        return any_db

    return load


async def carries_on(db, folder):
    async with Restaurant(venue(), db, folder) as bistro:
        async with bistro.app.runtime.reading() as uow:
            threads = await dialogues.threads(uow.session)
        saved = [
            await bistro.app.agent.memory.aget({"configurable": {"thread_id": thread}})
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


async def test_a_book_of_the_first_format_opens_whole(first_format, tmp_path):
    await carries_on(await first_format("first_format.sql"), tmp_path)


async def test_an_upgrade_in_the_middle_of_a_service_loses_nothing(first_format, tmp_path):
    db, house = (
        await first_format("first_format_evening.sql"),
        venue(joins=[{"tables": ["T2", "T3"]}]),
    )
    async with Restaurant(house, db, tmp_path, "2027-03-09T19:50") as bistro:

        async def under(name):
            return next(booking for booking in await bistro.bookings() if booking.name == name)

        assert "still waiting" in told(await bistro.send(), "staff")[0]
        late = await under("Late")
        assert (late.notes, late.staff_notes) == ("", "nut allergy, owes us a bottle")
        assert "until 21:15" in (await bistro.host("find Late")).text
        for name, before in ("Gone", Status.SEATED), ("Slip", Status.CONFIRMED):
            await bistro.host(f"undo {name}")
            assert (await under(name)).status is before
        await bistro.press("Approve", "boss", staff=True)
        ana = await under("Ana")
        assert (ana.party, ana.notes) == (8, "coeliac; my son has a kiwi allergy")
        assert "You're booked" in (await bistro.say("yes", "ben")).text
        assert told(await bistro.host("reply JC36F4 Yes, Dev?"), "dev")
        assert "erased" in (await bistro.say("yes", "eve")).text


async def test_the_doctor_leaves_an_old_book_as_it_is(first_format, capsys):
    db = await first_format("first_format.sql")
    await doctor(VENUES / "bistro.toml", db, "none")
    assert "at the next start" in capsys.readouterr().out
    async with open_database(db, upgrade=False) as database:
        assert not await schema.is_current(database)


async def test_a_party_is_not_overlooked_if_its_table_is_renamed_at_the_upgrade(old_evening):
    tables = [{"name": name, "seats": 6} for name in ("T1", "T2", "Spare", "Window")]
    async with Restaurant(venue(tables=tables), *old_evening, "2027-03-09T19:50") as bistro:
        assert "Late" in told(await bistro.send(), "staff")[0]
        for name in "Spare", "Window":
            assert "isn't free" in (await bistro.host(f"walkin 2 {name}")).text


async def test_a_venue_moved_to_postgresql_carries_on(old, postgres, tmp_path):
    await maintenance.move(postgres, old)
    await carries_on(postgres, tmp_path)


async def test_a_move_refuses_a_target_that_is_in_use(old, postgres, tmp_path):
    async with Restaurant(venue(), postgres, tmp_path) as other:
        await other.book("/book day:friday time:7pm party:2", "zoe")
        with pytest.raises(SetupError, match="in use"):
            await maintenance.move(postgres, old)
        assert len(await other.bookings()) == 1


async def test_a_move_refuses_while_the_bot_is_serving(old):
    async with open_database(old) as database, database.claim(SERVING):
        with pytest.raises(SetupError, match="Stop `maitred run`"):
            await maintenance.move("postgresql://127.0.0.1:1/x", old)
