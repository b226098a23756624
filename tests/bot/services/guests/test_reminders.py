import pytest

from bot.platforms import Undeliverable
from tests.support.restaurant import told


async def reminders(bistro, now):
    return told(await bistro.send(now=now), "ana")


@pytest.mark.parametrize(
    ("meal", "before", "due"),
    [
        ("friday at 7pm", "2027-03-11T18:59", "2027-03-11T19:00"),
        ("friday at 11pm", "2027-03-12T08:59", "2027-03-12T09:00"),
        ("friday at half past midnight", "2027-03-12T08:59", "2027-03-12T09:00"),
    ],
)
async def test_one_reminder_comes_a_day_ahead_and_never_at_night(bistro, meal, before, due):
    await bistro.book(f"2 people on {meal}")
    assert await reminders(bistro, before) == []
    assert len(await reminders(bistro, due)) == 1
    await bistro.restart()
    assert await reminders(bistro, "2027-03-12T17:00") == []


async def test_a_reminder_shows_the_booking_as_it_stands(bistro):
    await bistro.book("2 people on friday at 7pm")
    await bistro.say("move it to sunday at 8pm for 4 people")
    await bistro.say("yes")
    assert await reminders(bistro, "2027-03-12T12:00") == []
    [text] = await reminders(bistro, "2027-03-13T20:00")
    assert "Sunday 14 March at 20:00, 4 people" in text


async def test_a_small_change_after_the_reminder_brings_no_second_one(bistro):
    await bistro.book("2 people on friday at 7pm")
    await reminders(bistro, "2027-03-11T19:00")
    await bistro.press("Change")
    await bistro.say("9pm")
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", "2027-03-12 21:00", 2)]
    assert await reminders(bistro, "2027-03-12T12:00") == []


async def test_no_reminder_follows_a_booking_just_made_or_a_meal_gone_by(bistro):
    await bistro.book("2 people tonight at 7pm")
    await bistro.book("another table for 2 on friday at 7pm")
    assert await reminders(bistro, "2027-03-09T13:00") == []
    assert await reminders(bistro, "2027-03-12T19:30") == []


@pytest.mark.parametrize("answer", [{"press": "Keep"}, {"text": "yes"}])
async def test_a_guest_reconfirms(bistro, answer):
    await bistro.book("2 people on friday at 7pm")
    await reminders(bistro, "2027-03-11T19:00")
    await bistro.send(user="ana", **answer)
    assert (await bistro.bookings())[0].reconfirmed


async def test_cancelling_from_a_reminder_takes_a_summary_and_a_yes(bistro):
    await bistro.book("2 people on friday at 7pm")
    await reminders(bistro, "2027-03-11T19:00")
    await bistro.say("no")
    await bistro.press("Cancel")
    assert len(await bistro.sheet()) == 1
    await bistro.press("Confirm")
    assert await bistro.sheet() == []


async def test_a_reminder_waits_while_a_summary_is_open(bistro):
    await bistro.book("2 people on friday at 7pm")
    await bistro.say("cancel my booking", now="2027-03-11T18:55")
    assert await reminders(bistro, "2027-03-11T19:00") == []
    assert len(await reminders(bistro, "2027-03-11T19:30")) == 1
    await bistro.say("yes")
    assert len(await bistro.sheet()) == 1


async def test_an_allergy_that_comes_with_the_yes_is_saved(bistro):
    await bistro.book("2 people on friday at 7pm")
    await reminders(bistro, "2027-03-11T19:00")
    await bistro.say("yes, and one of us has a nut allergy")
    [booking] = await bistro.bookings()
    assert booking.reconfirmed
    assert "nut allergy" in booking.notes


async def test_a_yes_with_a_new_time_moves_the_booking_in_the_reminder(bistro):
    await bistro.book("2 people on friday at 7pm")
    await reminders(bistro, "2027-03-11T19:00")
    await bistro.say("yes but make it 8pm")
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", "2027-03-12 20:00", 2)]


async def test_a_late_answer_is_about_the_booking_in_the_reminder(bistro):
    await bistro.book("2 people on friday at 7pm")
    await bistro.book("another table for 2 on sunday at 7pm")
    await reminders(bistro, "2027-03-11T19:00")
    await bistro.say("yes but we'll be 3", now="2027-03-11T21:00")
    await bistro.say("yes")
    assert [party for *_, party in await bistro.sheet()] == [3, 2]


async def test_a_closed_dm_is_flagged_to_staff_and_stops_nothing(bistro):
    for user in "ana", "ben":
        await bistro.book("2 people on friday at 7pm", user)
    send = bistro.terminal.send

    async def refuse_ana(item):
        if item.to.user == "ana":
            raise Undeliverable
        await send(item)

    bistro.terminal.send = refuse_ana
    said = await bistro.send(now="2027-03-11T19:00")
    assert len(told(said, "ben")) == 1
    assert any("couldn't deliver this to Ana" in text for text in told(said, "staff"))


async def test_running_late_reaches_staff_and_moves_nothing(bistro):
    booking = await bistro.book("2 people tonight at 7pm")
    said = await bistro.say("running 15 minutes late", now="2027-03-09T19:02")
    assert any(booking.code in text and "15 minutes" in text for text in told(said, "staff"))
    assert await bistro.bookings() == [booking]
