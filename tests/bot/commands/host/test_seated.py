"""Whoever is seated holds their table."""

from dataclasses import replace

import pytest

from bot.domain.booking import Status
from tests.support.restaurant import told, venue

pytestmark = pytest.mark.usefixtures("any_db")

TABLES = [{"name": "T3", "seats": 6}, {"name": "T1", "seats": 2}, {"name": "T2", "seats": 4}]


def friday(time):
    return f"2027-03-12T{time}"


async def is_free(bistro, time, party, **line):
    said = await bistro.say(f"/book day:friday time:{time} party:{party}", "bo", **line)
    await bistro.press("Never mind", "bo")
    return "Confirm" in said.buttons


async def test_tomorrow_nights_party_is_not_seated_after_midnight(boss):
    booking = await boss.add("sat 00:30 6 Li")
    assert "not now" in await boss.refused(f"seat {booking.code}", now="2027-03-13T00:20")
    assert (await boss.add("6", "walkin")).tables == ("T3",)


async def test_a_party_holds_its_table_into_the_next_service_day(open_restaurant):
    around_the_clock = {"name": "All", "days": ["fri", "sat"], "first_seating": "05:00"}
    diner = await open_restaurant(venue(shifts=[around_the_clock | {"last_seating": "04:30"}]))
    await diner.host("walkin 6 1h", now="2027-03-13T03:30")
    said = await diner.host("walkin 6", now="2027-03-13T05:05")
    assert "No table for 6" in said.text and len(await diner.bookings()) == 1


async def test_a_late_party_gets_its_whole_meal(bistro, boss):
    await boss.add("fri 7pm 6 Late")
    assert "Until 21:15" in (await bistro.host("seat Late", now=friday("19:45"))).text
    assert not await is_free(bistro, "9pm", 6)
    assert await is_free(bistro, "9:30pm", 6)
    await bistro.host("undo Late")
    assert await is_free(bistro, "8:30pm", 6)


async def test_a_few_minutes_are_not_late(bistro, boss):
    await boss.add("fri 7pm 6 Li")
    assert "Until 20:30" in (await bistro.host("seat Li", now=friday("19:04:30"))).text


async def test_the_party_after_a_late_one_is_reseated(bistro, boss):
    await boss.add("fri 7pm 2 Late table T1")
    following = await boss.add("fri 8:30pm 2 Next")
    said = await bistro.host("seat Late", now=friday("20:10"))
    assert (following.tables, (await boss.now(following)).tables) == (("T1",), ("T2",))
    assert following.code in said.text


@pytest.mark.parametrize("parties", [("6 Late", "6 Next"), ("2 Late table T1", "2 Next table T1")])
async def test_a_party_that_cannot_be_reseated_is_named(bistro, boss, parties):
    late, following = [
        await boss.add(f"fri {t} {p}") for t, p in zip(["7pm", "8:30pm"], parties, strict=True)
    ]
    said = await bistro.host("seat Late", now=friday("19:45"))
    assert "Clash: Fri 12 Mar 20:30 Next" in said.text and await boss.now(following) == following
    assert late.code in await boss.refused("seat Next", now=friday("20:30"))


async def test_a_party_past_its_time_blocks_its_table_for_a_while(bistro, boss):
    await boss.add("fri 7pm 6 Li")
    await bistro.host("seat Li", now=friday("19:00"))
    assert not await is_free(bistro, "9pm", 6, now=friday("20:44"))
    assert await is_free(bistro, "9:30pm", 6)
    await bistro.host("finish Li")
    assert await is_free(bistro, "9pm", 6)


async def test_a_seated_party_and_a_closure_follow_their_renamed_tables(bistro, boss):
    party = await boss.add("6", "walkin", now=friday("19:00"))
    await bistro.host("close T2 friday")
    renamed = [table | {"name": name} for table, name in zip(TABLES, "CAB", strict=True)]
    said = await bistro.reopen_as(venue(tables=renamed[::-1]))
    assert "T3 is now C" in told(said, "staff")[0]
    assert (await boss.now(party)).tables == ("C",)
    await boss.refused("walkin 3")


async def test_staff_hear_of_a_party_seated_at_a_table_that_has_gone(bistro, boss):
    party = await boss.add("6", "walkin", now=friday("19:00"))
    assert party.code in told(await bistro.reopen_as(venue(tables=TABLES[1:])), "staff")[0]


async def test_closing_an_area_lists_the_seated_and_spares_the_walk_in_stools(open_restaurant):
    terrace = [{"name": name, "seats": 2, "area": "terrace"} for name in ("P1", "P2")]
    bistro = await open_restaurant(
        venue(tables=[*terrace, {"name": "Bar", "seats": 2, "walk_in": True}])
    )
    await bistro.host("add fri 9pm 2 Booked")
    await bistro.host("walkin 2 Sitting P2", now=friday("19:00"))
    said = await bistro.host("close terrace tonight")
    sitting, booked = await bistro.bookings()
    assert (sitting.status, booked.tables) == (Status.SEATED, ("P1",))
    seated, stranded = said.text.split("Stranded: 1 booking")
    assert sitting.code in seated and booked.code in stranded


async def test_parties_and_pins_follow_a_renumbering(bistro, boss):
    pinned = await boss.add("fri 10pm 2 Li T3")
    party = await boss.add("4", "walkin", now=friday("19:00"))
    renumbered = [table | {"name": f"T{int(table['name'][1]) + 1}"} for table in TABLES]
    assert party.code in told(await bistro.reopen_as(venue(tables=renumbered)), "staff")[0]
    assert (await boss.now(party)).tables == ("T3",)
    assert await boss.now(pinned) == replace(pinned, tables=("T4",))
    assert (await boss.add("4", "walkin")).tables == ("T4",)


async def test_a_table_that_only_grows_keeps_its_party(bistro, boss):
    party = await boss.add("2", "walkin", now=friday("19:00"))
    await bistro.reopen_as(venue(tables=[TABLES[0], {"name": "T1", "seats": 3}]))
    assert await boss.now(party) == party
