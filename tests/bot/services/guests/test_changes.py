"""A change alters what it was asked to, and nothing else."""

import pytest

from bot.domain.booking import Status
from bot.domain.intents import Book, Remark
from tests.support.intents import mean
from tests.support.restaurant import Manager, told, venue

pytestmark = pytest.mark.usefixtures("any_db")

FOUR = "4 people on friday at 7pm"


async def agree(bistro, text, user="ana", **line):
    await bistro.say(text, user, **line)
    return await bistro.say("yes", user)


@pytest.fixture
async def asking(open_restaurant):
    """Ana has a table for four, and has asked staff to make it eight."""
    bistro = await open_restaurant(venue(joins=[{"tables": ["T2", "T3"]}]))
    await bistro.book(FOUR)
    await agree(bistro, "make it 8 people")
    return bistro


async def test_an_approved_request_keeps_what_was_changed_since(asking):
    await agree(asking, "my son has a nut allergy")
    [booking] = await asking.bookings()
    await asking.host(f"edit {booking.code} 8pm 07700 900123 notes: regular")
    await Manager(asking).press("Approve")
    [booking] = await asking.bookings()
    assert await asking.sheet() == [("ana", "2027-03-12 20:00", 8)]
    assert (booking.notes, booking.phone) == ("my son has a nut allergy", "07700 900123")
    assert booking.staff_notes == "regular"


async def test_a_request_that_a_later_change_contradicts_is_withdrawn_aloud(asking):
    [booking] = await asking.bookings()
    said = await asking.host(f"edit {booking.code} for 5")
    assert any("withdrawn your request" in text for text in told(said, "ana"))
    await Manager(asking).press("Approve")
    assert await asking.sheet() == [("ana", "2027-03-12 19:00", 5)]


async def test_a_need_given_with_a_request_outlives_its_refusal(bistro, boss):
    booking = await bistro.book(FOUR)
    await agree(bistro, "make it 8 people, and I have a nut allergy")
    await boss.press("Decline")
    assert "nut allergy" in (await boss.now(booking)).notes


async def test_a_guests_move_keeps_the_length_and_table_that_staff_chose(bistro, boss):
    booking = await bistro.book("2 people on friday at 7pm")
    await bistro.host(f"edit {booking.code} 3h T3")
    await agree(bistro, "make it 7:30")
    moved = await boss.now(booking)
    assert await bistro.sheet() == [("ana", "2027-03-12 19:30", 2)]
    assert (moved.minutes, moved.tables, moved.pinned) == (180, ("T3",), True)


async def test_a_pin_that_no_longer_fits_gives_way_but_the_length_does_not(bistro, boss):
    booking = await bistro.book("2 people on friday at 6pm")
    await bistro.host(f"edit {booking.code} 3h T3")
    await boss.add("fri 9pm 6 Li")
    await agree(bistro, "make it 7:30")
    moved = await boss.now(booking)
    assert (moved.minutes, moved.tables, moved.pinned) == (180, ("T1",), False)


async def test_other_times_are_offered_for_the_chosen_length(bistro, boss):
    booking = await bistro.book("6 people on friday at 6pm")
    await bistro.host(f"edit {booking.code} 3h")
    await boss.add("fri 9:30pm 6 Li")
    said = await bistro.say("make it 7:30")
    assert "18:30" in said.buttons and not {"19:00", "20:00", "Confirm"} & set(said.buttons)


@pytest.mark.parametrize(
    ("now", "change", "late"),
    [
        ("20:15", "move it to saturday", 1),
        ("20:15", "make it 10pm", 1),
        ("17:00", "move it to saturday", 1),
        ("19:05", "make it 7:30", 0),
        ("12:00", "move it to saturday", 0),
    ],
)
async def test_moving_at_short_notice_is_a_late_cancellation(bistro, boss, now, change, late):
    booking = await bistro.book(FOUR)
    await agree(bistro, change, now=f"2027-03-12T{now}")
    moved = await boss.now(booking)
    assert moved.status is Status.CONFIRMED and moved.starts != booking.starts
    assert f"Late cancellations: {late}" in (await bistro.host("report today")).text


async def test_an_edit_does_not_lose_a_reminder_that_waits_for_the_morning(bistro):
    booking = await bistro.book("2 people on friday at 11pm")
    await bistro.host(f"edit {booking.code} for 3", now="2027-03-12T08:00")
    assert told(await bistro.send(now="2027-03-12T09:00"), "ana")


async def test_bookings_keep_their_clock_time_in_a_new_time_zone(bistro):
    await bistro.book("6 people on friday at 7pm")
    await bistro.book("2 people on 2 April at 7pm")
    await bistro.say("6 people on friday at 7pm", "ben")
    await bistro.press("Join the waitlist", "ben")
    before = await bistro.sheet()
    said = await bistro.reopen_as(venue(venue={"timezone": "America/New_York"}))
    assert await bistro.sheet() == before and "time zone" in told(said, "staff")[0]
    assert "19:00" in (await bistro.say("/bookings", "ben")).text
    assert not told(await bistro.send(now="2027-03-11T18:59"), "ana")
    assert told(await bistro.send(now="2027-03-11T19:00"), "ana")


async def test_moving_because_the_table_is_still_taken_is_not_late(bistro, boss):
    await boss.add("fri 7pm 6 Over")
    await bistro.book("6 people on friday at 8:30pm")
    await bistro.host("seat Over", now="2027-03-12T19:00")
    await agree(bistro, "make it 9:30pm", now="2027-03-12T20:50")
    assert [b.status for b in await bistro.bookings()] == [Status.SEATED, Status.CONFIRMED]
    assert ("ana", "2027-03-12 21:30", 6) in await bistro.sheet()


async def test_a_need_given_with_a_move_that_fails_is_kept(bistro, boss):
    await boss.add("fri 7pm 6 Li")
    booking = await bistro.book("6 people on saturday at 7pm")
    said = await bistro.say("move it to friday at 7pm, and my son is allergic to eggs")
    assert "added your note" in said.text
    await bistro.press("20:30")
    await bistro.say("no")
    assert "eggs" in (await boss.now(booking)).notes


async def test_a_need_that_the_guest_never_confirms_is_kept(bistro, boss):
    booking = await bistro.book(FOUR)
    await bistro.say("my son has a nut allergy")
    assert "added your note" in told(await bistro.send(now="2027-03-09T12:06"), "ana")[0]
    assert (await boss.now(booking)).notes == "my son has a nut allergy"
    assert "Done" in (await bistro.say("yes")).text


async def test_a_need_that_is_followed_only_by_thanks_is_kept(bistro, boss):
    booking = await bistro.book(FOUR)
    await mean(bistro, Book(notes="Kiwi makes my throat close up"))
    await mean(bistro, Remark("thanks"))
    assert "Kiwi" in told(await bistro.send(now="2027-03-09T12:06"), "staff")[0]
    assert (await boss.now(booking)).notes == "Kiwi makes my throat close up"


async def test_a_need_is_kept_when_the_guest_turns_to_something_else_but_not_after_a_no(
    bistro, boss
):
    booking = await bistro.book(FOUR)
    await bistro.say("I am coeliac")
    await bistro.say("no")
    await bistro.say("my son has a nut allergy")
    await bistro.say("another table on saturday")
    assert (await boss.now(booking)).notes == "my son has a nut allergy"


async def test_what_a_seated_guest_says_goes_to_staff(bistro, boss):
    booking = await bistro.book(FOUR)
    await bistro.host("seat Ana", now="2027-03-12T19:00")
    for text in "my friend is allergic to prawns", "one more is coming", "cancel my booking":
        said = await bistro.say(text)
        assert "at your table" in said.text and text in told(said, "staff")[-1]
    assert "prawns" in (await boss.now(booking)).notes
    assert "Confirm" in (await bistro.say("a table for 2 tomorrow at 7pm")).buttons


async def test_tonight_is_not_tomorrow_night_just_after_the_last_seating(bistro):
    said = await bistro.say("2 people tonight at 00:30", now="2027-03-13T00:35")
    assert "too late" in said.text and "Sun 14 Mar 00:30" in said.buttons
