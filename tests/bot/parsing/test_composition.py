"""Days and times that are built from others are read whole, or not at all."""

from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import parsing

TUESDAY = date(2027, 3, 9)


def days(phrase, **options):
    found = parsing.days(phrase, TUESDAY, day_first=False, country="US", **options)
    return " ".join(f"{day:%m-%d}" if day.year == 2027 else str(day) for day in found)


def times(phrase, **options):
    return " ".join(f"{at:%H:%M}" for at in parsing.times(phrase, **options))


def table(text):
    return [[cell.strip() for cell in row.split("|")] for row in text.strip().splitlines()]


DAYS = """
    in june, the 5th | 06-05
    next month on the 3rd | 04-03
    the 5th of the month | 04-05
    5-Jun-28 | 2028-06-05
    Jun/5/2028 | 2028-06-05
    2028 June 5 | 2028-06-05
    june 5th '28 | 2028-06-05
    6 / 5 | 06-05
    20270605 | 06-05
    june fifth twenty twenty-eight | 2028-06-05
    the fifth of june two thousand and twenty nine | 2029-06-05
    june twenty second | 06-22
    next year on june 5 | 2028-06-05
    thursday the week after next | 03-25
    friday after next | 03-19 03-26
    this past friday | 03-05
    the monday after may 4th | 05-10
    the friday before the 20th | 03-19
    second sunday after april 1 | 04-11
    friday in the week of may 3rd | 05-07
    friday the week of march 8th | 03-12
    week commencing 3 may, thursday | 05-06
    friday in two weeks | 03-19 03-26
    in two weeks on friday | 03-19 03-26
    tuesday in 2 weeks | 03-23
    three fridays from now | 03-26
    two weeks on friday | 03-26
    friday fortnight | 03-26
    tomorrow week | 03-17
    3 weeks from tomorrow | 03-31
    a month and 2 days from today | 04-11
    ten days before june 5 | 05-26
    this time next week | 03-16
    the following day | 03-10
    in 5 working days | 03-16
    2 business days after may 28 | 06-01 06-02
    last Friday of the month | 03-26
    first Friday of the month | 04-02
    first Saturday in April | 04-03
    first monday in march | 2028-03-06
    second to last sunday in may 2028 | 2028-05-21
    the day after the last friday in april | 05-01
    end of the month | 03-31
    last day of next month | 04-30
    first weekend in may | 05-01 05-02
    sunday of the weekend after next | 03-28
    4 or 5 may | 05-04 05-05
    may 4th, 5th or 6th | 05-04 05-05 05-06
    4-6 may | 05-04 05-05 05-06
    between the 4th and the 6th of may | 05-04 05-05 05-06
    monday or thursday next week | 03-15 03-18
    thursday and sunday | 03-11 03-14
    tomorrow the 10th | 03-10
    tomorrow, wednesday march 10 | 03-10
    tomorrow the 12th | 03-10 03-12
    next week on the 17th | 03-17
    sunday ~~thursday~~ | 03-14
    thu/fri | 03-11 03-12
    this friday or next | 03-12 03-19
    the 2nd friday | 03-12 04-02
    a week on the 12th | 03-19
    tomorrow, early evening | 03-10
    in an hour and a half | 03-09
    in 48 hours | 03-11
    in 30 hours |
    two sundays before may 20 | 05-09
    2 the sunday after may 20 |
    4 next tuesday |
    april for 4 |
    25 in june |
    in the evening at 8 |
    ~~thursday~~ |
    fifth friday in june |
    a week after february 30 |
    31 april or 1 may |
    monday next week friday |
    any day but friday |
    not in an hour |
    after friday |
    the week of may 3rd |
    a week and a half |
    friday after 7 |
    6 to 8 |
    tomorrow 7 |
    $20 |
"""
TIMES = """
    twenty to eight | 07:40 19:40
    nineteen thirty | 19:30
    twenty one fifteen | 21:15
    three quarters past 6pm | 18:45
    19h30 | 19:30
    8,15pm | 20:15
    seven o five pm | 19:05
    eight and a half pm | 20:30
    7 in the evening | 19:00
    late evening at 9 | 21:00
    lunch time at 1 | 13:00
    6 in the pm | 18:00
    7pm or so | 19:00
    mid-day | 12:00
    mid night | 00:00
    12:30 noon | 12:30
    midafternoon | 14:00
    90 minutes before 9pm | 19:30
    an hour later than 6pm | 19:00
    7 to 9pm | 19:00 21:00
    7 - 10pm | 19:00 22:00
    6pm-8pm | 18:00 20:00
    noon until 2pm | 12:00 14:00
    5 to 7pm | 17:00 18:55 19:00
    ten to 8pm | 19:50
    7pm in the morning |
    9am tonight |
    4, 10pm |
    anything but 8 |
    no later than 8pm |
    <8pm |
    8pm CET |
"""


@pytest.mark.parametrize(("phrase", "expected"), table(DAYS))
def test_days(phrase, expected):
    assert days(phrase) == expected


@pytest.mark.parametrize(("phrase", "expected"), table(TIMES))
def test_times(phrase, expected):
    assert times(phrase) == expected


def test_a_phrase_may_count_from_the_value_that_it_changes():
    assert days("monday of the following week", current=date(2027, 4, 9)) == "04-12"
    assert days("the next day", current=date(2027, 4, 9)) == "04-10"
    assert times("two hours before that", current=time(21)) == "19:00"


WORDS = (
    "0 1 2 31 999 2199 2/30 1st last next this friday may easter nye week weekend month year day"
    " workday before after from in of or and to tomorrow end noon pm , -"
)


@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
def test_no_composition_raises_and_none_survives_a_negation(phrase):
    assert days(phrase, current=TUESDAY) is not None
    assert times(phrase, current=time(19), now=time(12)) is not None
    assert days(f"not {phrase}") == times(f"not {phrase}") == ""
