import asyncio
import logging
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.cli.logs import RedactingLog
from bot.domain.booking import Status
from bot.messages import Address
from bot.platforms import Undeliverable
from bot.services import privacy
from bot.store import bookings, schema
from tests.support.fakes.stand_in import FRIDAY, StandIn, message, rows
from tests.support.restaurant import STAFF, told, venue

USER, NAME = "u4417zq", "Zenobia Quartermaine"
TRACES = USER, "zenobia", "quartermaine", "900123", "lupin"


async def traces(restaurant):
    """What is left of the guest: in the files' bytes or, on a server, in any row."""
    database = restaurant.app.runtime.database
    if database.shared:
        tables = await schema.tables(database, database)
        everything = str([await rows(restaurant, f"SELECT * FROM {t}") for t in tables]).encode()
    else:
        book = Path(restaurant.db)
        everything = b"".join(file.read_bytes() for file in book.parent.glob(f"{book.name}*"))
    return {trace for trace in TRACES if trace.encode() in everything.lower()}


@pytest.fixture
async def bistro(open_restaurant):
    """A guest has left a mark everywhere, and some notices about them can't be sent."""
    unserved = Address(platform="discord", channel="1")
    bistro = await open_restaurant(venue(), staff=[STAFF, unserved])
    details = f"name:{NAME} notes:lupin allergy"
    bistro.past = await bistro.book(f"/book day:today time:7pm party:2 {details}", USER)
    bistro.now = "2027-03-10T09:00"
    await bistro.say(f"{FRIDAY} {details}", USER)
    bistro.coming = await bistro.book("/details phone:07700 900123", USER)
    bistro.other = await bistro.book("/book day:saturday time:7pm party:6", "ben")
    await bistro.say(f"/book day:sunday time:7pm party:20 {details}", USER)
    await bistro.press("Confirm", USER)
    await bistro.say(f"/book day:saturday time:7pm party:6 {details}", USER)
    await bistro.say("put me on the waitlist", USER)
    await bistro.say("is there lupin in the bread?", USER, name=NAME, channel="general")
    await bistro.say("/person", USER, name=NAME)
    await bistro.say(f"is {NAME} coming?", "boss", staff=True)
    await bistro.host("find Quartermaine")
    await bistro.host("day friday")
    await bistro.host(f"edit {bistro.coming.code} notes: {NAME} is a regular")
    await bistro.host(f"edit {bistro.coming.code} guest_notes: = lupin and sesame")
    assert await traces(bistro) == set(TRACES)
    return bistro


async def only_counts_remain(bistro):
    assert await traces(bistro) == set()
    assert [(b.name, b.party, b.status) for b in await bistro.bookings()] == [
        ("", 2, Status.CONFIRMED),
        ("", 2, Status.CANCELLED),
        ("Ben", 6, Status.CONFIRMED),
    ]


async def test_forget_me_leaves_only_counts_while_the_bot_still_runs(any_db, bistro):
    await bistro.say("please forget me", USER, name=NAME)
    assert await traces(bistro)
    said = await bistro.say("yes", USER, name=NAME)
    assert "erased" in said.text and bistro.coming.code in told(said, "staff")[0]
    assert NAME not in str(said)
    await only_counts_remain(bistro)


async def test_staff_erase_a_guest_by_code_after_confirming(any_db, bistro):
    asked = await bistro.host(f"forget {bistro.past.code.lower()}")
    assert bistro.coming.code in asked.text and asked.buttons == ["Confirm", "Never mind"]
    assert "staff only" in (await bistro.say(f"/host erase {bistro.past.code} 2", "ben")).text
    assert await traces(bistro)
    assert "cancelled" in told(await bistro.press("Confirm", "boss", staff=True), USER)[0]
    await only_counts_remain(bistro)


async def test_staff_are_asked_again_if_the_guest_has_booked_since(bistro):
    await bistro.host(f"forget {bistro.past.code}")
    new = await bistro.book("/book day:thursday time:7pm party:2", USER)
    assert new.code in (await bistro.press("Confirm", "boss", staff=True)).text
    assert await traces(bistro)


async def test_a_guest_with_no_account_is_known_by_name_and_phone(any_db, open_restaurant):
    bistro = await open_restaurant()
    booking = await bistro.book(FRIDAY)
    taken = {"AAAAA2": "07700 900123", "AAAAA3": "+44 7700 900123", "AAAAA4": "07700 900999"}
    async with bistro.app.runtime.transaction() as uow:
        for code, phone in taken.items():
            phoned = replace(booking, code=code, guest="", name=NAME, phone=phone, tables=())
            await bookings.put(uow.session, phoned)
    assert "left alone: AAAAA4" in (await bistro.host("forget AAAAA2")).text
    await bistro.press("Confirm", "boss", staff=True)
    assert {b.code for b in await bistro.bookings() if b.name} == {"AAAAA4", booking.code}
    assert "900123" not in await traces(bistro)


async def test_the_last_reply_leaves_no_trace_even_if_it_cannot_be_delivered(bistro, slack):
    await bistro.host(f"forget {bistro.past.code}")
    await bistro.press("Confirm", "boss", staff=True)
    for text in "forget me", "yes":
        slack.fault = lambda item: Undeliverable()
        await bistro.app.receive(message(text, USER))
        await bistro.app.idle()
    assert "erased" in slack.tried[-1].reply.text and await traces(bistro) == set()


@pytest.mark.parametrize("speaker", [USER, "waiter"])
async def test_a_turn_under_way_does_not_bring_the_guest_back(any_db, bistro, speaker):
    staff, memory = speaker != USER, bistro.app.agent.memory
    await bistro.say(f"is {NAME} coming?", speaker, staff=staff)
    await bistro.host(f"forget {bistro.past.code}")
    load, loaded, erased = memory.aget_tuple, asyncio.Event(), asyncio.Event()

    async def slowly(config):
        saved = await load(config)
        loaded.set()
        await erased.wait()
        return saved

    memory.aget_tuple = slowly
    await bistro.app.receive(message("hello", speaker, "terminal", staff=staff))
    await loaded.wait()
    erase = message(f"/host erase {bistro.past.code} 2", "boss", "terminal", staff=True)
    await bistro.app.receive(erase)
    await bistro.app.worker.queues.running["terminal:boss host"]
    erased.set()
    await bistro.app.idle()
    await only_counts_remain(bistro)


async def test_an_erasure_cut_short_by_a_reader_is_finished_later(bistro, monkeypatch):
    async def busy(database):
        return False

    await bistro.host(f"forget {bistro.past.code}")
    with monkeypatch.context() as patch:
        patch.setattr(privacy, "wipe", busy)
        await bistro.press("Confirm", "boss", staff=True)
    with closing(sqlite3.connect(bistro.db)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM bookings").fetchone()
        await bistro.send(now="2027-03-10T09:02")
    assert await traces(bistro)
    await bistro.send(now="2027-03-10T09:04")
    await only_counts_remain(bistro)


@pytest.mark.parametrize("name", ["March", "peanut", "deposit paid", "20:00", "Ben"])
async def test_a_strangers_erasure_touches_nothing_of_anyone_elses(any_db, open_restaurant, name):
    bistro = await open_restaurant()
    bens = await bistro.book("/book day:friday time:8pm party:2 notes:peanut allergy", "ben")
    await bistro.host(f"move {bens.code} T2 reason: deposit paid")
    await bistro.host("close sunday reason: deposit paid")
    await bistro.book(f"/book day:saturday time:7pm party:2 name:{name}", "eve")
    await bistro.say("a table for 2 on thursday at 7pm", "boss", staff=True)
    shown = [(await bistro.host(line)).text for line in (f"find {bens.code}", "day sunday")]
    await bistro.say("forget me", "eve", name=name)
    assert "erased" in (await bistro.say("yes", "eve", name=name)).text
    assert [(await bistro.host(line)).text for line in (f"find {bens.code}", "day sunday")] == shown
    assert "You're booked" in (await bistro.say("yes", "boss", staff=True)).text


async def test_attachments_are_erased_with_their_guest_even_after_a_restart(
    any_db, open_restaurant
):
    bistro = await open_restaurant()
    await bistro.say(FRIDAY, USER)
    [theirs] = (await bistro.say("yes", USER)).files
    await bistro.say(FRIDAY, "ben")
    [bens] = (await bistro.say("yes", "ben")).files
    [export] = (await bistro.host("export")).files
    await bistro.restart()
    await bistro.say("forget me", USER)
    await bistro.say("yes", USER)
    assert (theirs.exists(), export.exists(), bens.exists()) == (False, False, True)


async def test_the_guest_is_told_that_a_booking_by_phone_stays(open_restaurant):
    """A number that a guest types proves nothing, so it can't be theirs to erase."""
    bistro = await open_restaurant()
    await bistro.host("add sat 7pm 2 Ana 07700 900123")
    await bistro.say(FRIDAY)
    await bistro.book("/details phone:07700 900123")
    await bistro.say("forget me")
    assert "stays: any booking that the restaurant took by phone" in (await bistro.say("yes")).text
    assert [booking.name for booking in await bistro.bookings()] == ["", "Ana"]


async def test_an_unsent_notice_of_a_booking_by_phone_is_erased_with_it(any_db, open_restaurant):
    bistro = await open_restaurant(staff=[STAFF, Address(platform="discord", channel="1")])
    await bistro.host(f"add today 7pm 2 {NAME}")
    await bistro.send(now="2027-03-09T17:00")  # the day's sheet is posted too
    [booking] = await bistro.bookings()
    await bistro.host(f"forget {booking.code}")
    await bistro.press("Confirm", "boss", staff=True)
    assert await traces(bistro) == set()


async def test_an_erasure_does_not_take_an_answer_away_from_staff(open_restaurant):
    bistro = await open_restaurant()
    booking = await bistro.book(f"{FRIDAY} name:{NAME}", USER)
    await bistro.app.receive(message(f"/host find {booking.code}", "boss", staff=True))
    await bistro.app.idle()
    await bistro.say("forget me", USER)
    await bistro.say("yes", USER)
    await bistro.app.attach(slack := StandIn())
    await bistro.send(now="2027-03-09T12:00:01")
    assert slack.texts("boss") and await traces(bistro) == set()


def test_a_librarys_log_line_and_an_errors_text_are_left_out():
    error = ValueError("07700 900123")
    for name, kept in ("slack_bolt", "slack_bolt"), ("bot.runtime.application", "payload"):
        record = logging.LogRecord(name, 40, "app.py", 1, "payload", (), (ValueError, error, None))
        line = RedactingLog().format(record)
        assert kept in line and "ValueError" in line and "900123" not in line
        assert ("payload" in line) == (kept == "payload")


async def test_a_new_time_zone_does_not_let_an_import_bring_a_guest_back(
    any_db, open_restaurant, tmp_path
):
    bistro, file = await open_restaurant(), tmp_path / "diary.csv"
    file.write_text(f"date,time,party,name\n2027-03-12,19:00,2,{NAME}\n")
    await bistro.host("import", file=file)
    await bistro.host(f"forget {(await bistro.bookings())[0].code}")
    await bistro.press("Confirm", "boss", staff=True)
    await bistro.reopen_as(venue(venue={"timezone": "Europe/Paris"}))
    assert "0 imported" in (await bistro.host("import", file=file)).text
