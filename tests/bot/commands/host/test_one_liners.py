from datetime import date, datetime
from types import SimpleNamespace

import pytest

from bot.commands.command import Commands, Mistyped
from bot.commands.host import day_arguments, host_commands
from bot.services.clock import Clock
from bot.services.unit_of_work import UnitOfWork
from tests.support.restaurant import venue

HOUSE = venue(
    tables=[
        {"name": "T1", "seats": 2},
        {"name": "T2", "seats": 4, "area": "terrace"},
        {"name": "12", "seats": 4},
    ]
)
NOON = datetime(2027, 3, 9, 12, tzinfo=HOUSE.venue.timezone)
COMMANDS = Commands(host_commands(SimpleNamespace(house=HOUSE, clock=Clock(NOON))))


def parse(line):
    command, typed = COMMANDS.find(f"/host {line}")
    return command.parse(typed)


@pytest.mark.parametrize(
    ("line", "values"),
    [
        (
            "fri 7pm 4 Okonkwo 07700 900123 nut allergy",
            "fri|7pm|4|Okonkwo|07700 900123|nut allergy",
        ),
        ("fri Smith birthday 7pm 4", "fri|7pm|4|Smith||birthday"),
        ("4 Smith regular fri 7pm", "fri|7pm|4|Smith||regular"),
        ("fri 7pm Smith birthday party of 6", "fri|7pm|party of 6|Smith||birthday"),
        ("fri 7pm Smith vegan 4", "fri|7pm|4|Smith||vegan"),
        ("fri 7pm Smith 4 outside", "fri|7pm|4|Smith||outside"),
        ("fri 7pm 4 Daily Mail", "fri|7pm|4|Daily Mail||"),
        ("Keith Weekly fri 7pm 4", "fri|7pm|4|Keith Weekly||"),
        ("fri 7pm 2 Jo and Sun", "fri|7pm|2|Jo and Sun||"),
        ("fri 7pm 2 Smith, weekly regular", "fri|7pm|2|Smith||weekly regular"),
        ("fri 7pm 2 Ito Hates T2", "fri|7pm|2|Ito||Hates T2"),
        ("Okonkwo 4 fri 7pm", "fri|7pm|4|Okonkwo||"),
        ("4 10pm fri Smith", "fri|10pm|4|Smith||"),
        ("fri 4 7pm Smith", "fri|7pm|4|Smith||"),
        (
            "Ada Eze this friday at 7 for 4, cake for 2",
            "this friday|at 7|for 4|Ada Eze||cake for 2",
        ),
        ("Friday 12th March 7:30pm for four Li", "Friday 12th March|7:30pm|for four|Li||"),
        (
            "12 march 19:30 x4 jo smith +44 7700 900123",
            "12 march|19:30|x4|jo smith|+44 7700 900123|",
        ),
        ("07700 900123 12 march 7 pm 4 people Li", "12 march|7 pm|4 people|Li|07700 900123|"),
        ("2027-03-12 19:00 12 Li (415) 555-1234", "2027-03-12|19:00|12|Li|(415) 555-1234|"),
        ("tonight 7.30 two Jan van der Berg window", "tonight|7.30|two|Jan van der Berg||window"),
        ("fri half seven 4 Li Nut allergy", "fri|half seven|4|Li||Nut allergy"),
        ("fri 1930 4 May 1 highchair", "fri|1930|4|May||1 highchair"),
        ("fri 7pm 4 Li, cake on Sunday", "fri|7pm|4|Li||cake on Sunday"),
        ("fri 7pm 4 Li not T1, near terrace", "fri|7pm|4|Li||not T1, near terrace"),
        ("fri 7pm 4 name:Sun Li notes:7 vegans", "fri|7pm|4|Sun Li||7 vegans"),
        ("fri 7pm 2 adults 2 kids Li", "fri|7pm|2 adults 2 kids|Li||"),
        ("Li fri 7pm for 2 adults and a baby", "fri|7pm|for 2 adults and a baby|Li||"),
        ("fri 7pm 4 Li not on T1", "fri|7pm|4|Li||not on T1"),
        ("fri 7pm 4 Li, not on the terrace", "fri|7pm|4|Li||not on the terrace"),
        ("fri 7pm 4 Li, drinks on the terrace", "fri|7pm|4|Li||drinks on the terrace"),
        ("fri 7pm 4 Li, please note nuts", "fri|7pm|4|Li||please note nuts"),
        ("fri 7pm 4 Li tel: 07700 900123 no nuts", "fri|7pm|4|Li|07700 900123|no nuts"),
        ('fri 7pm 4 Li, cake says "Hi" on top', 'fri|7pm|4|Li||cake says "Hi" on top'),
        ("fri 7pm 4+1 Li", "fri|7pm|4+1|Li||"),
        ("Li for a birthday, fri 7pm 4", "fri|7pm|4|Li||for a birthday"),
        (
            "fri 7pm 4 Li Tel 07700 900123 notes by the window",
            "fri|7pm|4|Li|07700 900123|by the window",
        ),
        ('fri 7pm 4 "mary ann lee" "gluten free"', "fri|7pm|4|mary ann lee||gluten free"),
        ('Date: fri Time: 7pm Size: 4 Name: "Sun Li"', "fri|7pm|4|Sun Li||"),
        ("name=Li date=fri time=7pm covers=4", "fri|7pm|4|Li||"),
        ("--name Li --date fri --time 7pm --party 4", "fri|7pm|4|Li||"),
        (
            "fri 7pm 4 Li notes: note the step, table: quiet",
            "fri|7pm|4|Li||note the step, table: quiet",
        ),
        ("fri 7pm 4 Li, away from the terrace", "fri|7pm|4|Li||away from the terrace"),
    ],
)
def test_a_phone_booking_is_read_in_any_order(line, values):
    named = zip(("day", "time", "party", "name", "phone", "notes"), values.split("|"), strict=True)
    assert parse(f"add {line}") == {option: value for option, value in named if value}


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("walkin 3", {"party": "3"}),
        ("walkin Smith wheelchair 4", {"party": "4", "name": "Smith", "notes": "wheelchair"}),
        ("walkin birthday 4", {"party": "4", "notes": "birthday"}),
        ("walkin 4 smith T2", {"party": "4", "name": "smith", "tables": "T2"}),
        ("walkin 12", {"party": "12"}),
        ("walkin table 12 3", {"party": "3", "tables": "table 12"}),
        ("walkin Li 3 terrace 1h", {"party": "3", "name": "Li", "area": "terrace", "length": "1h"}),
        ("edit K2 8pm", {"booking": "K2", "time": "8pm"}),
        ("edit K2 sat 20:00 5", {"booking": "K2", "day": "sat", "time": "20:00", "party": "5"}),
        ("edit K2 party 5 2h", {"booking": "K2", "party": "party 5", "length": "2h"}),
        ("edit K2 30 min later", {"booking": "K2", "time": "30 min later"}),
        ("edit K2 notes cake at 9", {"booking": "K2", "notes": "cake at 9"}),
        ("edit K2 Notes: VIP", {"booking": "K2", "notes": "VIP"}),
        ("edit K2 name Ada Eze", {"booking": "K2", "name": "Ada Eze"}),
        ("edit K2 5pm reason a regular", {"booking": "K2", "time": "5pm", "reason": "a regular"}),
        ("walkin 2 Li on the terrace", {"party": "2", "name": "Li", "area": "terrace"}),
        ("move K2 to table 12", {"booking": "K2", "tables": "table 12"}),
        ("close table:12 date:fri", {"tables": "12", "day": "fri"}),
        ("close 24-26 dec", {"day": "24 dec to 26 dec"}),
        ("close fri-sun", {"day": "fri to sun"}),
        ("close T2 until sunday", {"day": "tonight to sunday", "tables": "T2"}),
        ("close T2 next week", {"day": "next week", "tables": "T2"}),
        ("seat Ada Eze", {"booking": "Ada Eze"}),
        ("move K2 T1+T2", {"booking": "K2", "tables": "T1+T2"}),
        ("close 24 dec dinner", {"day": "24 dec", "shift": "dinner"}),
        ("close dinner christmas eve", {"day": "christmas eve", "shift": "dinner"}),
        ("close T2 fri to sun, broken", {"day": "fri to sun", "tables": "T2", "reason": "broken"}),
    ],
)
def test_each_word_goes_to_its_option(line, options):
    assert parse(line) == options


@pytest.mark.parametrize(
    "line",
    [
        "add fri 7 4 Smith",
        "add Mrs Sun fri 7pm 4",
        "add 4 march 12 7pm Li",
        "add fri 7pm 8pm 4 Li",
        "add fri 7pm 4 5 Li",
        "add fri 7pm 4 Li time:8pm",
        "walkin 4 jo smith T2",
        "edit K2 6",
        "edit K2 8pn",
        "edit K2 +12",
        "close 30-2 jan",
        "close 24 dec diner",
        "close fri T22 broken",
        "close fri terace",
        "close fri sat",
        "pause fri T1",
        "close T2 for a week",
        "close T2 all week",
        "close T2 from friday",
        "close fri until further notice",
        "close every monday",
    ],
)
def test_what_could_be_two_things_is_refused(line):
    with pytest.raises(Mistyped):
        parse(line)


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("", "2027-02-10", "2027-03-09"),
        ("last week", "2027-03-01", "2027-03-07"),
        ("last month", "2027-02-01", "2027-02-28"),
        ("last 7 days", "2027-03-03", "2027-03-09"),
        ("next 2 weeks", "2027-03-09", "2027-03-22"),
        ("december", "2026-12-01", "2026-12-31"),
        ("2026", "2026-01-01", "2026-12-31"),
        ("saturday", "2027-03-06", "2027-03-06"),
        ("20 dec to 5 jan", "2026-12-20", "2027-01-05"),
        ("1 march to yesterday", "2027-03-01", "2027-03-08"),
        ("1-7 march", "2027-03-01", "2027-03-07"),
        ("the 30th", "2027-01-30", "2027-01-30"),
        ("since 1 feb", "2027-02-01", "2027-03-09"),
        ("2027-03-01 2027-03-14", "2027-03-01", "2027-03-14"),
    ],
)
def test_a_report_looks_back(phrase, first, last):
    period = day_arguments.period(UnitOfWork(None, HOUSE, NOON, ()), phrase)
    assert period == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    "phrase", ["lsat", "30", "0 days", "9 years", "2027-03-05 to 2027-03-01", "0001-01-01", "???"]
)
def test_a_period_that_is_unclear_or_too_long_is_refused(phrase):
    with pytest.raises(Mistyped):
        day_arguments.period(UnitOfWork(None, HOUSE, NOON, ()), phrase)


@pytest.mark.parametrize(
    "remark",
    [
        "anywhere but table T2",
        "hates table T2",
        "had T2 last time",
        "not keen on the terrace",
        "loathes terrace",
        "T2 is draughty",
        "T1 or T2",
        "avoid T1, T2",
        "cake for 3",
        "came last friday",
        "waited 20 min",
        "taxi at 9pm",
    ],
)
@pytest.mark.parametrize("joint", [" ", ", "])
def test_a_remark_stays_whole_and_gives_no_value(remark, joint):
    guest = {"party": "2", "name": "Ito", "notes": remark}
    assert parse(f"walkin 2 Ito{joint}{remark}") == guest
    booking = guest | {"day": "fri", "time": "7pm"}
    assert parse(f"add fri 7pm 2 Ito{joint}{remark}") == booking
    assert parse(f"add Ito{joint}{remark}, fri 7pm 2") == booking


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("7pm 4 Ito came last friday", "day"),
        ("fri for 4 Ito leaves by 9pm", "time"),
        ("fri 7pm Ito 1 highchair", "party"),
        ("fri 7pm Ito, 2 vegans", "party"),
    ],
)
def test_a_missing_value_is_not_made_up_from_a_remark(line, missing):
    assert missing not in parse(f"add {line}")


@pytest.mark.parametrize(
    ("line", "tables"),
    [
        ("fri 7pm 2 Ito table T2", "table T2"),
        ("fri 7pm 2 Ito birthday T2", "T2"),
        ("fri 7pm 2 T2 Ito", "T2"),
        ("fri 7pm 2 Ito T1, T2", "T1, T2"),
        ("Ito fri 7pm 2 T2 nut allergy", "T2"),
        ("fri 7pm 2 Ito, nut allergy, T2", "T2"),
        ("Ito hates T1 fri 7pm 2 T2", "T2"),
    ],
)
def test_a_table_that_stands_among_the_values_is_the_one_wanted(line, tables):
    assert parse(f"add {line}")["tables"] == tables


def test_a_remark_is_not_taken_for_the_name_of_a_walk_in():
    assert parse("walkin 2 anywhere but T2") == {"party": "2", "notes": "anywhere but T2"}


async def test_a_table_that_a_guest_hates_is_not_pinned(bistro):
    await bistro.host("add fri 7pm 2 Ito anywhere but table T2")
    [booking] = await bistro.bookings()
    assert (booking.notes or booking.staff_notes) == "anywhere but table T2"
    assert booking.tables == ("T1",)


@pytest.mark.parametrize(
    "line",
    [
        "add every friday 7pm 6 Rotary Club",
        "add fridays 7pm 6 Rotary Club",
        "add each fri 7pm 6 Rotary Club",
        "add fri 7pm 6 Rotary Club weekly",
        "add fri 7pm 6 rotary club every other week",
        "add wed and thu 7pm 6 Rotary Club",
        "add wed-fri 7pm 6 Rotary Club",
        "add 12 and 19 march 7pm 6 Rotary Club",
        "add fri 7pm 6 Rotary Club, until june",
        "add Rotary lunch club every friday 7pm 6",
        "add 7pm 6 Rotary Club day: fridays",
        "add fri 7pm 6 Rotary Club meets every friday",
        "add wed 9pm 2 Bo and the same next week",
        "add first friday of the month 7pm 6 Rotary Club",
        "edit CODE every saturday",
        "edit CODE saturdays",
        "edit CODE day: saturdays",
    ],
)
async def test_a_repeat_is_refused(bistro, line):
    booking = await bistro.book("table for 2 on thursday at 7pm")
    said = await bistro.host(line.replace("CODE", booking.code))
    assert "Repeats are not supported" in said.text
    assert "name:" in said.text
    assert await bistro.bookings() == [booking]


@pytest.mark.parametrize("remark", ["comes every friday", "each pays their own"])
def test_a_habit_in_a_remark_is_no_repeat(remark):
    assert parse(f"add fri 7pm 2 Ito, {remark}")["notes"] == remark
