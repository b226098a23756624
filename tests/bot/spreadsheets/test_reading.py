import io
import unicodedata
import zipfile
from contextlib import suppress
from datetime import date, datetime, time

import openpyxl
import pytest

from bot.domain.hours import local
from bot.spreadsheets import sheets
from bot.spreadsheets.sheets import Unreadable
from tests.bot.spreadsheets.conftest import BISTRO, read, refused
from tests.support.restaurant import venue

CLEAN = "date,time,party,name,notes\n2027-03-12,19:00,4,José Souza,Nuts\n"
CLEAN += "2027-03-13,20:30,2,Tom Baker,\n"
MEANT = [("2027-03-12 19:00", 4, "José Souza", "Nuts"), ("2027-03-13 20:30", 2, "Tom Baker", "")]


def meals(found):
    return [
        (f"{local(BISTRO, b.starts):%Y-%m-%d %H:%M}", b.party, b.name, b.staff_notes)
        for b in (row.booking for row in found.rows)
    ]


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Bookings, March; by date\n\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": CLEAN.replace("\n", "\n,,,,\n  \n"),
    "spaces": CLEAN.replace(",", " , "),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "usual names": CLEAN.replace(
        "date,time,party,name,notes", "Booking Date,TIME (24h),No. of guests,Guest_Name ,Comments"
    ),
    "qualified names": CLEAN.replace(
        "date,time,party,name,notes",
        "Visit Day,Guest arrival,Total covers,Booking customer,Our notes",
    ),
    "a language's little words": CLEAN.replace("party", "Nº de pessoas"),
    "numbers in words": CLEAN.replace(",4,", ",Four,").replace(",2,", ",x2,"),
    "repeated header": CLEAN + CLEAN.splitlines()[0],
    "ruled off": "```\n" + CLEAN + "-----\n```\n",
    "total": CLEAN + "Total,,6,,\n",
    "split accents": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "control characters": CLEAN.replace("Baker", "\x1b[1mBaker\x1b[0m\0"),
    "no length given": CLEAN.replace("notes", "notes,duration").replace("Nuts", "Nuts,n/a"),
    "numbers with a point": CLEAN.replace(",4,", ",4.0,").replace(",2,", ",2 pax,"),
    "date and time together": CLEAN.replace("date,time", "Date/Time")
    .replace("12,19", "12 19")
    .replace("13,20", "13T20"),
    "name in two": CLEAN.replace("name", "First name,Surname")
    .replace("é S", "é,S")
    .replace("m B", "m,B"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    found = read(SAVED_AS[form])
    assert (meals(found), found.refused) == (MEANT, [])


@pytest.mark.parametrize(
    "spelling",
    [
        *("12/03/2027", "12.3.27", "2027/03/12", "20270312", "12-Mar-27", "12 March 2027"),
        *("March 12th, 2027", "Fri 12 Mar 2027", "Friday 12/03/2027", "46458", "12Mar2027"),
        "2027-03-12 00:00:00",
    ],
)
def test_dates_are_read_however_they_are_spelt(spelling):
    assert meals(read(f'date,time,party,name\n"{spelling}",19:00,4,A'))[0][0] == "2027-03-12 19:00"


@pytest.mark.parametrize(
    "spelling",
    [
        *("19:30:00", "07:30 PM", "7.30pm", "7:30\u202fp.m.", "19.30", "19h30", "1930", "7:30"),
        *("0.8125", "19.3", "7.3", "1899-12-30 19:30:00", "20:30+01:00"),
    ],
)
def test_times_are_read_however_they_are_spelt(spelling):
    found = read(f"date,time,party,name\n2027-03-12,{spelling},4,A")
    assert meals(found)[0][0] == "2027-03-12 19:30"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2027-02-30,19:00,4,A,", "date “2027-02-30”"),
        ("12 March,19:00,4,A,", "with its year"),
        ("Thu 12 March 2027,19:00,4,A,", "date “Thu 12"),
        pytest.param(f"a{' ' * 100_000}b,19:00,4,A,", "date “a  ", id="endless date"),
        (",19:00,4,A,", "date is empty"),
        ("2027-03-12,25:00,4,A,", "time “25:00”"),
        ("2027-03-12,19.5,4,A,", "time “19.5”"),
        ("2027-03-12,7:00-9:00,4,A,", "time “7:00-9:00”"),
        ("2027-03-12,11:00-12:30,4,A,", "time “11:00-12:30”"),
        ("2027-03-12 00:00:00,,4,A,", "time is empty"),
        ("2027-03-28,01:30,4,A,", "clocks go forward"),
        *((f"2027-03-12,19:00,{party},A,", f"party “{party}”") for party in (0, 2.5, "nan", "4+2")),
        ("2027-03-12,19:00,4,A,waitlist", "status “waitlist”"),
        ("2027-03-12,19:00,4,Smith, John,booked", "more cells than the header"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(row, cause):
    found = read(f"date,time,party,name,status\n{row}\n2027-03-12,19:00,4,B,")
    assert cause in refused(found)[2]
    assert [row.booking.name for row in found.rows] == ["B"]


def test_a_line_break_stays_in_its_note_and_counts_as_a_line():
    found = read('Title\ndate,time,party,name,notes\n2027-03-12,19:00,4,A,"a\r\nb"\n\nsoon,,,B,')
    assert found.rows[0].booking.staff_notes == "a\nb"
    assert list(refused(found)) == [6]


def test_every_column_of_notes_is_kept_and_unread_columns_are_named():
    found = read("date,time,pax,name,Allergies,Notes,Tax\n2027-03-12,19:00,4,A,nuts,Cake,20")
    assert found.rows[0].booking.staff_notes == "Cake; Allergies: nuts"
    assert found.notes == ["Kept in the staff notes: “Allergies”.", "Columns not read: “Tax”."]


@pytest.mark.parametrize(
    ("headings", "cells", "meant"),
    [
        ("Adults,Children", "2,3", {"party": 5, "staff_notes": "Children: 3"}),
        ("Adults,Kids", "2,-", {"party": 2, "staff_notes": ""}),
        ("Covers,Kids", "4,2", {"party": 4, "staff_notes": "Kids: 2"}),
        ("Pax,Cancelled?", "2,✓", {"status": "cancelled"}),
        ("Pax,Cancelled?", "2,No", {"status": "confirmed"}),
        ("Pax,Phone,Mobile", "2,n/a,07700 900123", {"phone": "07700 900123"}),
        ("Pax,Dietary Req.,Allergies?", "2,vegan,no", {"staff_notes": "Dietary Req.: vegan"}),
        ("Pax,Notes / Allergies", "2,shellfish", {"staff_notes": "Notes / Allergies: shellfish"}),
    ],
)
def test_what_a_sheet_keeps_in_a_column_of_its_own_is_not_lost(headings, cells, meant):
    [row] = read(f"date,time,name,{headings}\n2027-03-12,19:00,A,{cells}").rows
    assert {field: getattr(row.booking, field) for field in meant} == meant


def test_children_who_cant_be_counted_refuse_their_row():
    found = read("date,time,name,adults,kids\n2027-03-12,19:00,A,2,some")
    assert "“2 + some”" in refused(found)[2]


def test_a_phone_that_the_spreadsheet_rounded_is_pointed_out():
    [row] = read("date,time,name,pax,tel\n2027-03-12,19:00,A,2,4.47701E+11").rows
    assert "lost its digits" in row.remark


def dated(*dates):
    return "date,time,party,name\n" + "\n".join(f"{day},19:00,2,A" for day in dates)


def test_the_file_decides_between_day_first_and_month_first():
    found = read(dated("04/03/2027", "04/23/2027"))
    assert found.rows[0].booking.day == date(2027, 4, 3)
    assert "month first, as “04/23/2027” must be" in found.notes[0]


@pytest.mark.parametrize(("locale", "day"), [("en_GB", "4 March"), ("en_US", "3 April")])
def test_the_locale_decides_where_the_file_does_not_and_says_so(locale, day):
    found = read(dated("04/03/2027"), venue(venue={"locale": locale}))
    assert f"{found.rows[0].booking.day:%d %B}" == f"0{day}"
    assert day in found.notes[0]
    assert "--dates" in found.notes[0]


@pytest.mark.parametrize(
    ("heading", "cell"), [("Timestamp", "2/25/2027 10:05"), ("DOB", "12/25/1980")]
)
def test_another_columns_order_never_overrides_the_locale(heading, cell):
    file = f"date,time,party,name,{heading}\n04/03/2027,19:00,2,A,{cell}"
    with pytest.raises(Unreadable, match=r"another column.*--dates dmy or --dates mdy"):
        read(file)
    assert read(file, dates="dmy").rows[0].booking.day == date(2027, 3, 4)
    assert read(file, venue(venue={"locale": "en_US"})).rows[0].booking.day == date(2027, 4, 3)


def test_the_owner_can_choose_the_order():
    found = read(dated("04/03/2027", "04/23/2027", "23/04/2027"), dates="mdy")
    assert found.rows[0].booking.day == date(2027, 4, 3)
    assert list(refused(found)) == [4]


@pytest.mark.parametrize(
    ("file", "order", "cause"),
    [
        (dated("04/03/2027", "04/23/2027", "23/04/2027"), None, "“04/03/2027” is ambiguous"),
        (dated("04/03/2027", "04/23/2027"), "dmy", "not day first"),
        (CLEAN, "ymd", "dmy or mdy"),
        (CLEAN.encode("cp1252"), None, r"not UTF-8 text \(see line 2\)"),
        (CLEAN.encode("utf-16"), None, "not UTF-8"),
        (CLEAN.replace("Nuts", '"Nuts'), None, "line 2 has a stray quotation mark"),
        (CLEAN.replace("party", "bums"), None, "line 1 has no party column"),
        (CLEAN.replace("notes", "Date"), None, "could be “date” or “Date”"),
        ("", None, "no header row"),
        (b"PK\x03\x04 cut short", None, "not an xlsx workbook"),
    ],
)
def test_a_file_that_cant_be_understood_is_refused_whole(file, order, cause):
    with pytest.raises(Unreadable, match=cause):
        read(file, dates=order)


def test_a_workbook_is_read_from_its_typed_cells_on_every_sheet():
    header = ["Date", "Time", "Covers", "Name", "Notes"]
    book = workbook(
        Menu=[["Feijoada", 18]],
        Friday=[["March"], [], header, [date(2027, 3, 12), time(19), 4, "José Souza", "Nuts"]],
        Saturday=[
            header,
            [datetime(2027, 3, 13), time(20, 29, 59, 900_000), 2.0, "Tom Baker"],
            [7],
        ],
    )
    found = read(saved(book))
    assert meals(found) == MEANT
    assert [place for place, _ in found.refused] == [("Saturday", 3)]
    assert "Skipped the sheet “Menu”" in found.notes[0]


def repacked(file, part, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return packed.getvalue()


SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda file: file[: len(file) // 2], id="cut short"),
        pytest.param(
            lambda file: repacked(file, "", None).replace(b"<row", b"<raw"), id="checksum"
        ),
        pytest.param(lambda file: repacked(file, SHEET, lambda xml: xml[:-400]), id="half a sheet"),
        pytest.param(lambda file: file.replace(b"xl/workbook.xml", b"xl/document.xml"), id="other"),
    ],
)
def test_a_damaged_workbook_is_refused_whole(damage):
    file = saved(workbook(March=[line.split(",") for line in CLEAN.splitlines()]))
    with pytest.raises(Unreadable, match="damaged"):
        read(damage(file))


def test_no_wrong_byte_in_a_workbook_changes_a_booking_or_crashes():
    file = saved(workbook(March=[line.split(",") for line in CLEAN.splitlines()]))
    for at in range(4, len(file), 7):
        with suppress(Unreadable):
            assert meals(read(file[:at] + bytes([file[at] ^ 0xFF]) + file[at + 1 :])) == MEANT, at


def test_a_merged_date_belongs_to_each_of_its_rows():
    rows = [["Date", "Time", "Pax", "Name"], ["12/3/2027", "7pm", 2, "A"], [None, "8pm", 2, "B"]]
    book = workbook(March=rows)
    book["March"].merge_cells("A2:A3")
    assert [meal[0] for meal in meals(read(saved(book)))] == [
        "2027-03-12 19:00",
        "2027-03-12 20:00",
    ]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_BYTES", 2**20)
    file = io.BytesIO(saved(workbook(March=[])))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(2**21))
    with pytest.raises(Unreadable, match="more than 1 MB"):
        read(file.getvalue())


def test_a_stray_value_in_a_sheets_far_corner_is_refused_before_memory_is_taken():
    book = workbook(March=[["Date", "Time", "Pax", "Name"]])
    book["March"]["Z1000000"] = 1
    with pytest.raises(Unreadable, match="15,000,000 cells"):
        read(saved(book))


def test_a_long_text_counts_once_for_each_cell_that_shares_it(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_BYTES", 2**20)
    with pytest.raises(Unreadable, match="more than 1 MB"):
        read(saved(workbook(March=[["x" * 30_000]] * 40)))


@pytest.mark.parametrize(("filler", "times"), [("\n", 600_000), (",", 15_000_000)])
def test_a_file_past_a_limit_is_refused(filler, times):
    with pytest.raises(Unreadable, match=f"more than {times:,}"):
        read(CLEAN + filler * times)
