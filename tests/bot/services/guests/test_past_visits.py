"""What a guest says of an earlier meal reaches staff, and books nothing."""

import pytest

from bot.domain.intents import Book, CallPerson, PastVisit, Yes
from tests.support.intents import mean
from tests.support.restaurant import told, venue

ILL = "I got sick after my meal there on Monday"


@pytest.mark.parametrize("kind", ["complaint", "illness", "lost", "other"])
async def test_staff_get_the_whole_message_even_behind_another_call(bistro, kind):
    await mean(bistro, CallPerson())
    text = "It was like this. " * 100 + "The end."
    said = await mean(bistro, PastVisit(kind), text=text)
    [notice] = told(said, "staff")
    assert text in notice
    assert ("URGENT" in notice) == (kind == "illness")
    assert ("sorry" in said.text) == (kind != "other")


async def test_an_illness_gets_through_when_the_guests_share_of_the_feed_is_spent(bistro):
    for n in range(3):
        await mean(bistro, PastVisit("complaint"), text=f"{n} " + "bad " * 990)
        await mean(bistro, PastVisit("lost"), text=f"{n} " + "hat " * 990)
    said = await mean(bistro, PastVisit("illness"), text=ILL)
    assert ILL in told(said, "staff")[0]
    assert not told(await mean(bistro, PastVisit("illness"), text=ILL), "staff")


async def test_with_no_staff_the_guest_gets_the_phone_number(open_restaurant):
    bistro = await open_restaurant(venue(venue={"phone": "020 7946 0000"}), staff=[])
    said = await mean(bistro, PastVisit("illness"), text=ILL)
    assert "sorry" in said.text and "020 7946 0000" in said.text


async def test_the_day_of_a_visit_starts_no_booking(bistro):
    said = await mean(bistro, PastVisit("illness"), Book(day="sunday"), text=ILL)
    assert not said.buttons


async def test_an_open_summary_is_kept_and_a_channel_hears_none_of_it(bistro):
    await mean(bistro, Book(day="friday", time="7pm", party="4"))
    said = await mean(bistro, PastVisit("illness"), text=ILL, channel="general")
    assert "Friday" not in said.text and "sick" not in said.text
    await mean(bistro, Yes())
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 4)]
