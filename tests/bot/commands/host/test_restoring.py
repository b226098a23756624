"""Taking back a cancellation."""

import pytest

from bot.domain.booking import Status
from tests.support.restaurant import told

pytestmark = pytest.mark.usefixtures("any_db")

SIX = "6 people on friday at 7pm"


async def test_a_booking_that_was_called_off_is_restored_and_its_guest_told(bistro, boss):
    booking = await bistro.book(SIX)
    await bistro.host("close friday")
    assert booking.code in (await boss.press("Cancel and tell them")).text
    await bistro.host("open friday")
    [notice] = told(await bistro.host(f"undo {booking.code}"), "ana")
    assert "restored" in notice and await bistro.sheet() == [("ana", "2027-03-12 19:00", 6)]
    assert told(await bistro.send(now="2027-03-11T19:00"), "ana")  # the reminder is back too


async def test_staff_are_told_if_it_is_still_closed_then(bistro, boss):
    booking = await bistro.book(SIX)
    await bistro.host("close friday")
    await boss.press("Cancel and tell them")
    assert "closed then" in (await bistro.host(f"undo {booking.code}")).text


async def test_the_cancel_reply_has_an_undo_which_finds_another_table(bistro, boss):
    booking = await boss.add("fri 7pm 2 Li")
    await bistro.host(f"cancel {booking.code}")
    await boss.add("fri 7pm 2 Eze T1")
    await boss.press("Undo")
    back = await boss.now(booking)
    assert (back.status, back.tables) == (Status.CONFIRMED, ("T2",))


async def test_it_is_refused_if_the_table_is_sold_the_meal_over_or_the_guest_erased(bistro, boss):
    sold, over = await boss.add("fri 7pm 6 Li"), await boss.add("today 7pm 2 Eze")
    erased = await boss.add("fri 7pm 2 Roy")
    for booking in sold, over:
        await bistro.host(f"cancel {booking.code}")
    await bistro.host(f"forget {erased.code}")
    await boss.press("Confirm")
    await bistro.book(SIX)
    for booking, why in (sold, "isn't free"), (over, "over"), (erased, "erased"):
        assert why in await boss.refused(f"undo {booking.code}", now="2027-03-10T12:00")
