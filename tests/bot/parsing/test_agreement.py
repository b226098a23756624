"""A value means the same in chat, in a sum, in a command and in a spreadsheet."""

from datetime import date, time

import pytest

from bot import parsing
from bot.parsing import clock, day_cells, numbers, table_lists, time_cells


@pytest.mark.parametrize(
    ("words", "number"),
    [("eighty", 80), ("seventy-two", 72), ("twenty one", 21), ("a hundred and twenty", 120)],
)
def test_numbers(words, number):
    assert parsing.party(words) == parsing.party(f"{words} people") == number
    assert numbers.whole_number(words) == int(numbers.in_figures(words)) == number


async def test_a_party_of_eighty_is_heard(bistro):
    assert "80 people" in (await bistro.say("a table for eighty on friday at 7pm")).text


@pytest.mark.parametrize("text", ["2027-03-12", "12/3/27", "Fri 12 Mar 2027", "12th March 2027"])
def test_days(text):
    [day] = parsing.days(text, date(2027, 3, 9), day_first=True)
    assert day_cells.readings(text, "en_GB")["dmy"] == day == date(2027, 3, 12)


@pytest.mark.parametrize("text", ["friday", "tomorrow", "12 March", "2027-02-30", "1/1/2300"])
def test_a_cell_needs_a_whole_real_date(text):
    assert day_cells.readings(text, "en_GB") == {}


@pytest.mark.parametrize(
    ("text", "at"), [("7:30pm", time(19, 30)), ("19:30", time(19, 30)), ("12am", time(0))]
)
def test_times(text, at):
    assert parsing.times(text) == [time_cells.clock_of(text).at] == [at]
    assert clock.strict(text) == (at if text == "19:30" else None)


@pytest.mark.parametrize(
    "text", ["t1+12", "T1, 12", "tables T1 and 12", "T1 12", "T1/12.0", "T1, 12,"]
)
def test_table_lists(text):
    assert table_lists.names(text, ["T1", "12", "Bar and Grill"], spaced=True) == ("T1", "12")


def test_a_tables_name_is_whole_whether_or_not_it_is_known():
    named = table_lists.names("bar and grill+Old Snug", ["Bar and Grill"])
    assert named == ("Bar and Grill", "Old Snug")
    assert table_lists.names("Bar 2", ["Bar", "2"]) == ("Bar 2",)
