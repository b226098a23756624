"""Whose name a booking goes under, and guests who are listed by name or by mention."""

from dataclasses import replace
from datetime import date

import pytest

from bot import parsing
from bot.domain.intents import Change, Details, Yes
from graphs.reader import ReaderContext, read
from tests.graphs.reader.test_reading import HOUSE, consents, reading, to_summary
from tests.support.encoder import ENCODER

IDLE = ReaderContext(HOUSE, date(2027, 3, 10), "", "", frozenset(), 0, False, encoder=ENCODER)
STAFF = replace(IDLE, staff=True)


def details(text, asked=""):
    found = [r for r in reading(text, asked).intents if isinstance(r, Details)]
    return found[0] if found else Details()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("book Jones for 4 on wednesday at 7pm", "Jones"),
        ("put the Smiths down for 6 friday 8pm", "Smiths"),
        ("table for 2 for Mrs Patel tomorrow at 7", "Mrs Patel"),
        ("book jones in for 4 on wednesday at 7pm", "jones"),
        ("book Jan van der Berg a table for 4 friday 7pm", "Jan van der Berg"),
        ("pencil Smith-Jones in for 4 friday 7pm", "Smith-Jones"),
        ("can you book Mr and Mrs Brown in for friday at 7, 2 people", "Mr and Mrs Brown"),
        ("book Mr May for 4 friday 7pm", "Mr May"),
        ("add Jones for 4 on wednesday at 7pm", "Jones"),
        ("book Jones party for 4 wednesday 7pm", "Jones"),
        ("book wednesday 7pm 4 Jones", "Jones"),
        ("Garcia called, wants 2 on friday at 10pm", "Garcia"),
        ("phone booking: Silva, 2, sunday 7pm", "Silva"),
    ],
)
def test_whoever_is_booked_in_gives_the_booking_their_name(text, name):
    [found] = read(text, STAFF).intents
    assert (found.name, found.notes) == (name, "")
    assert all([found.day, found.time, parsing.party(found.party)])


@pytest.mark.parametrize(
    ("opening", "name"), [("Book Window", ""), ("Book Tbl", ""), ("book Mrs Patel", "Mrs Patel")]
)
def test_a_guest_names_someone_only_with_a_title(opening, name):
    assert details(f"{opening} for 4 friday at 7pm").name == name


@pytest.mark.parametrize(
    "text",
    [
        "Hi Maitred, table for 2 friday 7pm",
        "Window table for 2 friday 7pm",
        "book me a table friday 7pm for 2, Sarah is coming",
    ],
)
def test_staff_can_still_book_for_themselves(text):
    assert read(text, STAFF).intents[0].name == ""


@pytest.mark.parametrize("opening", ["book Jones for 4", "Jones called, wants 4"])
@pytest.mark.parametrize(
    "remark", ["deposit paid", "she's a difficult customer", "nut allergy, owes us £20"]
)
def test_what_staff_say_of_a_caller_is_noted(opening, remark):
    [found] = read(f"{opening} on friday at 9pm, {remark}", STAFF).intents
    assert (found.name, found.notes) == ("Jones", remark)


@pytest.mark.parametrize("opening", ["book jones", "Jones", "a table for Jones"])
def test_staff_need_say_less_to_name_a_guest(opening):
    [intent] = read(f"{opening} for 4 friday 7pm", replace(IDLE, staff=True)).intents
    assert intent.name.lower() == "jones"


@pytest.mark.parametrize("staff", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        *(
            f"book {what} for 4 at 7pm"
            for what in ["me", "a table", "dinner", "Friday", "us in", "terrace", "T2", "@Ben"]
        ),
        "Book A Table For 4 On The Terrace",
        "book Tastes of Brazil for 4 at 7pm",
        "table for 4 friday 7pm for my wife Sarah's birthday",
        "table for 4 friday 7pm for Mrs Patel's birthday",
        "table for 4 at 7pm for Easter",
        "table for 2 friday 7pm under @Ben",
    ],
)
def test_what_is_booked_or_celebrated_is_no_name(text, staff):
    assert read(text, replace(IDLE, staff=staff)).intents[0].name == ""


@pytest.mark.parametrize(
    ("company", "size"),
    [
        ("me, @Ben and @Cat", 3),
        ("@Ben and I", 2),
        ("me @Ben @cat.jones_99", 3),
        ("me, my wife and @member_Friday", 3),
        ("me, Ben and Cat", 3),
        ("me, Will and May", 3),
        ("me, Ben, Cat, Dan", 4),
        ("4: me, @Ben, @Cat and a friend", 4),
        ("me, will and may", None),
        ("me, @Ben and the gang", None),
        ("me and @everyone", None),
        ("@Ben and @Cat", None),
        ("4 with @Ben and @Cat", 4),
        ("4 with @Ben", 4),
    ],
)
def test_a_list_of_guests_is_counted_whole_or_not_at_all(company, size):
    found = details(f"a table tomorrow at 7pm for {company}")
    assert (parsing.party(found.party), found.day, found.name) == (size, "tomorrow", "")


@pytest.mark.parametrize("asked", ["day", "time", "party", "name"])
@pytest.mark.parametrize("text", ["@member_Friday", "@member_Four", "thanks @Ben and @Cat"])
def test_a_mention_answers_no_question(text, asked):
    assert details(text, asked) == Details()


def test_a_mention_outside_the_party_changes_nothing():
    assert details("table for 2 at 7pm, thanks @Ben") == details("table for 2 at 7pm")
    assert to_summary("yes thanks @Ben") == (Yes(),)


def test_a_yes_that_brings_someone_along_confirms_nothing():
    assert not consents(to_summary("yes plus @Ben"))


@pytest.mark.parametrize("time", ["7:30pm", "eight", "seven", "noon", "1930hrs"])
def test_an_at_sign_before_a_value_is_still_at(time):
    assert details(f"table for 4 friday @{time}").time == time
    assert reading(f"make it @{time}", bookings=1).intents == (Change(time=time),)


def test_an_at_sign_may_come_before_a_day():
    assert details("table for 4 7pm @tomorrow").day == "tomorrow"


async def test_mentioned_friends_get_their_seats(bistro):
    booking = await bistro.book("table for me, @Ben and @Cat on friday at 7pm")
    assert (booking.party, booking.name) == (3, "Ana")
