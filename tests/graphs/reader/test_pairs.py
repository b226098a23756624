"""Two requests in one message."""

import pytest

from bot.domain.intents import Book, CallPerson, Cancel, Change, Remark, Yes
from tests.graphs.reader.test_reading import reading

MORE = Remark("more")
FRIDAY = Book(day="friday", time="7", party="2", new=True)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("table for 2 on friday at 7 and a table for 4 on sunday at 8", FRIDAY),
        ("table for 2 on friday at 7. Table for 4 on sunday at 8", FRIDAY),
        ("table for 2 on friday at 7 and the same on saturday", FRIDAY),
        ("table for 2 on friday at 7 and cancel my sunday booking", FRIDAY),
        ("cancel friday and book saturday at 8 for 2", Cancel("friday")),
        ("cancel friday and saturday", Cancel("friday")),
        ("move friday to 8pm and saturday to 9pm", Change(time="8pm", which="friday")),
    ],
)
def test_the_first_is_taken_whole_and_the_second_is_owned_up_to(text, first):
    bookings = 2 * ("cancel" in text or "move" in text)
    taken, more = reading(text, bookings=bookings).intents
    assert (type(taken), more) == (type(first), MORE)
    for key in "day", "time", "party", "which":
        assert getattr(taken, key, "") == getattr(first, key, "")


def test_both_are_done_where_they_cannot_clash():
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
    assert MORE not in reading(text, bookings=1).intents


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


def test_a_split_is_a_guess():
    assert not reading("table for 2 on friday at 7 and a table for 4 on sunday at 8").sure


async def test_the_guest_is_told_that_a_second_request_is_waiting(bistro):
    said = await bistro.say("Thursday at 7 for 3 and Saturday at 8 for 5")
    assert "one request at a time" in said.text
    assert "Thursday" in said.text
