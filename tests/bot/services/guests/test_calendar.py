"""Days and times that are easy to get wrong, and the calendar files that carry them."""

import pytest
from icalendar import Calendar

from tests.support.restaurant import venue

ALL_NIGHT = {
    "name": "Night",
    "days": ["sat"],
    "first_seating": "22:00",
    "last_seating": "03:00",
}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("2 people on monday at 7pm", "closed on Monday 15 March"),
        ("2 people on friday at 3pm", "We seat from 18:00 to 00:30"),
        ("2 people on friday at 7:10pm", "19:00"),
        ("2 people on 1 december at 7pm", "only open until Wednesday 7 July"),
        ("2 people on friday 13 march at 7pm", "Friday 12 March or Saturday 13 March"),
        ("2 people next friday at 7pm", "Friday 12 March or Friday 19 March"),
    ],
)
async def test_a_wish_that_cannot_be_met_gets_choices_and_no_proposal(bistro, text, says):
    said = await bistro.say(text)
    assert says in said.text
    assert said.buttons
    assert "Confirm" not in said.buttons
    await bistro.say("yes")
    assert await bistro.sheet() == []
    await bistro.press(said.buttons[0])
    await bistro.say("yes")
    assert len(await bistro.sheet()) == 1


async def test_a_time_that_has_passed_is_not_moved_to_another_day(bistro):
    said = await bistro.say("2 people tonight at 7pm", now="2027-03-09T20:10")
    assert "too late" in said.text
    assert said.buttons == ["20:30", "21:00", "21:30", "Tue 16 Mar 19:00"]


async def test_a_summary_that_time_overtakes_is_not_booked(bistro):
    await bistro.say("2 people tonight at 7pm", now="2027-03-09T18:50")
    await bistro.press("Confirm", now="2027-03-09T19:05")
    assert await bistro.sheet() == []


async def test_just_after_midnight_tonight_is_the_service_still_running(bistro):
    await bistro.say("2 people tonight at half past midnight", now="2027-03-13T00:05")
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", "2027-03-13 00:30", 2)]


async def test_a_time_that_the_clocks_skip_is_not_booked(open_restaurant):
    bistro = await open_restaurant(venue(shifts=[ALL_NIGHT]))
    said = await bistro.say("2 people on saturday 27 march at 1:30am")
    assert "clocks go forward" in said.text
    assert "01:30" not in said.buttons
    assert "02:00" in said.buttons


async def test_a_meal_across_the_repeated_hour_keeps_its_real_length(open_restaurant):
    bistro = await open_restaurant(venue(shifts=[ALL_NIGHT]), now="2027-10-20T12:00")
    booking = await bistro.book("2 people on saturday 30 october at 1:30am")
    assert (f"{booking.starts:%d %H:%M}", f"{booking.ends:%H:%M}") == ("31 00:30", "02:00")


async def test_an_hour_that_is_served_twice_a_day_is_asked_back(open_restaurant):
    day = {"name": "Day", "days": ["fri"], "first_seating": "07:00", "last_seating": "21:00"}
    bistro = await open_restaurant(venue(shifts=[day]))
    assert (await bistro.say("2 people on friday at 8")).buttons == ["08:00", "20:00"]


async def test_the_locale_decides_order_and_clock(open_restaurant):
    hall = await open_restaurant(venue("hall"))
    assert "Monday, April 5 at 7:00 PM" in (await hall.say("4/5 at 19:00 for 3")).text


async def test_each_calendar_file_is_its_organizers_update_to_the_last(open_restaurant):
    bistro, calendars = await open_restaurant(venue(venue={"name": 'A;B, "C": D'})), []
    for text in "4 people on friday at 7pm", "can we make it 8pm", "cancel my booking":
        await bistro.say(text)
        [path] = (await bistro.say("yes")).files
        calendars.append(Calendar.from_ical(path.read_bytes()))
    assert [calendar.get("method") for calendar in calendars] == ["PUBLISH", "PUBLISH", "CANCEL"]
    events = [event for calendar in calendars for event in calendar.events]
    assert len({(event["uid"], event["organizer"]) for event in events}) == 1
    assert events[0]["organizer"].params["cn"] == 'A;B, "C": D'


async def test_a_calendar_file_shown_in_a_channel_names_nobody(bistro):
    await bistro.say("/book day:fri time:7pm party:2 name:Zebedee")
    [path] = (await bistro.say("yes", channel="general")).files
    assert "Zebedee" not in path.read_text().replace("\n ", "")
