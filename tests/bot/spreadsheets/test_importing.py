import asyncio
import random
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations

import pytest

from bot.domain.booking import LIVE, Status
from bot.domain.floor import Closure
from bot.services.imports import importing
from bot.store import bookings, room
from tests.bot.spreadsheets.conftest import NOW, refused
from tests.support.restaurant import venue

OPENTABLE = (
    "Visit Date,Visit Time,Guest Name,Phone Number,Size,Status,Table,Server,Guest Requests,"
    "Visit Notes"
)
FRIDAY = "2027-03-12"


def clashes(book):
    return [
        (a.name, b.name)
        for a, b in combinations([b for b in book if b.status in LIVE], 2)
        if set(a.tables) & set(b.tables) and a.starts < b.ends and b.starts < a.ends
    ]


def busy_fortnight(seed, rows=150):
    pick = random.Random(seed).choice
    days = [date(2027, 3, 2) + timedelta(days=n) for n in range(14)]
    times = ["18:00", "18:30", "19:15", "20:00", "21:00", "23:30", "00:30"]
    tables, states = ["", "", "T1", "T2", "T3", "T9"], ["", "", "", "done", "cancelled", "seated"]
    return [
        f"{pick(days)},{pick(times)},{pick(range(1, 8))},{seed}-{n},{pick(tables)},{pick(states)}"
        for n in range(rows)
    ]


async def test_opentables_columns_are_read(book):
    await book.load(
        '2026-08-01,07:00 PM,Ana,+1 415 555 0101,8,Done,"T2,T3",Jo,Window,Birthday',
        "2026-08-01,07:30 PM,Tom,,2,Done,41,Jo,,",
        "2026-08-01,08:00 PM,Mei,,2,No Show,,,,",
        header=OPENTABLE,
    )
    assert [
        (b.name, b.phone, b.party, b.status, b.tables, b.staff_notes) for b in await book.all()
    ] == [
        ("Ana", "+1 415 555 0101", 8, "finished", ("T2", "T3"), "Window; Birthday; Server: Jo"),
        ("Tom", "", 2, "finished", ("T1",), "Server: Jo"),
        ("Mei", "", 2, "no_show", (), ""),
    ]
    assert await book.times() == ["Sat 01 19:00", "Sat 01 19:30", "Sat 01 20:00"]


async def test_an_earlier_row_does_not_take_a_later_rows_named_table(book):
    await book.load(f"{FRIDAY},19:00,2,Ana", f"{FRIDAY},19:30,2,Tom,t1")
    assert await book.tables() == {"Ana": "T2", "Tom": "T1"}


async def test_a_named_table_is_kept_from_the_batch_before(book, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_ROWS", 1)
    lines = "2027-03-03,04:30,2,Ana", "2027-03-03,05:30,2,Tom,T1"
    await book.load(*lines)
    assert await book.tables() == {"Ana": "T2", "Tom": "T1"}


async def test_a_table_that_is_taken_too_small_or_unknown_is_replaced_with_a_note(book):
    report = await book.load(
        f"{FRIDAY},19:00,2,Ana,T1",
        f"{FRIDAY},19:00,2,Tom,T1",
        f"{FRIDAY},21:00,5,Mei,T2",
        f"{FRIDAY},21:00,2,Raj,T9",
    )
    assert await book.tables() == {"Ana": "T1", "Tom": "T2", "Mei": "T3", "Raj": "T1"}
    assert [place.line for place, _ in report.remarks] == [3, 4, 5]


async def test_a_row_with_no_table_to_be_had_is_refused_and_the_rest_are_loaded(book):
    report = await book.load(*(f"{FRIDAY},19:00,2,G{n}" for n in range(4)), f"{FRIDAY},22:00,7,Big")
    assert report.lines == [
        "3 imported, 0 already in the book, 2 refused.",
        "Refused line 5: no table is free for 2 people on Friday 12 March at 19:00.",
        "Refused line 6: no table or join seats a party of 7.",
    ]


async def test_a_booking_in_the_book_is_reseated_to_make_room(book):
    await book.load(f"{FRIDAY},19:00,2,Ana,T3")
    await book.load(f"{FRIDAY},19:00,6,Tom")
    assert await book.tables() == {"Ana": "T1", "Tom": "T3"}


async def test_rules_for_new_bookings_do_not_undo_a_promise(open_book):
    shift = venue().shifts[1].model_dump() | {"max_covers_per_slot": 2}
    house = venue(venue={"max_party": 2}, rules={"notice_minutes": 10_000}, shifts=[shift])
    book = await open_book(house=house)
    report = await book.load(f"{FRIDAY},19:10,6,A", "2029-03-09,19:00,2,B", "2026-03-09,13:00,2,C")
    assert (report.added, report.refused) == (3, [])


async def test_a_guest_is_not_booked_for_when_the_venue_is_closed(book):
    async with book.runtime.transaction() as uow:
        await room.close(uow.session, Closure(day=date(2027, 3, 13)))
    report = await book.load(
        "2027-03-15,19:00,2,Monday", f"{FRIDAY},09:00,2,Morning", "2027-03-13,19:00,2,Shut"
    )
    assert ["closed" in cause for cause in refused(report).values()] == [True] * 3


async def test_rows_that_are_over_hold_no_table(book):
    over = [f"{FRIDAY},19:00,6,{status},T3,{status}" for status in ("Done", "Canceled", "No-show")]
    await book.load(*over, f"{FRIDAY},19:00,6,Ana,T3", "2027-03-15,19:00,40,Coach,,cancelled")
    assert await book.tables() == dict.fromkeys(["Done", "Canceled", "No-show", "Ana"], "T3") | {
        "Coach": ""
    }


async def test_a_time_after_midnight_is_read_so_that_the_venue_is_open_and_says_so(book):
    report = await book.load(f"{FRIDAY},00:30,2,Ana", "2027-03-14,00:30,2,Tom")
    assert await book.times() == ["Sat 13 00:30", "Sun 14 00:30"]
    assert [b.day.day for b in await book.all()] == [12, 13]
    assert report.lines[1] == "Note on line 2: “00:30” was read as 00:30 on Saturday 13 March 2027."


async def test_importing_again_adds_nothing_after_the_bookings_have_changed(book):
    lines = f"{FRIDAY},19:00,2,Ana", f"{FRIDAY},19:00,4,Tom"
    await book.load(*lines)
    ana, tom = sorted(await book.all(), key=lambda b: b.name)
    week = timedelta(days=70)
    later = {"day": ana.day + week, "starts": ana.starts + week, "ends": ana.ends + week}
    await book.add(replace(ana, party=3, **later), replace(tom, status=Status.CANCELLED, name=""))
    before = await book.export()
    report = await book.load(*lines)
    assert (report.added, report.known, await book.export()) == (0, 2, before)


async def test_a_sheet_brought_up_to_date_adds_only_its_new_rows(book):
    await book.load(f"{FRIDAY},19:00,2,Ana,,,07700 900123", f"{FRIDAY},19:00,4,Tom,,cancelled")
    report = await book.load(
        f"{FRIDAY},19:00,4,Tom",
        "12 Mar 2027,7pm,2,ANA,T3,,+44 7700 900123,Cake",
        f"{FRIDAY},19:00,4,Tom,,cancelled",
    )
    assert (report.added, report.known) == (1, 2)
    assert sorted(b.status for b in await book.all() if b.name == "Tom") == [
        "cancelled",
        "confirmed",
    ]


async def test_different_rows_under_one_name_are_both_kept_and_an_exact_repeat_is_named(book):
    lines = [f"{FRIDAY},19:00,2,Smith,{table}" for table in ("T1", "T2", "T1")]
    first, second = await book.load(*lines), await book.load(*lines)
    assert (first.added, second.added, second.known) == (2, 0, 2)
    assert first.lines[1] == "Note on line 4: skipped, as it repeats line 2 exactly."


async def test_a_code_that_names_another_booking_is_refused(book):
    header = "code,date,time,party,name"
    await book.load(f"1,{FRIDAY},19:00,2,Ana", header=header)
    report = await book.load(
        f"1,{FRIDAY},19:00,2,Tom",
        f"2,{FRIDAY},19:00,2,Mei",
        f"2,{FRIDAY},21:00,2,Raj",
        header=header,
    )
    assert "belongs to another booking" in refused(report)[2]
    assert "on line 3 too" in refused(report)[4]
    assert await book.tables() == {"Ana": "T1", "Mei": "T2"}


async def test_notes_are_the_guests_only_under_their_own_heading_and_with_an_account(book):
    await book.load(
        f"{FRIDAY},19:00,2,Ana,slack:U1,vegan,rude,VIP",
        f"{FRIDAY},19:30,2,Tom,,vegan,rude,VIP",
        header="date,time,party,name,user,notes,Remarks,Tags",
    )
    assert [(b.notes, b.staff_notes) for b in await book.all()] == [
        ("vegan", "rude; Tags: VIP"),
        ("", "vegan; rude; Tags: VIP"),
    ]


async def test_a_seated_row_sat_down_only_if_its_time_is_near(book):
    times = "2027-03-02,19:00", "2027-03-09,11:00", "2027-03-09,18:00", "2027-03-10,19:00"
    await book.load(*(f"{time},2,A,,seated" for time in times))
    assert [b.seated_at for b in await book.all()] == [None, NOW - timedelta(hours=1), NOW, None]


async def test_a_row_is_not_put_where_a_party_of_another_day_is_still_seated(book):
    await book.load("2027-03-07,19:00,6,Ana,T3")
    [ana] = await book.all()
    await book.add(replace(ana, status=Status.SEATED, seated_at=ana.starts))
    report = await book.load("2027-03-09,12:00,2,Tom,T3,seated", "2027-03-09,18:00,6,Mei,,seated")
    assert await book.tables() == {"Ana": "T3", "Tom": "T1"}
    assert "no table is free" in refused(report)[3]


async def test_two_rows_that_are_seated_now_do_not_share_a_table(book):
    await book.load("2027-03-09,08:00,2,Ana,T1,seated", "2027-03-09,11:45,2,Tom,T1,seated")
    assert await book.tables() == {"Ana": "T2", "Tom": "T1"}


async def test_nobody_is_messaged_and_each_booking_has_its_history(book):
    await book.load(f"{FRIDAY},19:00,2,Ana,slack:U1", header="date,time,party,name,user")
    [ana] = await book.all()
    async with book.runtime.reading() as uow:
        assert await uow.session.run("SELECT * FROM outbox") == []
        assert [e.action for e in await bookings.history(uow.session, ana.code)] == ["imported"]
    assert ana.remind_at == ana.starts - timedelta(days=1)


@pytest.mark.parametrize("seed", range(4))
async def test_a_dry_run_foretells_the_real_one_and_a_second_adds_nothing(book, monkeypatch, seed):
    monkeypatch.setattr(importing, "BATCH_ROWS", 1 + 20 * seed)
    await book.load(*busy_fortnight(seed + 10, rows=30))
    before, lines = await book.export(), busy_fortnight(seed)
    dry = await book.load(*lines, dry_run=True)
    assert await book.export() == before
    real = await book.load(*lines)
    assert real.added and real.refused
    assert replace(dry, dry_run=False) == real
    assert (await book.load(*lines)).added == 0
    assert clashes(await book.all()) == []


async def test_two_connections_importing_at_once_never_share_a_table(open_book):
    one, other = await open_book(), await open_book()
    reports = await asyncio.gather(one.load(*busy_fortnight(1)), other.load(*busy_fortnight(2)))
    assert len(await one.all()) == sum(report.added for report in reports)
    assert clashes(await one.all()) == []


async def test_one_file_imported_from_two_connections_at_once_is_loaded_once(open_book):
    one, other = await open_book(), await open_book()
    lines = f"{FRIDAY},19:00,2,Ana", f"{FRIDAY},19:00,2,Tom,,cancelled"
    await asyncio.gather(one.load(*lines), other.load(*lines))
    assert sorted(b.name for b in await one.all()) == ["Ana", "Tom"]


async def test_a_row_seated_early_is_not_put_on_a_table_that_is_booked_for_its_time(book):
    await book.load("2027-03-09,18:00,2,Ana,T1")
    await book.load("2027-03-09,18:00,2,Tom,T1,seated")
    assert await book.tables() == {"Ana": "T1", "Tom": "T2"}
