from datetime import date, time, timedelta

import pytest

from bot.domain.floor import FitQuery, Floor, Obstacle, Sitting
from bot.domain.hours import DAY, local, moment_on, seatings, service_day
from tests.support.rooms import DINNER, FRIDAY, MONDAY_NOON, ask, at, floor, house

LATE = house({"A": 2}, shift={"last_seating": "02:30"}, venue={"days_ahead": 365})
SPRING, AUTUMN = date(2027, 3, 27), date(2027, 10, 30)  # the clocks change on these nights


def small_hours(day):
    return [f"{local(LATE, s.starts):%H:%M}" for s in seatings(LATE, day)][14:]


@pytest.mark.parametrize("day", [FRIDAY, SPRING, AUTUMN])
def test_a_seating_after_midnight_belongs_to_the_evening_before(day):
    assert local(LATE, seatings(LATE, day)[-1].starts).date() == day + DAY
    for seating in seatings(LATE, day):
        assert service_day(LATE, seating.starts) == day
        assert moment_on(LATE, day, local(LATE, seating.starts).time()) == seating.starts


def test_a_time_that_the_clocks_skip_is_not_a_seating():
    assert small_hours(SPRING) == ["00:00", "00:30", "02:00", "02:30"]
    assert moment_on(LATE, SPRING, time(1, 30)) is None


def test_a_time_that_the_clocks_repeat_is_sold_once():
    assert small_hours(AUTUMN) == ["00:00", "00:30", "01:00", "01:30", "02:00", "02:30"]
    again = moment_on(LATE, AUTUMN, time(1, 30)) + timedelta(hours=1)
    assert floor(LATE).fit(FitQuery(day=AUTUMN, starts=again, party=2)) is Obstacle.HOURS


@pytest.mark.parametrize(("day", "leaves"), [(SPRING, "03:00"), (AUTUMN, "01:00")])
def test_a_meal_across_a_clock_change_lasts_its_real_turn(day, leaves):
    starts = local(LATE, moment_on(LATE, day, time(0, 30)))
    fit = floor(LATE).fit(FitQuery(day=day, starts=starts, party=2))
    assert f"{local(LATE, fit.ends):%H:%M}" == leaves


def test_the_small_hours_can_be_booked_after_midnight():
    room = floor(LATE, now=at("01:45", FRIDAY + DAY))
    assert room.free_times(FRIDAY, 2) == [at("02:00", FRIDAY + DAY), at("02:30", FRIDAY + DAY)]


def test_last_nights_meal_blocks_the_next_days_first_seating():
    early = house({"A": 2}, shift={"first_seating": "00:00"})
    supper = Sitting(
        key="K", starts=at("23:30", FRIDAY - DAY), ends=at("01:00"), party=2, tables=("A",)
    )
    assert Floor(early, MONDAY_NOON, [supper], []).free_times(FRIDAY, 2)[0] == at("01:00")


def test_a_seating_in_two_shifts_belongs_to_the_first():
    venue = house(shifts=[DINNER, DINNER | {"name": "Bar", "turn_minutes": 30}])
    assert len(seatings(venue, FRIDAY)) == 11
    assert floor(venue).fit(ask()).ends == at("20:30")
