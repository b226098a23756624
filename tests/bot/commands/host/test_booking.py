import pytest

from bot.domain.booking import Status
from tests.support.restaurant import Manager, told, venue


def dinner(**keys):
    days = ["tue", "wed", "thu", "fri", "sat", "sun"]
    return [
        {"name": "Dinner", "days": days, "first_seating": "18:00", "last_seating": "21:30", **keys}
    ]


async def test_a_phone_booking_takes_one_line(bistro, boss):
    made = await boss.add("fri 7pm 4 Okonkwo 07700 900123 nut allergy")
    assert await bistro.sheet() == [("", "2027-03-12 19:00", 4)]
    assert (made.name, made.phone) == ("Okonkwo", "07700 900123")
    assert (made.notes, made.staff_notes) == ("", "nut allergy")
    assert made.tables == ("T2",)


async def test_a_time_after_midnight_belongs_to_the_evening_named(bistro, boss):
    await boss.add("fri 00:30 2 Li")
    assert await bistro.sheet() == [("", "2027-03-13 00:30", 2)]


@pytest.mark.parametrize(
    "line",
    [
        "add fri 7pm Li",
        "add 7pm 4 Li",
        "add fri 7pm 0 Li",
        "add next friday 7pm 4 Li",
        "add fri 13 march 7pm 4 Li",
        "add fri 7pm 4 Li tables:T9",
        "add fri 7pm 4 Li area:roof",
        "add fri 7pm 4 Li length:3",
        "add fri 7pm 4 Li phone: 07700 900123 no nuts",
        "add 9999-12-31 7pm 4 Li",
        "add 2027-03-27 1:30am 4 Li reason:the clocks skip it",
        "edit NOSUCH 8pm",
        "cancel",
    ],
)
async def test_a_mistyped_command_shows_its_usage_and_writes_nothing(boss, line):
    assert f"/host {line.split()[0]} <" in await boss.refused(line)


@pytest.mark.parametrize("when", ["fri 5pm", "mon 7pm", "yesterday 7pm", "1 dec 7pm"])
async def test_the_hours_are_set_aside_only_for_a_recorded_reason(bistro, boss, when):
    assert "reason" in await boss.refused(f"add {when} 2 Li")
    made = await boss.add(f"{when} 2 Li reason: the chef agreed")
    assert "the chef agreed" in (await bistro.host(f"find {made.code}")).text
    assert "stranded" not in (await bistro.host(f"day {made.day}")).text


async def test_pacing_is_set_aside_only_for_a_reason(open_restaurant):
    boss = Manager(await open_restaurant(venue(shifts=dinner(max_covers_per_slot=4))))
    await boss.add("fri 7pm 4 Li")
    assert "covers" in await boss.refused("add fri 7pm 2 Eze")
    await boss.add("fri 7pm 2 Eze reason: regulars")


async def test_no_reason_puts_two_parties_on_one_table(boss):
    six, two = await boss.add("fri 7pm 6 Li"), await boss.add("fri 7pm 2 Eze")
    await boss.refused("add fri 8pm 5 Roy reason: the owner")
    assert six.code in await boss.refused("add fri 8pm 2 Roy T3 reason: the owner")
    await boss.refused(f"move {two.code} T3 reason: the owner")
    await boss.refused(f"edit {two.code} for 6 reason: the owner")


async def test_a_party_above_the_limit_is_booked_on_tables_that_staff_name(boss):
    assert "Name tables" in await boss.refused("add fri 7pm 9 Li")
    assert (await boss.add("fri 7pm 9 Li T2+T3")).tables == ("T2", "T3")


async def test_the_guest_hears_of_a_change_once_with_a_calendar_file(bistro, boss):
    booking = await bistro.book("/book day:friday time:7pm party:2")
    said = await bistro.host(f"edit {booking.code.lower()} 8pm for 4")
    assert await bistro.sheet() == [("ana", "2027-03-12 20:00", 4)]
    [notice] = [notice for notice in said.notices if notice.user == "ana"]
    assert "20:00" in notice.text
    assert "SEQUENCE:1" in notice.files[0].read_text()
    assert not (await bistro.host(f"edit {booking.code} 8pm for 4")).notices


async def test_a_larger_party_never_stays_on_a_table_too_small(boss, bistro):
    booking = await boss.add("fri 7pm 2 Li T1")
    await bistro.host(f"edit {booking.code} for 4")
    assert (await boss.now(booking)).tables == ("T2",)


async def test_a_longer_stay_is_checked_and_outlives_a_change_of_time(bistro, boss):
    early, _ = await boss.add("fri 6pm 6 Li"), await boss.add("fri 8pm 6 Eze")
    await boss.refused(f"edit {early.code} 3h")
    await bistro.host(f"edit {early.code} 2h")
    await bistro.host(f"edit {early.code} sat")
    assert (await boss.now(early)).minutes == 120


async def test_a_pinned_party_is_not_moved_to_make_room(bistro, boss):
    booking = await bistro.book("/book day:friday time:7pm party:2")
    assert told(await bistro.host(f"move {booking.code} t3"), "ana")
    await boss.refused("add fri 7pm 6 Li")
    await bistro.host(f"edit {booking.code} 7:30pm")
    assert (await boss.now(booking)).tables == ("T3",)


async def test_a_cancellation_is_told_once_and_is_not_the_guests_fault(bistro, boss):
    booking = await bistro.book("/book day:today time:7pm party:2")
    said = await bistro.host(f"cancel {booking.code} rude on the phone", now="2027-03-09T18:00")
    [notice] = told(said, "ana")
    assert "cancelled" in notice and "rude" not in notice
    after = await boss.now(booking)
    assert (after.status, after.cancelled_late) == (Status.CANCELLED, False)
    assert not (await bistro.host(f"cancel {booking.code}")).notices
    await boss.refused(f"edit {booking.code} 8pm")


async def test_a_name_never_cancels_but_shows_the_code(boss):
    booking = await boss.add("fri 7pm 2 Okonkwo")
    assert booking.code in await boss.refused("cancel Okonkwo")


async def test_a_caller_is_turned_away_once_and_not_at_all_if_another_time_suits(bistro, boss):
    async def turned_away():
        return (await bistro.host("report this week")).text.partition("Turned away: ")[2][0]

    await boss.add("fri 7pm 6 Li")
    await boss.refused("add fri 5pm 5 Roy")  # it only wants a reason
    assert await turned_away() == "0"
    assert "There is one at 20:30" in await boss.refused("add fri 7pm 5 Eze")
    await boss.refused("add fri 7:30pm 5 eze")
    assert await turned_away() == "5"
    await boss.add("sat 7pm 5 Eze")
    assert await turned_away() == "0"
