import csv
import io
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.booking import Booking, Status
from bot.spreadsheets import reading, writing
from bot.store import import_export
from tests.bot.spreadsheets.conftest import BISTRO, NOW, rows_of


def booking(code, starts="2027-03-12T19:00", minutes=90, **more):
    starts = datetime.fromisoformat(starts).replace(tzinfo=UTC)
    usual = {"name": code, "day": starts.date(), "party": 2, "tables": ("T1",), "made_at": NOW}
    return Booking(
        code=code, starts=starts, ends=starts + timedelta(minutes=minutes), **usual | more
    )


async def test_export_then_import_gives_the_same_bookings(open_book):
    old, new = await open_book(), await open_book("new")
    saturday = date(2027, 10, 30)  # the clocks go back that night, so 01:30 comes twice
    await old.add(
        booking("A1", guest="discord:42", name="=1+1", phone="+44 7700 900123", notes='a\r\n"b",'),
        booking("A2", tables=("T2", "T3"), party=11, minutes=200, pinned=True, area="terrace"),
        booking("A3", status=Status.CANCELLED, cancelled_late=True, sequence=2, name=""),
        booking("A4", status=Status.FINISHED, minutes=0, tables=("Gone",), source="walkin"),
        booking("A5", "2027-03-13T19:00", status=Status.SEATED),
        booking(
            "B1", "2027-03-09T11:30", status=Status.SEATED, seated_at=NOW - timedelta(minutes=9)
        ),
        booking("B2", "2027-03-10T19:00", notes="vegan", staff_notes=" rude;=x", phone="0770090"),
        booking("B3", "2027-03-11T19:00", guest="slack:U1", notes="same", staff_notes="same"),
        booking("A6", "2027-03-13T00:30", day=date(2027, 3, 12), reconfirmed=True),
        booking("A7", "2027-03-15T09:10"),
        booking("A8", "2027-10-31T00:30", minutes=60, day=saturday),
        booking("A9", "2027-10-31T01:30", day=saturday),
    )
    exported = await old.export()
    report = await new.load(exported, header="")
    assert report.lines == ["12 imported, 0 already in the book, 0 refused."]
    assert [replace(b, remind_at=None) for b in await new.all()] == await old.all()
    assert await new.export() == exported
    assert (await old.load(exported, header="")).known == 12


async def test_a_time_edited_in_an_export_is_the_one_imported(book):
    edited = writing.lines(BISTRO, [booking("A1")]).replace(",19:00,", ",20:00,")
    await book.load(writing.header() + edited, header="")
    assert await book.times() == ["Fri 12 20:00"]


async def test_an_edited_export_does_not_change_a_booking_and_says_so(book):
    await book.add(booking("A1"))
    report = await book.load((await book.export()).replace(",19:00,", ",20:00,"), header="")
    assert await book.times() == ["Fri 12 19:00"]
    assert "A1 is in the book with other details" in report.lines[1]


@pytest.mark.parametrize("text", ["=1+1", "+44 20", "-2", "@SUM(A1)", "\tA1", "\rA1", " =1"])
def test_text_that_looks_like_a_formula_is_marked_as_text(text):
    line = writing.lines(BISTRO, [booking("A1", name=text, phone=text, notes=text)])
    [row] = rows_of(writing.header() + line)
    assert row["name"] == row["phone"] == row["notes"] == f"'{text}"


@given(st.text("'=+-@\t\r\n \",;|0aé\u0301\xa0", max_size=6))
def test_any_words_come_back_from_an_export_exactly(text):
    words = dict.fromkeys(["name", "phone", "notes", "staff_notes"], text)
    file = writing.header() + writing.lines(BISTRO, [booking("A1", **words)])
    [row] = reading.read(file.encode(), BISTRO, NOW).rows
    assert {field: getattr(row.booking, field) for field in words} == words


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("text", ["x{}=1+1{}", 'x{}"=1+1"{}', "x{} @SUM(A1){}", "x\n-1+1{}"])
def test_no_cell_is_a_formula_whatever_separator_the_reader_splits_at(text, separator):
    text = text.format(separator, separator)
    line = writing.lines(BISTRO, [booking("A1", name=text, notes=text)])
    for split_at in ",;\t|":
        rows = csv.reader(io.StringIO(line, newline=""), delimiter=split_at)
        assert not [c for row in rows for c in row if c.strip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize("length", [24_000, 500_000])
async def test_an_export_imports_however_long_its_notes(book, length):
    long = booking("A1", guest="slack:U1", notes="nut allergy, " * (length // 13))
    report = await book.load(writing.header() + writing.lines(BISTRO, [long]), header="")
    assert report.refused == []
    assert [b.notes for b in await book.all()] == [long.notes]


@pytest.mark.parametrize("days", [0, 40])
async def test_an_export_imports_while_a_party_overstays_on_a_promised_table(book, days):
    sat = NOW - timedelta(days=days, hours=2)
    room = [
        booking("A1", f"{sat:%FT%R}", status=Status.SEATED, seated_at=sat, tables=("T3",), party=6),
        booking("A2", "2027-03-09T12:00", tables=("T3",), party=6),
    ]
    await book.load(writing.header() + writing.lines(BISTRO, room), header="")
    assert await book.all() == room


async def test_a_booking_that_moves_during_an_export_is_listed_once(book, monkeypatch):
    monkeypatch.setattr(import_export, "PAGE", 1)
    await book.add(*(booking(f"A{9 - n}", f"2027-03-1{n}T19:00") for n in range(7)))
    codes = []
    async with book.runtime.reading() as uow:
        async for [listed] in import_export.every_booking(uow.session):
            codes.append(listed.code)
            await book.add(booking("A9", "2027-04-01T19:00"), booking("A3", "2027-03-01T19:00"))
    assert codes == ["A9", "A8", "A7", "A6", "A5", "A4", "A3"]
