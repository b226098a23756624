"""In a channel, others are listening, and the bot hears only mentions and buttons."""

import pytest

PRIVATE = "/book day:friday time:7pm party:2 name:Zenobia Quartermaine notes:coeliac"
HERE = {"channel": "general"}


@pytest.mark.parametrize(
    "text", ["hello", "thanks", "when are you open?", "what is 15% of 80?", "zxqv", "my bookings"]
)
async def test_a_summary_in_a_dm_is_not_repeated_in_a_channel(bistro, text):
    await bistro.say(PRIVATE)
    said = await bistro.say(text, **HERE)
    assert said.text and "Zenobia" not in said.text and "12 March" not in said.text
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 2)]


@pytest.mark.parametrize("text", ["I'm vegan, what's on the menu?", "it's my birthday today!"])
async def test_nor_does_a_remark_that_adds_a_note_repeat_it(bistro, text):
    await bistro.say(PRIVATE)
    said = await bistro.say(text, **HERE)
    assert "12 March" not in said.text and "Confirm" not in said.buttons


async def test_a_guest_who_asks_to_book_takes_their_draft_up(bistro):
    await bistro.say("table for 4 on friday")
    assert "19:00" in (await bistro.say("I'd like to book a table", **HERE)).buttons


async def test_a_name_given_in_private_stays_private_when_the_booking_is_discussed(bistro):
    await bistro.say(PRIVATE)
    for text in "make it 8pm", "yes", "another table on friday at 10pm for 2", "no", "cancel it":
        said = await bistro.say(text, **HERE)
        assert "Zenobia" not in said.text and "coeliac" not in said.text
    assert (await bistro.bookings())[0].name == "Zenobia Quartermaine"


async def test_a_summary_in_a_channel_is_repeated_there(bistro):
    assert "under Li" in (await bistro.say("2 people on friday at 7pm under Li", **HERE)).text
    assert "Confirm" in (await bistro.say("when are you open?", **HERE)).buttons


async def test_a_table_can_be_booked_in_a_channel_by_buttons_alone(bistro):
    said = await bistro.say("I'd like to book a table", **HERE)
    for label in "Fri 12 Mar", "4", "19:00":
        assert "mention me" in said.text and label in said.buttons
        said = await bistro.press(label, **HERE)
    await bistro.press("Confirm", **HERE)
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 4)]


@pytest.mark.parametrize(
    "text", ["hello", "zxqv", "/book friday", "12 people on friday", "change my booking"]
)
async def test_every_question_in_a_channel_can_be_answered_there(bistro, text):
    await bistro.book("2 people on saturday at 7pm")
    said = await bistro.say(text, **HERE, now="2027-03-09T18:00")
    assert said.buttons and "mention me" in said.text


async def test_a_dm_is_not_told_how_to_answer(bistro):
    assert "mention" not in (await bistro.say("a table on friday")).text
