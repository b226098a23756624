"""A guest may point at a booking without describing it."""

import pytest

from bot.domain.intents import Book, Cancel, Change, Yes
from tests.support.intents import mean

pytestmark = pytest.mark.usefixtures("any_db")

SAME = "same as last time"
FRI, SAT = ("ana", "2027-03-12 19:00", 4), ("ana", "2027-03-13 19:00", 4)


async def agree(bistro, *messages, **line):
    for intent in *messages, Yes():
        await mean(bistro, intent, **line)


@pytest.fixture
async def booked(bistro):
    for day in "friday", "saturday":
        await agree(bistro, Book(day=day, time="7pm", party="4"))
    return bistro


@pytest.mark.parametrize("other", [Cancel("the other one"), Change(which="the other one")])
async def test_the_other_one_is_not_the_one_on_show(booked, other):
    await agree(booked, Cancel("friday"), other)
    assert await booked.sheet() == [FRI]


async def test_the_other_one_is_not_the_one_just_made(booked):
    await agree(booked, Cancel("the other one"))
    assert await booked.sheet() == [SAT]


async def test_a_change_moves_over_to_the_other_one(booked):
    await agree(booked, Change(which="friday", time="8pm"), Change(which="the other one"))
    assert await booked.sheet() == [FRI, ("ana", "2027-03-13 20:00", 4)]


async def test_last_time_may_be_past_but_not_cancelled(bistro):
    await agree(bistro, Book(day="friday", time="12:30am", party="4"))
    await agree(bistro, Book(day="sunday", time="8pm", party="2"), now="2027-03-10T12:00")
    await agree(bistro, Cancel("sunday"))
    await agree(bistro, Book(day="friday", time=SAME, party=SAME), now="2027-03-16T12:00")
    assert (await bistro.sheet())[1:] == [("ana", "2027-03-20 00:30", 4)]


async def test_with_no_last_time_the_guest_is_told_and_asked(bistro):
    said = await mean(bistro, Book(day="friday", time=SAME, party=SAME))
    assert "can't find an earlier booking" in said.text and "How many" in said.text
