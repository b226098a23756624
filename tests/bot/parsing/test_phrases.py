from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import parsing

WEDNESDAY = date(2027, 3, 10)


def days(phrase, today=WEDNESDAY, day_first=False, **options):
    return [f"{day:%m-%d}" for day in parsing.days(phrase, today, day_first=day_first, **options)]


def times(phrase, **options):
    return [f"{at:%H:%M}" for at in parsing.times(phrase, **options)]


@pytest.mark.parametrize(
    ("phrase", "day"),
    [
        ("tmrw", "03-11"),
        ("2nite", "03-10"),
        ("sat night", "03-13"),
        ("firday", "03-12"),
        ("Friday next week", "03-19"),
        ("the day after tomorrow", "03-12"),
        ("a week on Friday", "03-19"),
        ("in two weeks and 3 days", "03-27"),
        ("the twenty-first", "03-21"),
        ("the 3rd", "04-03"),
        ("Sat, March 20th, 2027", "03-20"),
        ("2027-04-01", "04-01"),
        ("day 15 March", "03-15"),
        ("last day of March", "03-31"),
        ("19/3", "03-19"),
        ("last Friday of this month", "03-26"),
        ("yesterday", "03-09"),
        ("last friday", "03-05"),
        ("new year's eve", "12-31"),
    ],
)
def test_a_day_is_read_however_it_is_written(phrase, day):
    assert days(phrase) == [day]


def test_the_locale_orders_day_and_month():
    assert (days("4/5"), days("4/5", day_first=True)) == (["04-05"], ["05-04"])


def test_a_date_with_no_year_is_its_next_occurrence():
    assert parsing.days("March 9", WEDNESDAY, day_first=False) == [date(2028, 3, 9)]


def test_next_friday_has_two_readings_only_until_friday():
    assert days("next friday") == ["03-12", "03-19"]
    assert days("next friday", today=date(2027, 3, 12)) == ["03-19"]


def test_a_weekday_that_contradicts_its_date_gives_both():
    assert days("Friday 13 March") == ["03-12", "03-13"]


@pytest.mark.parametrize(
    ("phrase", "day"),
    [("a day later", "04-10"), ("the week after", "04-16"), ("same day", "04-09")],
)
def test_a_relative_day_needs_one_to_change(phrase, day):
    assert days(phrase, current=date(2027, 4, 9)) == [day]
    assert days(phrase) == []


def test_a_day_of_the_month_stays_near_the_booking_that_it_moves():
    assert days("the 20th", current=date(2027, 4, 9)) == ["04-20"]


@pytest.mark.parametrize(
    "phrase",
    ["30 February", "13/13", "soon", "friday saturday", "not sat", "for a", "one in the afternoon"],
)
def test_a_day_that_is_impossible_or_half_understood_is_refused(phrase):
    assert days(phrase) == []


@pytest.mark.parametrize(
    ("phrase", "readings"),
    [
        ("7", ["07:00", "19:00"]),
        ("645", ["06:45", "18:45"]),
        ("half six", ["06:30", "18:30"]),
        ("7 p.m.", ["19:00"]),
        ("nine p m", ["21:00"]),
        ("19h30", ["19:30"]),
        ("six forty-five pm", ["18:45"]),
        ("quarter to 12 in the morning", ["11:45"]),
        ("half past midnight", ["00:30"]),
        ("1 at night", ["01:00"]),
        ("8ish tonight", ["20:00"]),
        ("7 or 8pm", ["19:00", "20:00"]),
        ("evening", []),
        ("25:00", []),
        ("6 to 7", []),
        ("after 7", []),
        ("6 at 10", []),
    ],
)
def test_a_time_has_every_reading_that_its_words_allow(phrase, readings):
    assert times(phrase) == readings


def test_a_relative_time_counts_from_the_booking_or_from_now():
    assert times("an hour and a half earlier", current=time(19)) == ["17:30"]
    assert times("in half an hour", now=time(23, 45)) == ["00:15"]
    assert times("45 min later") == []


@pytest.mark.parametrize(
    ("phrase", "size"),
    [
        ("party of twelve", 12),
        ("me, my wife and our 2 kids", 4),
        ("me my brother and his twins", 4),
        ("me + 3", 4),
        ("two couples and a baby", 5),
        ("Jo, Alex and me", 3),
        ("with my parents", 3),
        ("4 people, 3 adults and 1 baby", 4),
        ("5 including me", 5),
        ("2 adults and a dog", 2),
        ("me and my family", None),
        ("me and the kids", None),
        ("3 or 4", None),
        ("4 people 8", None),
        ("half a dozen", 6),
        ("two families of 4 each", 8),
        ("10 players + 2 coaches", 12),
        ("my wife and I, together with our three sons", 5),
        ("5 including me and 2 kids", 5),
        ("5 including me plus 2 clients", 7),
        ("two and another couple", 4),
        ("4 generations, 8", None),
        ("2 tables", None),
        ("-2", None),
        ("0", None),
    ],
)
def test_a_party_is_counted_or_refused(phrase, size):
    assert parsing.party(phrase) == size


@pytest.mark.parametrize(
    ("phrase", "size"),
    [("one more is coming", 5), ("+2", 6), ("2 dropped out", 2), ("4 fewer", None)],
)
def test_a_relative_party_needs_one_to_change(phrase, size):
    assert parsing.party(phrase, current=4) == size
    assert parsing.party(phrase) is None


@pytest.mark.parametrize(
    ("phrase", "length"),
    [("half an hour", 30), ("90", 90), ("2h", 120), ("1.5 hours", 90), ("a while", None)],
)
def test_a_length_of_time_is_in_minutes(phrase, length):
    assert parsing.minutes(phrase) == length


@pytest.mark.parametrize(
    ("phrase", "window"),
    [
        ("an hour either way", (60, 60)),
        ("up to 30 min later", (0, 30)),
        ("between 7 and 9:30", (60, 90)),
        ("any time", (720, 720)),
        ("not really", None),
    ],
)
def test_flexibility_is_minutes_before_and_after(phrase, window):
    assert parsing.window(phrase, time(20)) == window


WORDS = (
    "0 1 7 31 999 9999 2/30 7:61 a half week day month hour min or and to past last next the th"
    " friday may me more in from , + -"
)


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text())
def test_any_phrase_gives_a_value_or_a_refusal(phrase):
    assert days(phrase, current=WEDNESDAY) is not None
    assert times(phrase, current=time(19), now=time(12)) is not None
    assert (parsing.party(phrase, current=4) or 1) > 0
    assert (parsing.minutes(phrase) or 0) >= 0
    assert min(parsing.window(phrase, time(20)) or (0, 0)) >= 0


def test_an_overlong_phrase_is_refused():
    assert parsing.party("me and " * 600 + "me") is None
