"""House rules, as a guest meets them."""

from tests.support.restaurant import told, venue

AREAS = [
    {"name": "In", "seats": 2, "area": "bar"},
    {"name": "Out", "seats": 4, "area": "terrace"},
]


async def test_a_guest_can_ask_for_an_area(open_restaurant):
    bistro = await open_restaurant(venue(tables=AREAS))
    assert (await bistro.book("2 people on friday at 7pm on the terrace")).tables == ("Out",)
    said = await bistro.say("2 people on friday at 7pm on the terrace", "ben")
    assert "no terrace table" in said.text
    await bistro.press("Anywhere is fine", "ben")
    await bistro.press("Confirm", "ben")
    assert {b.tables for b in await bistro.bookings()} == {("Out",), ("In",)}


async def test_a_name_and_phone_are_asked_for_once(open_restaurant):
    bistro = await open_restaurant(venue(rules={"ask_name": True, "ask_phone": True}))
    assert "name" in (await bistro.say("2 people on friday at 7pm")).text
    assert "phone" in (await bistro.say("Ana Okonkwo")).text
    await bistro.say("07700 900123")
    await bistro.say("yes")
    await bistro.book("another table for 2 on sunday at 7pm")
    details = [(b.name, b.phone) for b in await bistro.bookings()]
    assert details == [("Ana Okonkwo", "07700 900123")] * 2


async def test_one_guest_has_a_limit_of_upcoming_bookings(open_restaurant):
    bistro = await open_restaurant(venue(rules={"max_upcoming": 1}))
    await bistro.book("2 people on friday at 7pm")
    assert "Confirm" not in (await bistro.say("another table for 2 on sunday at 7pm")).buttons
    assert "Confirm" in (await bistro.say("move my booking to sunday")).buttons


async def test_one_guest_has_a_limit_of_overlapping_bookings(open_restaurant):
    bistro = await open_restaurant(venue(rules={"max_overlapping": 1}))
    await bistro.book("2 people on friday at 7pm")
    assert "overlaps" in (await bistro.say("another table for 2 on friday at 8pm")).text
    assert "Confirm" in (await bistro.say("another table for 2 on friday at 8:30pm")).buttons


async def test_notice_does_not_stop_an_allergy_being_added(open_restaurant):
    bistro = await open_restaurant(venue(rules={"notice_minutes": 120}))
    await bistro.book("2 people tonight at 7pm")
    late = await bistro.say("2 people tonight at 7pm", "ben", now="2027-03-09T18:00")
    assert "notice" in late.text
    await bistro.say("please add to my booking that I have a sesame allergy")
    await bistro.say("yes")
    assert "sesame" in (await bistro.bookings())[0].notes


async def test_a_large_party_is_a_request_and_not_a_booking(bistro):
    await bistro.say("9 people on friday at 7pm")
    said = await bistro.say("yes")
    assert "isn't a booking yet" in said.text
    assert [notice.buttons for notice in said.notices] == [["Approve", "Decline"]]
    assert await bistro.sheet() == []
    [withdraw] = (await bistro.say("/bookings")).buttons
    assert "withdrawn" in told(await bistro.press(withdraw), "staff")[0]


async def test_a_late_cancellation_is_recorded_and_not_refused(bistro):
    for user, now in ("ana", "2027-03-09T12:00"), ("ben", "2027-03-09T18:30"):
        await bistro.book("2 people tonight at 7pm", user)
        await bistro.say("cancel my booking", user, now=now)
        await bistro.say("yes", user)
    late = {booking.name: booking.cancelled_late for booking in await bistro.bookings()}
    assert late == {"Ana": False, "Ben": True}
    assert await bistro.sheet() == []


async def test_others_are_reseated_before_a_party_is_refused(open_restaurant):
    bistro = await open_restaurant(venue(tables=[{"name": n, "seats": 2} for n in "AB"]))
    await bistro.book("2 people on friday at 6pm", "ana")
    await bistro.book("2 people on friday at 9pm", "ben")
    await bistro.book("2 people on friday at 8pm", "cai")
    before = await bistro.sheet()
    await bistro.book("2 people on friday at 7pm", "dev")
    assert set(before) < set(await bistro.sheet())
    ana, dev, cai, ben = (booking.tables for booking in await bistro.bookings())
    assert ana != dev != cai != ben
