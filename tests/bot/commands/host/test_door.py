from bot.domain.booking import Status
from tests.support.restaurant import told

AT_7, AT_8, AT_9 = (f"2027-03-09T{hour}:00" for hour in (19, 20, 21))


async def test_a_walk_in_is_seated_at_once_between_seatings(bistro, boss):
    party = await boss.add("3", "walkin", now="2027-03-09T19:07:30")
    assert (party.status, party.tables) == (Status.SEATED, ("T2",))
    assert await bistro.sheet() == [("", "2027-03-09 19:07", 3)]
    await boss.press("Undo")
    assert await bistro.sheet() == []


async def test_a_walk_in_never_takes_a_table_that_is_due(boss):
    await boss.add("today 8pm 6 Li")
    await boss.refused("walkin 5 reason: hungry", now=AT_7)
    await boss.add("5 1h", "walkin")


async def test_a_walk_in_outside_the_hours_needs_a_reason(boss):
    assert "reason" in await boss.refused("walkin 2")
    await boss.add("2 reason: friends of the chef", "walkin")


async def test_the_sheets_buttons_seat_and_finish_and_each_is_undone(bistro, boss):
    booking = await boss.add("today 7pm 6 Li")
    await bistro.host("day", now=AT_7)
    await boss.press(f"Seat 19:00 {booking.code}")
    await boss.press(f"Finish 19:00 {booking.code}")
    assert (await boss.now(booking)).status is Status.FINISHED
    for _ in range(2):  # the second press finds nothing of its own to take back
        await boss.press("Undo")
        assert (await boss.now(booking)).status is Status.SEATED
    await bistro.host(f"undo {booking.code}")
    assert await boss.now(booking) == booking


async def test_finishing_early_frees_the_table_for_the_waitlist(bistro, boss):
    await boss.add("today 7pm 6 Li")
    await bistro.say("/book day:today time:8pm party:6")
    await bistro.press("Join the waitlist")
    await bistro.host("seat li", now=AT_7)
    assert told(await bistro.host("finish T3", now="2027-03-09T19:40"), "ana")
    assert "offered 20:00" in (await bistro.host("waitlist")).text


async def test_an_undo_never_puts_two_parties_on_a_table(bistro, boss):
    missing = await boss.add("today 7pm 6 Li")
    await bistro.host("noshow Li", now="2027-03-09T19:20")
    walk_in = await boss.add("6", "walkin")
    assert walk_in.code in await boss.refused(f"undo {missing.code}")


async def test_an_undo_finds_another_table_if_its_own_has_gone(bistro, boss):
    missing = await boss.add("today 7pm 2 Li")
    await bistro.host("noshow Li", now="2027-03-09T19:20")
    assert (await boss.add("2", "walkin")).tables == missing.tables
    await bistro.host(f"undo {missing.code}")
    back = await boss.now(missing)
    assert (back.status, back.tables, back.ends) == (Status.CONFIRMED, ("T2",), missing.ends)


async def test_a_party_is_not_seated_where_another_lingers(bistro, boss):
    first, second = await boss.add("today 7pm 2 Li"), await boss.add("today 9pm 2 Eze")
    await bistro.host("seat Li", now=AT_7)
    assert first.code in await boss.refused("seat Eze", now=AT_9)
    await boss.press("Seat at T2")
    seated = await boss.now(second)
    assert (seated.status, seated.tables) == (Status.SEATED, ("T2",))


async def test_an_early_party_is_not_seated_on_a_table_still_booked(bistro, boss):
    await boss.add("today 7pm 6 Li")
    await boss.add("today 8:30pm 6 Eze")
    await boss.refused("seat Eze", now=AT_8)


async def test_a_seated_party_can_grow_move_and_stay_longer_but_not_change_its_time(bistro, boss):
    party = await boss.add("2", "walkin", now="2027-03-09T19:07")
    await bistro.host(f"edit {party.code} for 3 2h", now=AT_8)
    grown = await boss.now(party)
    assert (grown.party, grown.tables, grown.minutes) == (3, ("T2",), 120)
    await bistro.host(f"move {party.code} T3")
    assert (await boss.now(party)).tables == ("T3",)
    await boss.refused(f"edit {party.code} 9pm")


async def test_nobody_is_marked_before_their_time(boss):
    friday, tonight = await boss.add("fri 7pm 2 Li"), await boss.add("today 7pm 2 Eze")
    await boss.refused(f"seat {friday.code}")
    await boss.refused(f"noshow {tonight.code}")
    await boss.refused(f"finish {tonight.code}")


async def test_a_name_that_two_parties_share_is_asked_back(boss):
    one, other = await boss.add("today 7pm 2 Ada Li"), await boss.add("today 7pm 2 Bo Li")
    text = await boss.refused("seat Li", now=AT_7)
    assert one.code in text and other.code in text


async def test_a_party_that_nobody_finished_does_not_block_the_next_day(boss):
    forgotten = await boss.add("6", "walkin", now=AT_9)
    await boss.add("6", "walkin", now="2027-03-10T18:00")
    assert (await boss.now(forgotten)).status is Status.FINISHED


async def test_undoing_a_finish_takes_the_table_back_from_the_waitlist(bistro, boss):
    party = await boss.add("today 7pm 6 Li")
    await bistro.say("/book day:today time:8pm party:6")
    await bistro.press("Join the waitlist")
    await bistro.host("seat Li", now=AT_7)
    await bistro.host("finish Li", now="2027-03-09T19:10")
    [notice] = told(await boss.press("Undo"), "ana")
    assert "keep your place" in notice
    await bistro.press("Confirm")
    assert [(b.code, b.status) for b in await bistro.bookings()] == [(party.code, Status.SEATED)]
    assert told(await bistro.host("finish Li", now="2027-03-09T19:40"), "ana")


async def test_a_name_finds_tonights_party_however_it_is_marked(bistro, boss):
    party = await boss.add("today 7pm 2 Li")
    await bistro.host("no-show Li", now="2027-03-09T19:20")
    assert "is marked no-show" in await boss.refused("seat Li")
    await bistro.host("undo Li")
    await bistro.host("finish Li")
    assert (await boss.now(party)).status is Status.FINISHED
