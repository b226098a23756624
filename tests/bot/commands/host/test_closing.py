import pytest

from bot.domain.booking import Status
from tests.support.restaurant import told, venue

DAYS = ["tue", "wed", "thu", "fri", "sat", "sun"]
LUNCH = {"name": "Lunch", "days": DAYS, "first_seating": "12:00", "last_seating": "14:00"}
DINNER = {"name": "Dinner", "days": DAYS, "first_seating": "18:00", "last_seating": "21:00"}


async def can_book(restaurant, day, time):
    return "Confirm" in (await restaurant.say(f"/book day:{day} time:{time} party:2", "bo")).buttons


async def test_closing_asks_before_cancelling_and_tells_each_guest_once(bistro, boss):
    online = await bistro.book("/book day:friday time:7pm party:2")
    phoned = await boss.add("fri 8pm 4 Li 07700 900123")
    said = await bistro.host("close fri dinner")
    assert online.code in said.text and phoned.code in said.text
    assert not told(said, "ana") and len(await bistro.sheet()) == 2
    assert not await can_book(bistro, "friday", "9pm")

    said = await boss.press("Cancel and tell them")
    assert len(told(said, "ana")) == 1 and "07700 900123" in said.text
    assert await bistro.sheet() == []
    assert not (await boss.press("Cancel and tell them")).notices


async def test_kept_bookings_stand_until_the_next_closure_asks_again(bistro, boss):
    booking = await boss.add("fri 7pm 2 Li")
    await bistro.host("close fri")
    assert "stranded" in (await bistro.host("day fri")).text
    await boss.press("Keep them")
    await boss.press("Cancel and tell them")
    assert await boss.now(booking) == booking
    await bistro.host("open fri")
    assert booking.code in (await bistro.host("close fri")).text


async def test_an_old_button_cancels_nobody_after_reopening(bistro, boss):
    booking = await boss.add("fri 7pm 2 Li")
    await bistro.host("close fri")
    await bistro.host("open fri")
    await boss.press("Cancel and tell them")
    assert await boss.now(booking) == booking
    assert await can_book(bistro, "friday", "9pm")


async def test_closing_a_table_reseats_whom_it_can(bistro, boss):
    lucky, unlucky = await boss.add("fri 6pm 4 Li"), await boss.add("fri 9pm 4 Eze")
    await boss.add("fri 9pm 6 Roy")
    said = await bistro.host("close T2 fri")
    assert (await boss.now(lucky)).tables == ("T3",)
    assert unlucky.code in said.text.partition("Stranded")[2]
    await boss.press("Cancel and tell them")
    assert [(await boss.now(b)).status for b in (lucky, unlucky)] == ["confirmed", "cancelled"]


async def test_opening_a_day_leaves_its_broken_table_closed(bistro, boss):
    await bistro.host("close T3 fri")
    await bistro.host("close thu to sat")
    assert not await can_book(bistro, "saturday", "7pm")
    await bistro.host("open thu to sat")
    await boss.add("sat 7pm 6 Li")
    await boss.refused("add fri 7pm 6 Li")


async def test_one_shift_of_a_closed_day_can_be_opened(open_restaurant):
    cafe = await open_restaurant(venue(shifts=[LUNCH, DINNER]))
    await cafe.host("close fri")
    await cafe.host("open fri lunch")
    assert await can_book(cafe, "friday", "1pm")
    assert not await can_book(cafe, "friday", "7pm")


async def test_closing_tonight_leaves_lunch_open(open_restaurant):
    cafe = await open_restaurant(venue(shifts=[LUNCH, DINNER]))
    await cafe.host("close tonight")
    assert await can_book(cafe, "today", "1pm")
    assert not await can_book(cafe, "today", "7pm")


async def test_a_mistyped_closure_closes_nothing(bistro):
    for line in "close", "close today lunch", "close today diner", "close yesterday":
        assert "/host close [" in (await bistro.host(line)).text
    assert await can_book(bistro, "today", "7pm")


async def test_a_pause_keeps_bookings_and_resuming_serves_the_waitlist(bistro, boss):
    booking = await boss.add("fri 7pm 2 Li")
    assert not (await bistro.host("pause fri")).buttons
    assert not await can_book(bistro, "friday", "7pm")
    await bistro.press("Join the waitlist", "bo")
    assert "paused" in await boss.refused("add fri 8pm 2 Eze")
    assert told(await bistro.host("resume fri"), "bo")
    assert await boss.now(booking) == booking


async def reopen_as(restaurant, **sections):
    return told(await restaurant.reopen_as(venue(**sections)), "staff")


async def test_a_config_change_is_reported_once_and_loses_no_booking(bistro, boss):
    late, fine = await boss.add("fri 11pm 2 Li"), await boss.add("fri 7pm 2 Eze")
    await boss.add("fri 4pm 2 Roy reason: agreed")
    [report] = await reopen_as(bistro, shifts=[DINNER])
    assert late.code in report and fine.code not in report and "Roy" not in report
    assert await reopen_as(bistro, shifts=[DINNER]) == []
    assert await reopen_as(bistro, shifts=[LUNCH, DINNER]) == []
    assert await boss.now(late) == late
    await boss.press("Cancel and tell them")
    assert (await boss.now(late)).status is Status.CANCELLED


async def test_a_party_whose_table_leaves_the_config_gets_another(bistro, boss):
    booking = await boss.add("fri 7pm 2 Li")
    notices = await reopen_as(bistro, tables=[{"name": "A", "seats": 2}])
    assert (await boss.now(booking)).tables == ("A",)
    assert booking.code in notices[-1]


async def test_a_booking_kept_outside_the_hours_still_gets_a_table_that_exists(bistro, boss):
    booking = await boss.add("fri 4pm 2 Li reason: agreed")
    notices = await reopen_as(bistro, tables=[{"name": "A", "seats": 2}])
    assert (await boss.now(booking)).tables == ("A",)
    assert "Stranded" not in notices[-1]


@pytest.mark.parametrize(
    ("days", "heading"),
    [
        ("until thursday", "Tuesday 9 March to Thursday 11 March"),
        ("this week", "Tuesday 9 March to Sunday 14 March"),
        ("next week", "Monday 15 March to Sunday 21 March"),
        ("day: 24-26 dec", "Friday 24 December to Sunday 26 December"),
    ],
)
async def test_a_run_of_days_is_closed_from_end_to_end(bistro, days, heading):
    said = await bistro.host(f"close T3 {days}")
    assert said.text.startswith(f"{heading}\nClosed: table T3, all day")
