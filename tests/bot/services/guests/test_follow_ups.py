"""Which meal a message is about. A yes never commits anything but the summary that was shown."""

import pytest

from tests.support.restaurant import told, venue

SIX = "6 people on friday at 7pm"
FRIDAY, SUNDAY = "2027-03-12 19:00", "2027-03-14 20:00"


async def says(bistro, *texts, user="ana", **line):
    for text in texts:
        said = await bistro.say(text, user, **line)
    return said


async def own(bistro):
    return [(when, party) for user, when, party in await bistro.sheet() if user == "ana"]


async def wait_for_six(bistro):
    await bistro.book(SIX, "ben")
    await says(bistro, SIX, "put me on the waitlist")


async def free_the_table(bistro, **line):
    return await says(bistro, "cancel my booking", "yes", user="ben", **line)


async def test_a_yes_after_midnight_books_the_night_that_was_shown(bistro):
    await bistro.say("2 on saturday at half past midnight", now="2027-03-12T23:55")
    await says(bistro, "yes", "we will be 3 people", "yes", now="2027-03-13T00:05")
    assert await own(bistro) == [("2027-03-14 00:30", 3)]


@pytest.mark.parametrize("opening", ["hi", "what are your opening hours?"])
async def test_a_later_conversation_does_not_move_an_earlier_booking(bistro, opening):
    await bistro.book("2 on friday at 7pm")
    await says(bistro, opening, "sunday at 8", "4 people", "yes", now="2027-03-10T12:00")
    assert await own(bistro) == [(FRIDAY, 2), (SUNDAY, 4)]


async def test_a_complete_request_is_not_swallowed_by_an_abandoned_change(bistro):
    await bistro.book("2 on friday at 7pm")
    await bistro.say("make it 9pm")
    await says(bistro, "4 on sunday at 8pm", "yes", now="2027-03-10T12:00")
    assert await own(bistro) == [(FRIDAY, 2), (SUNDAY, 4)]


async def test_a_code_that_is_not_theirs_picks_none_of_their_bookings(bistro):
    await bistro.book("2 on friday at 7pm")
    assert "Confirm" not in (await bistro.say("cancel K7M2QX")).buttons


async def test_one_allergy_is_not_taken_for_another_that_contains_it(bistro):
    await says(bistro, "2 on friday at 7pm", "peanut allergy", "nut allergy", "yes")
    assert (await bistro.bookings())[0].notes == "peanut allergy; nut allergy"


async def test_the_name_booked_is_the_name_shown(bistro):
    assert "under Ana Li." in (await bistro.say("2 on friday at 7pm", name=" Ana\nLi ")).text
    await bistro.say("yes", name="someone else")
    assert (await bistro.bookings())[0].name == "Ana Li"


async def test_a_yes_that_crosses_with_an_offer_commits_neither(bistro):
    await wait_for_six(bistro)
    await bistro.say("table for 2 on sunday at 8pm")
    await free_the_table(bistro)
    assert "has come free" in (await bistro.say("yes")).text
    assert await own(bistro) == []
    await says(bistro, "yes", "yes")
    assert await own(bistro) == [(FRIDAY, 6), (SUNDAY, 2)]


async def test_a_yes_with_a_change_amends_the_offer_and_no_other_booking(bistro):
    await bistro.book("2 on sunday at 8pm")
    await wait_for_six(bistro)
    await free_the_table(bistro)
    await says(bistro, "yes but make it 5 people", "yes")
    assert await own(bistro) == [(FRIDAY, 5), (SUNDAY, 2)]
    assert "waitlist" not in (await bistro.say("/bookings")).text


async def test_what_a_waiting_guest_adds_reaches_their_booking(bistro):
    await bistro.book("2 on sunday at 8pm")
    await wait_for_six(bistro)
    await says(bistro, "one of us has a nut allergy", f"{SIX}, it's a birthday", "waitlist please")
    await free_the_table(bistro)
    await bistro.say("yes, under Okafor")
    friday, sunday = [b for b in await bistro.bookings() if b.guest == "terminal:ana"]
    assert "nut allergy" in friday.notes
    assert "birthday" in friday.notes
    assert (friday.name, sunday.notes) == ("Okafor", "")


async def test_a_table_held_for_a_guest_is_not_full_to_them(bistro):
    await wait_for_six(bistro)
    await free_the_table(bistro)
    await says(bistro, SIX, "yes")
    assert await own(bistro) == [(FRIDAY, 6)]
    assert "waitlist" not in (await bistro.say("/bookings")).text


async def test_an_offer_mentions_the_table_taken_meanwhile(bistro):
    await wait_for_six(bistro)
    await bistro.book("6 people on friday at 10pm")
    assert "already have that day, at 22:00" in told(await free_the_table(bistro), "ana")[0]


async def test_an_allergy_joins_a_request_that_is_with_staff(bistro):
    await says(bistro, "9 people on friday at 7pm", "yes")
    assert "nut allergy" in told(await bistro.say("we have a nut allergy"), "staff")[0]
    assert (await bistro.say("/bookings")).text.count("team's answer") == 1


async def test_a_note_does_not_end_the_wait_for_a_move(bistro):
    await bistro.book(SIX, "ben")
    booking = await bistro.book("6 people on friday at 10pm")
    await says(bistro, "move it to 7pm", "put me on the waitlist")
    await says(bistro, "one of us is coeliac", "yes")
    assert [b.notes for b in await bistro.bookings() if b.code == booking.code] == [
        "one of us is coeliac"
    ]
    await free_the_table(bistro)
    await bistro.press("Confirm")
    assert await own(bistro) == [(FRIDAY, 6)]
    assert any("coeliac" in booking.notes for booking in await bistro.bookings())


async def test_an_overlap_keeps_the_draft_for_another_time(open_restaurant):
    bistro = await open_restaurant(venue(rules={"max_overlapping": 1}))
    await bistro.book("2 on friday at 7pm")
    await says(bistro, "another table for 4 on friday at 8pm", "ok make it 9pm then", "yes")
    assert await own(bistro) == [(FRIDAY, 2), ("2027-03-12 21:00", 4)]


async def test_an_offer_stands_for_as_long_as_was_promised(open_restaurant):
    bistro = await open_restaurant(venue(rules={"notice_minutes": 60}))
    await wait_for_six(bistro)
    await free_the_table(bistro, now="2027-03-12T17:50")
    await bistro.press("Confirm", now="2027-03-12T18:05")
    assert await own(bistro) == [(FRIDAY, 6)]


async def test_no_offer_goes_to_a_guest_who_could_not_take_it(open_restaurant):
    bistro = await open_restaurant(venue(rules={"max_upcoming": 1}))
    await wait_for_six(bistro)
    await bistro.book("table for 2 on sunday at 8pm")
    assert told(await free_the_table(bistro), "ana") == []


async def test_a_meal_picks_a_booking(open_restaurant):
    hall = await open_restaurant(venue("hall"))
    await hall.book("2 people on friday at noon")
    await hall.book("another table for 2 on sunday at 8pm")
    await says(hall, "cancel the lunch one", "yes")
    assert await own(hall) == [(SUNDAY, 2)]


async def test_cancel_answers_what_would_you_like_to_change(bistro):
    await bistro.book("2 on friday at 7pm")
    await says(bistro, "change my booking", "cancel", "yes")
    assert await own(bistro) == []


async def test_a_change_summary_says_what_it_replaces(bistro):
    await bistro.book("2 on friday at 7pm")
    assert "it is for 2 at 19:00" in (await bistro.say("make it 3 people at 8pm")).text
