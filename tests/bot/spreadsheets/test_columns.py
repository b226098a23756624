"""Which column is which, in other products' files and in people's own.

The headers in files/ follow the products that they are named for. The rows are invented.
"""

import pytest

from bot.spreadsheets.sheets import Unreadable
from tests.bot.spreadsheets.conftest import FILES, read, refused

USUAL = {"date": "2027-03-12", "time": "19:00", "party": "4", "name": "Ana"}


def sheet(headings, *lines, without=""):
    """These columns, after whichever of the four that a file needs are not left out."""
    usual = {column: cell for column, cell in USUAL.items() if column not in without}
    rows = [[*usual, headings], *([*usual.values(), line] for line in lines)]
    return "\n".join(map(",".join, rows))


def bookings(file, **choices):
    found = read(file, **choices)
    assert found.refused == []
    return [row.booking for row in found.rows]


def sample(name):
    return bookings((FILES / f"{name}.csv").read_bytes())


def test_a_form_is_booked_for_the_day_asked_and_not_the_day_it_was_sent():
    assert [str(b.day) for b in sample("date-and-date-of-reservation")] == [
        "2027-03-17",
        "2027-03-19",
    ]


def test_tags_are_kept_and_takings_are_not():
    assert [b.staff_notes for b in sample("opentable")] == [
        "Server: Kim; Completed Visits: 1",
        "quiet corner; Reservation Tags: Birthday,First Timers; Guest Tags: Shellfish allergy",
    ]
    assert "Dietary: Nut allergy" in sample("sevenrooms")[0].staff_notes


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("tock", [("12 19:30", 4, "confirmed"), ("13 19:30", 2, "cancelled")]),
        ("sevenrooms", [("12 19:00", 4, "confirmed")]),
        ("tastyigniter", [("12 19:00", 4, "confirmed")]),
        ("thefork-statuses", [("09 18:00", 2, s) for s in ("confirmed", "cancelled", "no_show")]),
    ],
)
def test_other_products_headings_and_statuses_are_read(name, meant):
    found = sample(name)
    assert [(f"{b.starts:%d %H:%M}", b.party, b.status) for b in found] == meant
    assert found[0].name == "Ana Lopes"


@pytest.mark.parametrize(
    ("column", "headings", "cells"),
    [
        ("date", "Date,Booking Date", "2027-03-01,2027-03-12"),
        ("date", "Date,Reservation Date", "2027-03-12,2027-03-01"),
        ("date", "Date,Coming on", "2027-03-01,2027-03-12"),
        ("date", "Booking date,Preferred date", "01/03/2027,12/03/2027"),
        ("time", "Time,Arrival time", "19:00,19:30"),
        ("time", "Time,Dinner time", "10:05,19:30"),
        ("party", "Covers,Guests", "2,4"),
        ("party", "Adults,Expected guests", "2,4"),
        ("name", "Name,Customer", "Birthday do,Ana"),
        ("status", "Status,Booking status", "Booked,Cancelled"),
    ],
)
def test_where_two_columns_could_be_one_thing_the_owner_chooses(column, headings, cells):
    file, (first, second) = sheet(headings, cells, without=column), headings.split(",")
    with pytest.raises(Unreadable) as refusal:
        read(file)
    assert f'--column {column}="{first}"' in str(refusal.value)
    assert f'--column {column}="{second}"' in str(refusal.value)
    [one], [other] = (bookings(file, columns=[f"{column}={name}"]) for name in (first, second))
    assert one != other


@pytest.mark.parametrize(
    ("without", "headings", "cells"),
    [
        ("date", "Day,Date,Date created", "Friday,2027-03-12,2027-04-01"),
        ("date", "Date (submitted),Preferred date,Birthday", "1/3/2027,12/3/2027,2/5/1980"),
        ("date", "Booking Date,Visit Date", "2027-03-01,2027-03-12"),
        ("date", "Date,Booking Date,Zip", "12 Mar 2027,2027-03-12,60601"),
        ("date time", "Date,Time,Reservation Date,Reservation Time", "1/3/27,9:05,12/3/27,7pm"),
        ("date time", "createdAt,startsAt", "2027-03-01T09:05,2027-03-12T19:00"),
        ("date time", "Date,Wait time,Sitting", "2027-03-12 19:00,15,Dinner"),
        ("date time", "Date,Time", "2027-03-12 19:00,7pm"),
        ("date", "Date,Enquiry Date,Date of call", "2027-03-12,2027-03-01,2027-03-02"),
        ("date", "Date,Check out date", "2027-03-12,2027-03-14"),
        ("date time", "Booking Date,Booking Time,Visit Date,Time", "1/3/27,9:05,12/3/27,7pm"),
        ("", "Time out,Theatre time,Table back time", "21:00,21:30,20:45"),
        ("", "Gluten free guests,Set menu covers", "1,2"),
        ("", "Phone,Telephone,Guest Phone", "020 7946 0001,020 7946 0002,020 7946 0003"),
        ("", "Booking code,Confirmation code", "A1,B2"),
        ("party", "Party,Covers,Seats", "Hen night,4,6"),
        ("party", "Booked Covers,Actual Covers", "4,3"),
        ("party", "How many people are coming?,First time here?", "4,yes"),
        ("party", "Adults,Children,Infants", "2,1,1"),
        ("party", "Guests,Adults,Children", "4,2,2"),
        ("party name", "What is your name?,How many in your party?", "Ana,4"),
        ("name", "Shift name,Guest,Company name", "Dinner,Ana,Acme"),
    ],
)
def test_a_column_that_is_plainly_the_one_is_read(without, headings, cells):
    [b] = bookings(sheet(headings, cells, without=without))
    assert (f"{b.starts:%F %R}", b.party, b.name) == ("2027-03-12 19:00", 4, "Ana")


def test_a_date_with_a_time_of_its_own_rivals_the_time_column():
    with pytest.raises(Unreadable, match="time could be “time” or “Date”"):
        read(sheet("Date", "2027-03-01 10:05", without="date"))


@pytest.mark.parametrize("columns", ["Guests,Children", "Covers,Kids"])
def test_the_owner_says_whether_children_are_counted_already(columns):
    file, total = sheet(columns, "2,3", without="party"), columns.split(",")[0]
    with pytest.raises(Unreadable, match=f'party="{total}".*adults="{total}"'):
        read(file)
    assert [bookings(file, columns=[f"{c}={total}"])[0].party for c in ("party", "adults")] == [
        2,
        5,
    ]


@pytest.mark.parametrize(
    ("headings", "cells", "kept"),
    [
        (
            "Must Haves,Can manage stairs",
            "step-free,no",
            "Must Haves: step-free; Can manage stairs: no",
        ),
        (
            "Anything the restaurant should know?",
            "EpiPen",
            "Anything the restaurant should know?: EpiPen",
        ),
        ("Payment info,Total,Guest id", "son is paying,80,a1f", "Payment info: son is paying"),
        ("Phone,Mobile", "020 7946 0001,07700 900123", "Mobile: 07700 900123"),
        (
            "Contact,Section",
            "a@example.com,by the fire",
            "Contact: a@example.com; Section: by the fire",
        ),
        ("Status,Guest status,isVip", "Booked,Gold,false", "Guest status: Gold"),
        ("First name,Last name", "Ben,Okafor", "First name: Ben; Last name: Okafor"),
        (",", "17,coeliac", "coeliac"),
        ("Phone (home),Phone (work)", "79460001,79460002", "Phone (work): 79460002"),
        ("Status,Marketing consent", "Confirmed,Declined", "Marketing consent: Declined"),
        ("Source,Shift", "phoned - has nut allergy,Dinner", "Source: phoned - has nut allergy"),
        ("Table", "wheelchair so near door", "Table: wheelchair so near door"),
        ("Table,Source,Day", "Table 9,Walk-in,Friday", ""),
        ("Day", "wedding anniversary", "Day: wedding anniversary"),
        ("Updated", "2027-03-01 gluten-free", "Updated: 2027-03-01 gluten-free"),
        ("Reconfirmed,Pinned", "deaf so text,yes", "Reconfirmed: deaf so text"),
        ("Theatre time", "21:30", "Theatre time: 21:30"),
    ],
)
def test_words_about_a_guest_are_kept_under_any_heading(headings, cells, kept):
    [booking] = bookings(sheet(headings, cells))
    assert (booking.staff_notes, booking.notes) == (kept, "")


@pytest.mark.parametrize(
    ("headings", "cells", "status"),
    [
        ("status,is_cancelled", "booked,t", "cancelled"),
        ("cancelled_at", "2027-03-01 10:00", "cancelled"),
        ("cancelled_at,noShow", "NULL,FALSE", "confirmed"),
        ("isCancelled", "1.0", "cancelled"),
        ("No-show?", "x", "no_show"),
        ("No shows,Cancellation fee,Cancel by", "1,1,2027-03-11", "confirmed"),
        ("Status,Cancellation reason", "Canceled by restaurant,flood", "cancelled"),
        ("Status,Detailed Status", "Confirmed,No Show", "no_show"),
        ("Status,mealStatus", "RECORDED,LEFT", "finished"),
        ("Status,Cake order,Last visit", "Confirmed,Cancelled,No show", "confirmed"),
        ("Status,Cake status", "Confirmed,Cancelled", "confirmed"),
        ("Status", "Guest cancelled", "cancelled"),
        ("Status", "Late cancellation", "cancelled"),
        ("Status", "Cancelled (late)", "cancelled"),
        ("Payment status", "cancelled", "confirmed"),
    ],
)
def test_a_status_is_read_wherever_it_is_kept(headings, cells, status):
    assert [b.status for b in bookings(sheet(headings, cells))] == [status]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("status_id", "6"),
        ("Current status", "Waitlist"),
        ("Status", "Cancellation requested"),
        ("Status", "Not cancelled"),
        ("Status", "un-cancelled"),
        ("Status", "Never cancelled"),
        ("Status", "Deposit cancelled"),
        ("Status", "Cancelled then rebooked"),
        ("Status", "Cancelled by guest then rebooked"),
        ("Status", "Cancelled by mistake"),
        ("Status,Confirmation status", "Pending,Confirmed"),
        ("Status,Detailed status", "Cancelled,Seated"),
        ("Cancelled", "maybe"),
    ],
)
def test_a_status_that_is_not_understood_is_refused(headings, cells):
    assert "status" in refused(read(sheet(headings, cells)))[2]


@pytest.mark.parametrize("heading", ["Outcome", "Marketing opt-in", "Cake status"])
def test_with_no_status_column_the_owner_is_asked_about_one_that_cancels(heading):
    file = sheet(heading, "Declined")
    with pytest.raises(Unreadable, match=f'status="{heading}".*staff_notes="{heading}"'):
        read(file)
    [yes], [no] = (bookings(file, columns=[f"{c}={heading}"]) for c in ("status", "staff_notes"))
    assert (yes.status, no.status) == ("cancelled", "confirmed")
    assert no.staff_notes == f"{heading}: Declined"


@pytest.mark.parametrize(
    ("headings", "cells", "advice"),
    [
        ("Enquiry Date,Evening,Time", "2027-03-10,12 March,19:00", 'date="Evening"'),
        ("Date,Time,Reservation", "2027-03-10,13:02,Fri 19 March 7pm", 'date="Reservation"'),
        (
            "Date,Time,Date of Reservation,Preferred hour",
            "1/3/27,18:42,12/3/27,20:00",
            'time="Pref',
        ),
        ("Booking Date,Booking Time,Visit Date,Dinner at", "1/3/27,18:42,12/3/27,8pm", 'time="Din'),
        ("Booking Date,Booking Time,Visit Date", "1/3/27,18:42,12/3/27", 'time="Booking Time"'),
    ],
)
def test_the_moment_of_asking_is_not_taken_for_the_meal(headings, cells, advice):
    with pytest.raises(Unreadable, match=advice):
        read(sheet(headings, cells, without="date time"))


def test_words_beside_a_time_are_kept():
    [booking] = bookings(sheet("Time", "no earlier than 19:00", without="time"))
    assert booking.staff_notes == "Time: no earlier than 19:00"


@pytest.mark.parametrize(
    ("headings", "user", "meant"),
    [
        ("User,Notes", "maria", ("", "", "rude; User: maria")),
        ("User,Notes", "slack:U1", ("slack:U1", "rude", "")),
        ("user,notes", "maria", ("terminal:maria", "rude", "")),
    ],
)
def test_a_bare_user_is_a_guest_only_under_the_exports_headings(headings, user, meant):
    [booking] = bookings(sheet(headings, f"{user},rude"))
    assert (booking.guest, booking.notes, booking.staff_notes) == meant


async def test_a_row_once_imported_with_its_clerk_as_the_guest_is_not_doubled(book):
    await book.load(sheet("user", "maria"), header="")
    report = await book.load(sheet("User", "maria"), header="")
    assert (report.added, report.known) == (0, 1)


def test_any_heading_can_be_mapped_in_a_file_of_any_separator():
    file = "予約\n日;時;人;名;卓;印\n2027-03-12;19:00;4;Ana;T2;7"
    with pytest.raises(Unreadable, match=r"line 2 .* “日”, “時”, “人”, “名”, “卓”, “印”.*--column"):
        read(file)
    [b] = bookings(
        file, columns=["date=日 time=時", "party=人", "name=4", "tables=卓", "ignore=印"]
    )
    assert (b.party, b.name, b.tables, b.staff_notes) == (4, "Ana", ("T2",), "")


def test_columns_of_one_name_are_told_apart_by_number():
    file = sheet("date", "2027-03-13")
    with pytest.raises(Unreadable, match='date="1" or --column date="5"'):
        read(file)
    assert bookings(file, columns=["date=5"])[0].day.day == 13


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("phone=Fon", "no heading “Fon”. It has “date”"), ("size=Bums", "party, name"), ("Bums", "=")],
)
def test_a_mistyped_mapping_is_refused(typed, advice):
    with pytest.raises(Unreadable, match=advice):
        read(sheet("Bums", "4"), columns=[typed])
