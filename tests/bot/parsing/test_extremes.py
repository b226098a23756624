"""No phrase raises, however extreme, whoever types it."""

import logging
import random
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import parsing

TODAY = date(2027, 3, 9)
FIGURES = ["0", "00", "9999", "99999999", "9" * 30, "٩٩٩٩", "９９", "፩", "²", "½", "1e9", "-1"]
SHAPES = [
    *["9999-12-31", "0001-01-01", "2199-12-31", "1970-01-01", "31/12/9999", "1 jan 0001"],
    *["{}", "{}-12-31", "31 dec {}", "{}/{}/{}", "the {}th", "in {} days", "{} weeks ago"],
    *["{} days after 9999-12-01", "friday 9999-12-31", "in {} months", "last {} years"],
    *["{}:{}", "{}pm", "{} min later", "in {} hours", "{}.{} hours", "{} past {}", "{} to {}"],
    *["{} people", "{} couples", "{} more", "{} families of {}", "x{}"],
]
GUEST = [
    "/book day: {} time: 00:30 party: 2",
    "/book day: friday time: {} party: 2",
    "/book day: friday time: 7pm party: {}",
    "table for 2 at 00:30 on {}",
    "move my booking to {}",
    "cancel {}",
    "put me on the waitlist, {} either way",
    "/plan {}",
]
STAFF = [
    "add {} 00:30 2 Li",
    "add day: {} time: 00:30 party: 2 name: Li reason: asked",
    "add day: fri time: {} party: 2 name: Li reason: asked",
    "add day: fri time: 7pm party: {} name: Li",
    "add fri 7pm 2 Li length: {}",
    *["walkin {}", "edit CODE {}", "day {}", "waitlist {}", "report {}", "report {} to today"],
    *["report since {}", "close {}", "close today to {}", "open {}"],
]


def extreme(rng):
    return rng.choice(SHAPES).format(*rng.choices(FIGURES, k=3))


@pytest.mark.parametrize("phrase", ["9999-12-31", "0001-01-01", "1 jan 2200", "31/12/1969"])
def test_a_day_at_the_far_ends_of_the_calendar_has_no_value(phrase):
    assert parsing.days(phrase, TODAY, day_first=True) == []


@given(st.randoms(use_true_random=False).map(extreme))
def test_an_extreme_phrase_gives_a_usable_value_or_none(phrase):
    for current in None, date(2199, 12, 31):
        found = parsing.days(phrase, TODAY, day_first=True, current=current)
        assert all(1970 <= day.year < 2200 for day in found)
    assert parsing.times(phrase, current=time(23, 59), now=time(0)) is not None
    assert (parsing.party(phrase, current=4) or 1) > 0
    assert 0 <= (parsing.minutes(phrase) or 0) < 20_000
    assert max(parsing.window(phrase, time(20)) or (0, 0)) < 20_000


async def test_the_last_day_of_the_calendar_gets_a_plain_answer(bistro):
    said = await bistro.say("/book day: 9999-12-31 time: 00:30 party: 2")
    assert "didn't catch the day" in said.text
    assert "which day" in said.text.lower()
    assert await bistro.sheet() == []


async def test_no_extreme_phrase_fails_a_turn(bistro, caplog):
    rng = random.Random(0)
    code = (await bistro.book("table for 2 on friday at 7pm", "guest0")).code
    for n in range(6):
        for line in GUEST:
            await bistro.say(line.format(extreme(rng)), f"guest{n}")
        for line in STAFF:
            await bistro.host(line.format(extreme(rng)).replace("CODE", code))
    assert [r.message for r in caplog.records if r.levelno >= logging.ERROR] == []
