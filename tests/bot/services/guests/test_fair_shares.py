"""One guest can't take the room, or the staff channel, from the others."""

import pytest

from tests.support.restaurant import told, venue

pytestmark = pytest.mark.usefixtures("any_db")


async def ask(bistro, time, party=1, day="friday"):
    await bistro.say(f"/book day:{day} time:{time} party:{party}")
    return await bistro.press("Confirm")


async def test_a_third_table_on_one_day_is_a_request_to_staff(bistro, boss):
    for time in "6pm", "8pm":
        await ask(bistro, time)
    said = await ask(bistro, "10pm")
    assert "asked the team" in said.text and len(await bistro.sheet()) == 2
    assert "one more table" in told(said, "staff")[0]
    await boss.press("Approve")
    await ask(bistro, "6pm", day="saturday")
    assert len(await bistro.sheet()) == 4


async def test_a_third_table_cannot_be_moved_in_but_the_two_can_be_changed(bistro):
    for time, day in ("6pm", "friday"), ("8pm", "friday"), ("7pm", "saturday"):
        await ask(bistro, time, day=day)
    first, _, other = await bistro.bookings()
    await bistro.say(f"/change {other.code}")
    assert "say-so" in (await bistro.say("make it friday")).text
    await bistro.say(f"/change {first.code}")
    assert "say-so" not in (await bistro.say("make it 9pm")).text


async def test_the_waitlist_is_no_way_round_the_limit(bistro, boss):
    taken = [await boss.add(f"fri {time} 6 Li") for time in ("6pm", "8pm", "10pm")]
    for time in "6pm", "8pm", "10pm":
        await bistro.say(f"/book day:friday time:{time} party:6")
        await bistro.press("Join the waitlist")
    offers = [told(await bistro.host(f"cancel {booking.code}"), "ana") for booking in taken]
    assert list(map(len, offers)) == [1, 1, 0]


async def test_the_owner_can_allow_more(open_restaurant):
    bistro = await open_restaurant(venue(rules={"max_per_day": 3}))
    for time in "6pm", "8pm", "10pm":
        await ask(bistro, time)
    assert len(await bistro.sheet()) == 3


async def test_a_flood_of_calls_is_one_open_request(bistro):
    heard = []
    for number in range(60):
        said = await bistro.say(f"Can I talk to someone? {'.' * 3000} {number}")
        heard += told(said, "staff")
    assert len(heard) == 1 and "can't pass on more" in said.text
    heard += told(await bistro.send(now="2027-03-09T12:30"), "staff")
    assert len(heard) == 2 and len("".join(heard)) < 9000


async def test_what_a_guest_adds_to_a_call_reaches_staff_together(bistro):
    [first] = told(await bistro.say("can I talk to someone?"), "staff")
    for more in "can I talk to someone about a cake?", "can I talk to someone about flowers?":
        assert not (await bistro.say(more)).notices
    [rest] = told(await bistro.send(now="2027-03-09T12:05"), "staff")
    assert "cake" in rest and "flowers" in rest and rest.split()[-2] == first.split()[-2]
    await bistro.host(f"reply {first.split()[-2]} How can we help?")
    assert told(await bistro.say("can I talk to someone?"), "staff")


async def test_running_late_is_passed_on_at_once_during_a_call(bistro):
    await bistro.book("2 people today at 7pm")
    await bistro.say("can I talk to someone?")
    assert told(await bistro.say("running 15 minutes late"), "staff")


async def test_booking_and_cancelling_in_a_loop_does_not_flood_the_feed(bistro):
    heard = []
    for _ in range(14):
        heard += told(await ask(bistro, "7pm"), "staff")
        await bistro.say("cancel my booking")
        heard += told(await bistro.say("yes"), "staff")
    assert len(heard) == 21 and "many changes" in heard[-1]
    await bistro.book("2 people on friday at 7pm, I have a nut allergy")
    [standing] = told(await bistro.send(now="2027-03-09T12:11"), "staff")
    assert "nut allergy" in standing and told(await ask(bistro, "9pm"), "staff")


async def test_erasing_oneself_is_no_way_to_flood_staff(bistro):
    heard = []
    for _ in range(20):
        for text in f"Can I talk to someone? {'.' * 3900}", "forget me", "yes":
            heard += told(await bistro.say(text), "staff")
    assert len(heard) == 3
