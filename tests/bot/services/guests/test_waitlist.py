import pytest

from tests.support.restaurant import told

SIX = "6 people on friday at 7pm"


@pytest.fixture
async def full(bistro):
    """Ana has the only table for six. Ben and then Cai wait for it."""
    await bistro.book(SIX)
    await bistro.say(SIX, "ben")
    await bistro.press("Join the waitlist", "ben")
    await bistro.say(SIX, "cai")
    await bistro.say("put me on the waitlist", "cai")
    return bistro


async def cancel(bistro, user="ana", **line):
    await bistro.say("cancel my booking", user, **line)
    return await bistro.say("yes", user)


def offered(said):
    return [notice.user for notice in said.notices if "Confirm" in notice.buttons]


async def test_full_offers_times_then_days_then_the_waitlist(bistro):
    await bistro.book(SIX)
    said = await bistro.say(SIX, "ben")
    assert said.buttons[0] == "20:30"
    assert "Sat 13 Mar 19:00" in said.buttons
    assert said.buttons[-1] == "Join the waitlist"


async def test_a_freed_table_is_held_for_the_first_in_line(full):
    assert offered(await cancel(full)) == ["ben"]
    assert "Confirm" not in (await full.say(SIX, "dev", now="2027-03-09T13:59")).buttons
    await full.press("Confirm", "ben")
    assert await full.sheet() == [("ben", "2027-03-12 19:00", 6)]


async def test_a_typed_yes_takes_the_offer(full):
    await cancel(full)
    await full.say("yes please", "ben")
    assert await full.sheet() == [("ben", "2027-03-12 19:00", 6)]


async def test_a_declined_offer_passes_on(full):
    await cancel(full)
    assert offered(await full.press("No thanks", "ben")) == ["cai"]


async def test_an_unanswered_offer_passes_on_after_two_hours(full):
    await cancel(full)
    assert offered(await full.send(now="2027-03-09T13:59")) == []
    assert offered(await full.send(now="2027-03-09T14:00")) == ["cai"]
    assert "no longer open" in (await full.press("Confirm", "ben")).text
    assert await full.sheet() == []


async def test_an_offer_is_held_for_less_when_the_meal_is_near(full):
    await cancel(full, now="2027-03-12T18:00")
    assert offered(await full.send(now="2027-03-12T18:30")) == ["cai"]


async def test_a_used_offer_never_returns(full):
    await cancel(full)
    await full.press("Confirm", "ben")
    await full.press("Confirm", "ben")
    assert offered(await cancel(full, "ben")) == ["cai"]
    assert await full.sheet() == []


async def test_moving_a_booking_frees_its_table_too(full):
    await full.say("move my booking to 10pm")
    assert offered(await full.say("yes")) == ["ben"]


async def test_a_lapsed_hold_is_offered(bistro):
    await bistro.say(SIX)
    await bistro.say(SIX, "ben")
    await bistro.press("Join the waitlist", "ben")
    assert offered(await bistro.send(now="2027-03-09T12:06")) == ["ben"]


async def test_a_party_that_does_not_fit_is_passed_over(full):
    await full.book("4 people on friday at 7pm", "dev")
    await full.say("4 people on friday at 7pm", "eve")
    await full.press("Join the waitlist", "eve")
    assert offered(await cancel(full, "dev")) == ["eve"]


async def test_a_flexible_guest_is_offered_a_nearby_time(bistro):
    await bistro.book("6 people on friday at 6:30pm")
    await bistro.book("6 people on friday at 8pm", "ben")
    for user, words in (
        ("cai", "put me on the waitlist"),
        ("dev", "waitlist me, an hour either way"),
    ):
        await bistro.say(SIX, user)
        await bistro.say(words, user)
    said = await cancel(bistro, "ben")
    assert offered(said) == ["dev"]
    assert "20:00" in told(said, "dev")[0]


async def test_a_guest_sees_and_leaves_their_entry(full):
    assert "waitlist: Friday 12 March at 19:00" in (await full.say("/bookings", "ben")).text
    await full.say("take me off the waitlist", "ben")
    assert offered(await cancel(full)) == ["cai"]


async def test_joining_twice_keeps_one_place(full):
    await full.say(SIX, "ben")
    await full.press("Join the waitlist", "ben")
    assert (await full.say("/bookings", "ben")).text.count("waitlist") == 1
    assert offered(await cancel(full)) == ["ben"]


async def test_waiting_for_a_change_moves_the_booking(bistro):
    await bistro.book(SIX)
    booking = await bistro.book("6 people on friday at 10pm", "ben")
    await bistro.say("move my booking to 7pm", "ben")
    await bistro.press("Join the waitlist", "ben")
    await cancel(bistro)
    assert booking.code in (await bistro.press("Confirm", "ben")).text
    assert await bistro.sheet() == [("ben", "2027-03-12 19:00", 6)]
