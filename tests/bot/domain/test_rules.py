from dataclasses import replace
from datetime import timedelta

import pytest

from bot.domain.floor import HOUSE_RULES, Closure, Fit, Obstacle
from tests.support.rooms import DINNER, FRIDAY, LUNCH, ask, at, floor, house, sitting

TWO_SHIFTS = house(shifts=[LUNCH | {"turn_minutes": 60}, DINNER])
PACED = house({"A": 4, "B": 4, "C": 4}, shift={"max_covers_per_slot": 6})


@pytest.mark.parametrize(
    ("obstacle", "room", "wish"),
    [
        (Obstacle.PAST, floor(house(), now=at("19:01")), ask()),
        (Obstacle.NOTICE, floor(house(rules={"notice_minutes": 60}), now=at("18:01")), ask()),
        (Obstacle.HORIZON, floor(house(venue={"days_ahead": 3})), ask()),
        (Obstacle.CLOSED, floor(house(), closures=[Closure(day=FRIDAY)]), ask()),
        (Obstacle.PAUSED, floor(house(), closures=[Closure(day=FRIDAY, kind="paused")]), ask()),
        (Obstacle.HOURS, floor(house()), ask("19:10")),
        (Obstacle.HOURS, floor(house()), ask("22:30")),
        (Obstacle.PARTY, floor(house(venue={"max_party": 3})), ask(party=4)),
        (Obstacle.PACING, floor(PACED, sitting("A", party=4)), ask(party=3)),
        (Obstacle.RESERVED, floor(house({"A": {"seats": 2, "walk_in": True}})), ask()),
        (Obstacle.RESERVED, floor(house({"A": {"seats": 6, "min_party": 3}})), ask()),
    ],
)
def test_a_house_rule_refuses_until_it_is_waived(obstacle, room, wish):
    assert room.fit(replace(wish, waive=HOUSE_RULES - {obstacle})) is obstacle
    assert room.fit(wish) is obstacle
    assert isinstance(room.fit(replace(wish, waive=frozenset({obstacle}))), Fit)


@pytest.mark.parametrize(
    ("room", "wish"),
    [
        (floor(house(), now=at("19:00")), ask()),
        (floor(house(rules={"notice_minutes": 60}), now=at("18:00")), ask()),
        (floor(house(venue={"days_ahead": 4})), ask()),
        (floor(house()), ask("22:00")),
        (floor(house(venue={"max_party": 4})), ask(party=4)),
        (floor(PACED, sitting("A", party=4)), ask(party=2)),
        (floor(PACED, sitting("A", party=4)), ask("19:30", party=4)),
        (floor(house(), closures=[Closure(day=FRIDAY + timedelta(days=1))]), ask()),
    ],
)
def test_a_party_just_within_a_rule_fits(room, wish):
    assert isinstance(room.fit(wish), Fit)


def test_size_and_full_are_never_waived():
    room = floor(house({"A": 2}), sitting("A"))
    assert room.fit(ask(party=3, waive=Obstacle)) is Obstacle.SIZE
    assert room.fit(ask(waive=Obstacle)) is Obstacle.FULL


def test_a_day_without_a_shift_is_closed():
    assert floor(house(shift={"days": ["sat"]})).fit(ask()) is Obstacle.CLOSED
    assert floor(house(special_days=[{"date": FRIDAY}])).fit(ask()) is Obstacle.CLOSED


def test_a_special_day_replaces_the_usual_shifts():
    gala = {"name": "Gala", "first_seating": "20:00", "last_seating": "20:00"}
    room = floor(house(special_days=[{"date": FRIDAY, "shifts": [gala]}]))
    assert room.free_times(FRIDAY, 2) == [at("20:00")]


def test_closing_a_shift_leaves_the_other_open():
    room = floor(TWO_SHIFTS, closures=[Closure(day=FRIDAY, shift="lunch")])
    assert room.fit(ask("12:00")) is Obstacle.CLOSED
    assert room.free_times(FRIDAY, 2)[0] == at("17:00")


def test_a_large_party_hears_first_what_is_wrong_with_the_time():
    assert floor(house()).fit(ask("16:00", party=20)) is Obstacle.HOURS
    assert floor(house()).fit(ask(party=20)) is Obstacle.PARTY


def test_the_turn_depends_on_the_party():
    room = floor(house(shift={"turn_minutes": 120, "turn_by_party": {2: 60}}))
    assert room.fit(ask(party=2)).ends == at("20:00")
    assert room.fit(ask(party=3)).ends == at("21:00")
    assert room.fit(ask(minutes=45)).ends == at("19:45")


def test_a_time_off_the_grid_takes_the_turn_of_the_nearest_shift():
    assert floor(TWO_SHIFTS).fit(ask("14:40", waive=HOUSE_RULES)).ends == at("15:40")
    assert floor(TWO_SHIFTS).fit(ask("16:40", waive=HOUSE_RULES)).ends == at("18:10")
    shut = house(shift={"days": ["sat"], "turn_minutes": 60})
    assert floor(shut).fit(ask(waive=HOUSE_RULES)).ends == at("20:30")


def test_a_party_off_the_grid_counts_towards_its_slot():
    assert floor(PACED, sitting("A", "19:10", party=4)).fit(ask(party=3)) is Obstacle.PACING


def test_a_booking_and_its_change_count_once_for_pacing():
    room = floor(PACED, sitting("A", party=3, key="K"), sitting("B", party=4, replaces="K"))
    assert room.fit(ask(party=2)).tables == ("C",)
    assert room.fit(ask(party=3)) is Obstacle.PACING


@pytest.mark.parametrize(
    ("booking", "closure", "why"),
    [
        (sitting("A"), Closure(day=FRIDAY), Obstacle.CLOSED),
        (sitting("A"), Closure(day=FRIDAY, shift="Dinner"), Obstacle.CLOSED),
        (sitting("A"), Closure(day=FRIDAY, table="a"), Obstacle.CLOSED),
        (sitting("A"), Closure(day=FRIDAY, shift="Lunch"), None),
        (sitting("A"), Closure(day=FRIDAY, table="B"), None),
        (sitting("A"), Closure(day=FRIDAY, kind="paused"), None),
        (sitting("A", "19:10"), None, None),
        (sitting("A", "15:30"), None, Obstacle.HOURS),
        (sitting("Z"), None, Obstacle.SIZE),
        (sitting("A", party=3), None, Obstacle.SIZE),
    ],
)
def test_a_booking_is_stranded_when_it_loses_its_seating_or_table(booking, closure, why):
    room = floor(TWO_SHIFTS, booking, closures=[closure] if closure else [])
    assert room.stranded(FRIDAY, booking) is why
