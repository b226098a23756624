"""Several requests in one message."""

import pytest

from bot.domain.intents import Also, Book, CallPerson, Cancel, Change, Yes
from graphs.reader import is_parted
from tests.graphs.reader.test_reading import reading


def table(day, time, party):
    return Book(day=day, time=time, party=party, new=True, another=True)


FRIDAY = table("friday", "7", "2")


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (
            "table for 2 on friday at 7 and a table for 4 on sunday at 8",
            FRIDAY,
            table("sunday", "8", "4"),
        ),
        (
            "table for 2 on friday at 7. Table for 4 on sunday at 8",
            FRIDAY,
            table("sunday", "8", "4"),
        ),
        (
            "table for 2 on friday at 7 and the same on saturday",
            FRIDAY,
            table("saturday", "7", "2"),
        ),
        ("table for 2 on friday at 7 and cancel my sunday booking", FRIDAY, Cancel("sunday")),
        (
            "cancel friday and book saturday at 8 for 2",
            Cancel("friday"),
            table("saturday", "8", "2"),
        ),
        ("cancel friday and saturday", Cancel("friday"), Cancel("saturday")),
        (
            "move friday to 8pm and saturday to 9pm",
            Change(time="8pm", which="friday"),
            Change(time="9pm", which="saturday"),
        ),
    ],
)
def test_each_request_keeps_its_own_values(text, first, second):
    bookings = 2 * ("cancel" in text or "move" in text)
    assert reading(text, bookings=bookings).intents == (first, Also(), second)


def test_a_list_of_days_is_a_cancellation_each():
    found = reading("cancel friday and saturday and sunday", bookings=3).intents
    assert found[::2] == (Cancel("friday"), Cancel("saturday"), Cancel("sunday"))


def test_an_allergy_beside_a_cancellation_goes_with_the_new_table():
    text = "cancel friday, my son has a nut allergy, and book sunday at 7pm for 2"
    assert "nut allergy" in reading(text, bookings=1).intents[-1].notes


def test_what_needs_no_summary_is_done_beside_the_request():
    both = reading("table for 2 on friday at 7 and can I talk to a person").intents
    assert both == (FRIDAY, CallPerson())
    both = reading("yes and cancel my sunday booking", "confirm", "book", 1).intents
    assert both == (Yes(), Cancel("sunday"))


@pytest.mark.parametrize(
    "text",
    [
        "table for 2 friday at 7, no wait, saturday at 8",
        "I can't make Friday and Saturday would be better",
        "me and my wife on friday at 7 and we need a highchair",
        "we can't come on friday and need to cancel",
    ],
)
def test_one_request_with_an_and_in_it_is_one(text):
    assert not is_parted(reading(text, bookings=1).intents)


@pytest.mark.parametrize(
    "text",
    [
        "there are 4 of us staying thursday and we want to book friday 7pm",
        "we land on thursday at 3pm and need a table for 2 on friday at 7pm",
        "table for 2 friday at 7pm and we are leaving on Sunday",
        "book a table for 4 friday 7pm and we might be 10 minutes late",
    ],
)
def test_context_is_no_request(text):
    [intent] = reading(text).intents
    assert (type(intent), intent.day, intent.time) == (Book, "friday", "7pm")


async def test_two_tables_take_one_yes_and_share_an_allergy(bistro):
    await bistro.say("Thursday at 7 for 3 and Saturday at 8 for 5. My son has a nut allergy")
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", "2027-03-11 19:00", 3), ("ana", "2027-03-13 20:00", 5)]
    assert all("nut allergy" in booking.notes for booking in await bistro.bookings())


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("cancel both", []),
        ("please cancel the two of them", []),
        ("cancel everything except saturday", [("ana", "2027-03-13 20:00", 5)]),
        ("cancel all but thursday", [("ana", "2027-03-11 19:00", 3)]),
        ("don't cancel thursday, cancel saturday", [("ana", "2027-03-11 19:00", 3)]),
        ("keep Thursday but cancel the other one", [("ana", "2027-03-11 19:00", 3)]),
        ("keep Saturday but cancel the other one", [("ana", "2027-03-13 20:00", 5)]),
    ],
)
async def test_a_cancellation_takes_just_the_bookings_that_it_points_at(bistro, text, left):
    await bistro.book("Thursday at 7 for 3")
    await bistro.book("another table on Saturday at 8 for 5")
    await bistro.say(text)
    await bistro.say("yes")
    assert await bistro.sheet() == left
