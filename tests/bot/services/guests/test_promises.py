"""A place on the waitlist, an offer or a request is kept, or withdrawn aloud."""

import pytest

from bot.domain.floor import Floor
from bot.messages import Address, Message
from tests.support.fakes.stand_in import StandIn
from tests.support.restaurant import told, venue

pytestmark = pytest.mark.usefixtures("any_db")

SIX = "6 people on friday at 7pm"


async def wait_for(bistro, text, user):
    await bistro.say(text, user)
    assert "on the waitlist" in (await bistro.press("Join the waitlist", user)).text


@pytest.fixture
async def hoping(bistro, boss):
    """Ana has 21:30 and waits for 19:00. Returns her booking, and the one that is in her way."""
    in_the_way = await boss.add("fri 7pm 6 Li")
    await boss.add("fri 7pm 4 Eze")
    booking = await bistro.book("4 people on friday at 9:30pm")
    await wait_for(bistro, "move my booking to 7pm", "ana")
    return booking, in_the_way


@pytest.mark.parametrize(
    "edit", ["move CODE T3", "edit CODE 9pm", "edit CODE 2h", "edit CODE for 3"]
)
async def test_a_wait_to_move_stands_through_other_changes(bistro, boss, hoping, edit):
    booking, in_the_way = hoping
    await bistro.host(edit.replace("CODE", booking.code))
    edited = await boss.now(booking)
    assert told(await bistro.host(f"cancel {in_the_way.code}"), "ana")
    await bistro.press("Confirm")
    assert ("ana", "2027-03-12 19:00", edited.party) in await bistro.sheet()
    assert (await boss.now(booking)).minutes == edited.minutes


@pytest.mark.parametrize("edit", ["cancel CODE", "edit CODE saturday"])
async def test_a_wait_that_its_booking_overtakes_ends_aloud(bistro, hoping, edit):
    said = await bistro.host(edit.replace("CODE", hoping[0].code))
    assert any("off the waitlist" in text for text in told(said, "ana"))
    assert "waitlist" not in (await bistro.say("/bookings")).text


async def test_an_offer_that_is_withdrawn_before_it_is_sent_is_recalled(bistro, boss):
    in_the_way = await boss.add("fri 7pm 6 Li")
    lines = ["6 people on friday at 10pm", "yes", "move it to 7pm", "put me on the waitlist"]
    for id, text in enumerate(lines):  # from a platform that can't be sent to yet
        origin = Address(platform="slack", user="ben")
        await bistro.app.receive(Message(id=str(id), origin=origin, name="Ben", text=text))
        await bistro.app.idle()
    await bistro.host(f"cancel {in_the_way.code}")
    assert "offered" in (await bistro.host("waitlist")).text
    await bistro.host(f"cancel {(await bistro.bookings())[-1].code}")
    await bistro.app.attach(slack := StandIn())
    await bistro.send(now="2027-03-09T12:01")
    assert "off the waitlist" in str(slack.texts("ben")) and "come free" not in str(
        slack.texts("ben")
    )


async def test_an_offer_made_at_night_is_held_until_the_morning_is_under_way(bistro, boss):
    in_the_way = await boss.add("26 March 7pm 6 Li")
    await wait_for(bistro, "6 people on 26 March at 7pm", "ana")
    [offer] = told(await bistro.host(f"cancel {in_the_way.code}", now="2027-03-09T23:00"), "ana")
    assert "until 11:00 on Wednesday 10 March" in offer
    await bistro.press("Confirm", now="2027-03-10T10:59")
    assert await bistro.sheet() == [("ana", "2027-03-26 19:00", 6)]


async def test_an_offer_for_a_meal_that_is_near_does_not_wait_for_the_morning(bistro, boss):
    in_the_way = await boss.add("fri 00:30 6 Li")
    await wait_for(bistro, "6 people on friday at 00:30", "ana")
    [offer] = told(await bistro.host(f"cancel {in_the_way.code}", now="2027-03-12T22:30"), "ana")
    assert "until 23:30." in offer


@pytest.mark.parametrize(("freed", "why"), [(True, "any longer"), (False, "no table to offer")])
async def test_a_wait_that_runs_out_ends_aloud(bistro, boss, freed, why):
    in_the_way = await boss.add("fri 7pm 6 Li")
    await wait_for(bistro, SIX, "ana")
    if freed:
        await bistro.host(f"cancel {in_the_way.code}")
    [notice] = told(await bistro.send(now="2027-03-12T19:00"), "ana")
    assert why in notice and "off the waitlist" in notice


async def test_a_new_table_goes_to_the_waitlist_first(bistro, boss):
    await boss.add("fri 7pm 6 Li")
    await wait_for(bistro, SIX, "ana")
    bigger = venue(tables=[*bistro.house.tables, {"name": "T4", "seats": 6}])
    assert "come free" in str(told(await bistro.reopen_as(bigger), "ana"))
    assert "Confirm" not in (await bistro.say(SIX, "ben")).buttons


async def test_staff_are_chased_for_an_answer_and_the_guest_is_warned_in_time(bistro, boss):
    await bistro.say("12 people on friday at 7pm")
    await bistro.say("yes")
    assert not (await bistro.send(now="2027-03-09T15:59")).notices
    chased = await bistro.send(now="2027-03-09T16:00")
    assert "still waiting" in told(chased, "staff")[0] and not told(chased, "ana")
    assert "Approve" in chased.notices[0].buttons
    assert "don't count on it" in told(await bistro.send(now="2027-03-11T12:00"), "ana")[0]
    lapsed = await bistro.send(now="2027-03-12T19:00")
    assert (
        "didn't answer" in told(lapsed, "ana")[0] and "never answered" in told(lapsed, "staff")[0]
    )
    assert not (await bistro.send(now="2027-03-13T19:00")).notices


async def test_a_table_held_while_someone_joins_is_offered_when_it_is_let_go(bistro):
    await bistro.say(SIX, "ben")
    await wait_for(bistro, SIX, "ana")
    await bistro.say("I have a nut allergy", "ben")  # the same table is held again
    assert told(await bistro.say("never mind", "ben"), "ana")


async def test_turns_that_free_nothing_do_not_search_for_those_who_wait(bistro, boss, monkeypatch):
    await boss.add("fri 7pm 6 Li")
    for user in "abc":
        await bistro.say(SIX, user)
        await bistro.say("waitlist me, half an hour either way", user)
    fit, asked = Floor.fit, []
    monkeypatch.setattr(Floor, "fit", lambda floor, ask: asked.append(ask) or fit(floor, ask))
    for text in "2 people on friday at 7pm", "no", "2 people on friday at 7pm", "yes":
        await bistro.say(text, "dev")
    assert {ask.party for ask in asked} == {2}


async def test_a_request_that_moves_with_its_booking_is_chased_for_the_new_day(bistro):
    booking = await bistro.book("4 people on 30 April at 7pm")
    await bistro.say("make it 8 people")
    await bistro.say("yes")
    await bistro.send(now="2027-03-12T12:00")
    await bistro.host(f"edit {booking.code} 20 march")
    assert "don't count on it" in str(told(await bistro.send(now="2027-03-19T19:00"), "ana"))


async def test_closing_takes_back_an_offer_and_a_pause_honours_it(bistro, boss):
    in_the_way = await boss.add("fri 7pm 6 Li")
    await wait_for(bistro, SIX, "ana")
    await bistro.host(f"cancel {in_the_way.code}")
    assert "keep your place" in told(await bistro.host("close friday"), "ana")[0]
    assert "come free" in told(await bistro.host("open friday"), "ana")[0]
    await bistro.host("pause friday")
    assert "You're booked" in (await bistro.press("Confirm")).text


async def test_those_who_wait_hear_at_once_that_the_day_is_closed(bistro, boss):
    await boss.add("fri 7pm 6 Li")
    await wait_for(bistro, SIX, "ana")
    assert not told(await bistro.host("close T1 friday"), "ana")
    assert "had to close" in told(await bistro.host("close friday"), "ana")[0]


async def test_a_yes_to_a_greeting_does_not_take_an_offer(bistro, boss):
    in_the_way = await boss.add("fri 7pm 6 Li")
    await wait_for(bistro, SIX, "ana")
    await bistro.host(f"cancel {in_the_way.code}")
    await bistro.say("hello")
    assert "come free" in (await bistro.say("yes")).text and await bistro.sheet() == []
