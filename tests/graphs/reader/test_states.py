"""Plain sentences mean the same whatever the bot has just asked."""

import pytest

from bot.domain.intents import (
    Book,
    CallPerson,
    Cancel,
    Change,
    ForgetMe,
    JoinWaitlist,
    LeaveWaitlist,
    MyBookings,
    RunningLate,
)
from tests.graphs.reader.test_reading import reading

DRAFTING = [("day", ""), ("time", ""), ("party", ""), ("name", ""), ("confirm", "book")]
STATES = [("", ""), *DRAFTING, ("which", ""), ("what", ""), ("confirm", "change")]
EVERY_STATE = [*STATES, ("confirm", "cancel")]


def heard(text, states, bookings=2):
    return {reading(text, *state, bookings).intents for state in states}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("my bookings", MyBookings()),
        ("do I have a booking?", MyBookings()),
        ("when is my reservation?", MyBookings()),
        ("talk to a person", CallPerson()),
        ("put me on the waitlist", JoinWaitlist()),
        ("take me off the waiting list, please", LeaveWaitlist()),
        ("running 15 minutes late", RunningLate()),
        ("we'll be a bit late", RunningLate()),
        ("forget me", ForgetMe()),
        (
            "another table for 4 on sunday at 8",
            Book(day="sunday", time="8", party="4", new=True, another=True),
        ),
    ],
)
def test_a_plain_request_is_heard_in_every_state(text, meant):
    assert heard(text, EVERY_STATE) == {(meant,)}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("cancel my booking", Cancel("my booking")),
        ("cancel both", Cancel("both")),
        ("and cancel friday", Cancel("friday")),
        ("cancel booking KR47X2", Cancel("KR47X2")),
        ("change my booking to 8pm", Change(time="8pm", which="my booking")),
    ],
)
def test_an_existing_booking_can_be_named_while_another_is_drafted(text, meant):
    assert heard(text, DRAFTING) == {(meant,)}


@pytest.mark.parametrize(
    "text", ["my son has a nut allergy", "talk to a person, I have a nut allergy"]
)
def test_an_allergy_is_kept_in_every_state(text):
    for intents in heard(text, EVERY_STATE):
        assert any("nut allergy" in getattr(intent, "notes", "") for intent in intents)
        assert not any(getattr(intent, "which", "") for intent in intents)


@pytest.mark.parametrize(
    "text", ["anywhere is fine", "inside or outside, don't mind", "no terrace please"]
)
def test_a_wish_for_an_area_can_be_taken_back(text):
    assert {intents[0].area for intents in heard(text, DRAFTING, 0)} == {"anywhere"}


@pytest.mark.parametrize(
    ("text", "asked", "details"),
    [
        ("yesterday at 7", "day", {"day": "yesterday", "time": "7"}),
        ("last friday", "day", {"day": "last friday"}),
        ("-2", "party", {"party": "-2"}),
        ("April May", "name", {"name": "April May"}),
        ("Mrs. Edith Pomeroy", "name", {"name": "Mrs. Edith Pomeroy"}),
    ],
)
def test_an_answer_is_not_trimmed_into_another(text, asked, details):
    assert reading(text, asked).intents == (Book(**details),)
