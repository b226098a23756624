"""Remarks are answered in kind, and what was not followed never lets a yes book."""

import pytest

from bot.domain.intents import Book, Cancel, Change, Remark, Unread, Yes
from tests.support.intents import mean

FRIDAY = Book(day="friday", time="7pm", party="4", new=True)
BOOKED = [("ana", "2027-03-12 19:00", 4)]
UNCLEAR = Remark("unclear")


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("chat", "nice to hear"),
        ("bot", "I'm a bot"),
        ("other", "I can book"),
        ("hypothetical", "haven't booked or changed"),
        ("unsupported", "can't arrange"),
        ("more", "send the rest"),
    ],
)
async def test_a_remark_is_answered_alone_or_beside_a_request(bistro, kind, words):
    alone = await mean(bistro, Remark(kind))
    beside = await mean(bistro, FRIDAY, Remark(kind))
    assert words in alone.text and words in beside.text
    assert "Confirm" in beside.buttons and not alone.notices + beside.notices


@pytest.mark.parametrize("kind", ["repeat", "unsure"])
async def test_the_summary_is_shown_again_and_a_yes_still_books(bistro, kind):
    summary = await mean(bistro, FRIDAY)
    said = await mean(bistro, Remark(kind))
    assert summary.text in said.text and "Confirm" in said.buttons
    assert not await bistro.sheet()
    await mean(bistro, Yes())
    assert await bistro.sheet() == BOOKED


async def test_with_nothing_open_the_booking_in_hand_is_repeated(bistro):
    assert "I can book" in (await mean(bistro, Remark("repeat"))).text
    await mean(bistro, FRIDAY)
    await mean(bistro, Yes())
    assert "Friday 12 March at 19:00" in (await mean(bistro, Remark("repeat"))).text


@pytest.mark.parametrize("doubt", [Remark("wrong"), Unread("the 40th"), Change(phone="12")])
async def test_after_something_unfollowed_a_yes_only_shows_the_summary_again(bistro, doubt):
    await mean(bistro, FRIDAY)
    await mean(bistro, doubt)
    await mean(bistro, Remark("wait"))
    said = await mean(bistro, Yes())
    assert "Confirm" in said.buttons and not await bistro.sheet()
    await bistro.press("Confirm")
    assert await bistro.sheet() == BOOKED


@pytest.mark.parametrize("doubt", [Remark("wrong"), Remark("unsure"), Unread("the 40th")])
async def test_a_yes_beside_a_doubt_books_nothing(bistro, doubt):
    await mean(bistro, FRIDAY)
    await mean(bistro, Yes(), doubt)
    assert not await bistro.sheet()


async def test_a_day_that_cannot_be_read_is_asked_for_until_it_is_given(bistro):
    await mean(bistro, FRIDAY)
    await mean(bistro, Change(day="blorp-ish"))
    assert "Which day" in (await mean(bistro, Yes())).text
    await bistro.press("Sat 13 Mar")
    await mean(bistro, Yes())
    assert await bistro.sheet() == [("ana", "2027-03-13 19:00", 4)]


async def test_unread_words_are_quoted_and_their_summary_takes_only_the_button(bistro):
    said = await mean(bistro, FRIDAY, Unread("plus 2½"))
    assert "“plus 2½”" in said.text and "press Confirm" in said.text
    await bistro.press("Confirm")
    assert await bistro.sheet() == BOOKED


async def test_a_cancellation_that_is_called_wrong_takes_no_typed_yes(bistro):
    await bistro.book("4 people on friday at 7pm")
    await mean(bistro, Cancel())
    await mean(bistro, Remark("wrong"))
    await mean(bistro, Yes())
    assert await bistro.sheet() == BOOKED


@pytest.mark.parametrize(
    ("term", "label", "row"),
    [
        ("party", "2", ("2027-03-12 19:00", 2)),
        ("day", "Sat 13 Mar", ("2027-03-13 19:00", 4)),
        ("time", "20:00", ("2027-03-12 20:00", 4)),
    ],
)
async def test_a_wrong_summary_is_mended_by_buttons(bistro, term, label, row):
    await mean(bistro, FRIDAY)
    await mean(bistro, Remark("wrong"))
    for button in f"Change the {term}", label, "Confirm":
        await bistro.press(button)
    assert await bistro.sheet() == [("ana", *row)]


@pytest.mark.parametrize("place", [{}, {"channel": "general"}])
async def test_a_guest_who_is_not_followed_twice_books_by_buttons_alone(bistro, place):
    await mean(bistro, UNCLEAR, **place)
    said = await mean(bistro, UNCLEAR, **place)
    assert "Talk to a person" in said.buttons
    for label in "3", "Later dates", "Fri 19 Mar", "19:30", "Confirm":
        assert label in said.buttons
        said = await bistro.press(label, **place)
    assert await bistro.sheet() == [("ana", "2027-03-19 19:30", 3)]


async def test_the_buttons_do_not_get_in_the_way_of_an_existing_booking(bistro):
    await bistro.book("4 people on friday at 7pm")
    for intent in UNCLEAR, UNCLEAR, Cancel(), Yes():
        await mean(bistro, intent)
    assert not await bistro.sheet()
