import re

from tests.support.restaurant import Manager, told, venue


async def ask_for(restaurant, party):
    await restaurant.say(f"/book day:friday time:7pm party:{party}")
    return await restaurant.press("Confirm")


async def test_an_approved_party_is_booked_once_and_told(open_restaurant):
    bistro = await open_restaurant(venue(joins=[{"tables": ["T2", "T3"]}]))
    await ask_for(bistro, 9)
    [notice] = told(await Manager(bistro).press("Approve"), "ana")
    assert (await bistro.bookings())[0].code in notice
    for label in "Approve", "Decline":
        assert not (await Manager(bistro).press(label)).notices
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 9)]


async def test_a_party_that_no_table_seats_waits_for_staff_to_name_some(bistro, boss):
    await ask_for(bistro, 9)
    said = await boss.press("Approve")
    assert not said.notices and await bistro.sheet() == []
    [command] = re.findall(r"approve \w+", said.text)
    await boss.refused(f"{command} T1+T2")
    assert told(await bistro.host(f"{command} T2+T3"), "ana")
    assert (await bistro.bookings())[0].tables == ("T2", "T3")


async def test_an_approved_change_keeps_the_code(open_restaurant):
    bistro = await open_restaurant(venue(joins=[{"tables": ["T2", "T3"]}]))
    booking = await bistro.book("/book day:friday time:7pm party:4")
    await bistro.say("make it 9 people")
    await bistro.press("Confirm")
    await Manager(bistro).press("Approve")
    assert [(b.code, b.party) for b in await bistro.bookings()] == [(booking.code, 9)]


async def test_a_declined_party_is_told_and_stops_waiting(bistro, boss):
    await ask_for(bistro, 9)
    assert "Ana ×9" in (await bistro.host("waitlist")).text
    assert len(told(await boss.press("Decline 1"), "ana")) == 1
    assert "Ana" not in (await bistro.host("waitlist")).text
    assert await bistro.sheet() == []


async def test_staff_answer_a_guest_through_the_bot(bistro):
    [notice] = told(await bistro.say("/person"), "staff")
    [command] = re.findall(r"reply \w+", notice)
    assert [field.name for field in bistro.app.form_for(f"/host {command}").fields] == ["text"]
    [answer] = told(await bistro.host(f"{command} Yes: dogs are welcome"), "ana")
    assert "Yes: dogs are welcome" in answer
    assert not (await bistro.host("reply NOSUCH hello")).notices
