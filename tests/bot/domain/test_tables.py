from bot.domain.floor import HOUSE_RULES, Closure, Obstacle
from tests.support.rooms import DINNER, FRIDAY, LUNCH, ask, at, floor, house, sitting

ONE_TABLE = house({"A": 2})
JOINED = house({"A": 2, "B": 2, "C": 6}, joins=[{"tables": ["A", "B"]}])
WITH_BAR = house({"A": {"seats": 2, "walk_in": True}, "B": 4})


def test_a_party_gets_the_smallest_table_that_fits():
    assert floor(house({"A": 6, "B": 4, "C": 2})).fit(ask(party=3)).tables == ("B",)


def test_a_single_table_comes_before_a_join():
    assert floor(JOINED).fit(ask(party=4)).tables == ("C",)
    assert floor(JOINED, sitting("C", party=6)).fit(ask(party=4)).tables == ("A", "B")


def test_a_join_blocks_each_of_its_tables_and_each_blocks_the_join():
    six = sitting("C", party=6)
    assert floor(JOINED, six, sitting("AB", party=4)).fit(ask()) is Obstacle.FULL
    assert floor(JOINED, six, sitting("B")).fit(ask(party=4)) is Obstacle.FULL


def test_a_join_has_its_own_seats_and_minimum():
    room = floor(
        house({"A": 2, "B": 2}, joins=[{"tables": ["A", "B"], "seats": 5, "min_party": 4}])
    )
    assert room.fit(ask(party=5)).tables == ("A", "B")
    assert room.fit(ask(party=3)) is Obstacle.RESERVED


def test_a_party_sits_wholly_in_the_area_that_it_asked_for():
    tables = {"A": {"seats": 2, "area": "hall"}, "B": {"seats": 2, "area": "Terrace"}}
    room = floor(house(tables, joins=[{"tables": ["A", "B"]}]))
    assert room.fit(ask(area="terrace")).tables == ("B",)
    assert room.fit(ask(party=4, area="terrace")) is Obstacle.SIZE


def test_a_table_turns_at_once_unless_a_gap_is_set():
    assert at("20:30") in floor(ONE_TABLE, sitting("A")).free_times(FRIDAY, 2)
    spaced = floor(house({"A": 2}, rules={"gap_minutes": 15}), sitting("A"))
    assert spaced.free_times(FRIDAY, 2) == [at(t) for t in ("17:00", "21:00", "21:30", "22:00")]


def test_a_meal_that_overruns_keeps_its_table():
    room = floor(ONE_TABLE, sitting("A", seated=True, fixed=True), now=at("21:00"))
    assert room.free_times(FRIDAY, 2) == [at("21:30"), at("22:00")]


def test_a_party_seated_early_has_its_table_from_then():
    room = floor(ONE_TABLE, sitting("A", seated=True, fixed=True), now=at("18:00"))
    assert room.fit(ask("18:00", minutes=30)) is Obstacle.FULL


def test_a_booking_and_its_change_both_hold_tables():
    change = sitting("A", "20:00", "21:30", replaces="K")
    room = floor(ONE_TABLE, sitting("A", key="K"), change)
    assert room.free_times(FRIDAY, 2) == [at(t) for t in ("17:00", "17:30", "21:30", "22:00")]


def test_a_sitting_at_a_table_that_has_gone_blocks_only_those_that_remain():
    assert floor(house(), sitting("AZ"), sitting("Y")).fit(ask()).tables == ("B",)


def test_a_closed_table_is_given_only_when_staff_name_it():
    room = floor(house(), closures=[Closure(day=FRIDAY, table="A")])
    assert room.fit(ask(waive=HOUSE_RULES, prefer=("A",))).tables == ("B",)
    assert room.fit(ask(tables=("A",))) is Obstacle.CLOSED
    assert room.fit(ask(tables=("A",), waive=HOUSE_RULES)).tables == ("A",)


def test_a_table_closed_for_lunch_is_open_for_dinner():
    closure = Closure(day=FRIDAY, shift="Lunch", table="A")
    room = floor(house(shifts=[LUNCH, DINNER]), closures=[closure])
    assert [room.fit(ask(t)).tables for t in ("12:00", "19:00")] == [("B",), ("A",)]


def test_a_walk_in_table_goes_first_to_a_party_at_the_door_and_last_to_a_booking():
    assert floor(WITH_BAR, now=at("19:00")).fit(ask(waive=HOUSE_RULES)).tables == ("A",)
    assert floor(WITH_BAR).fit(ask(waive=HOUSE_RULES)).tables == ("B",)


def test_staff_may_name_any_tables_with_enough_seats():
    room = floor(JOINED)
    assert room.fit(ask(party=8, tables=("a", "C"))).tables == ("A", "C")
    assert room.fit(ask(party=3, tables=("A", "a"))) is Obstacle.SIZE
    assert room.fit(ask(tables=("A", "Z"))) is Obstacle.SIZE


def test_a_change_keeps_its_table_only_while_it_suits_as_well_as_any():
    room = floor(JOINED)
    assert room.fit(ask(prefer=("B",))).tables == ("B",)
    assert room.fit(ask(prefer=("C",))).tables == ("A",)
    assert room.fit(ask(party=5, prefer=("B",))).tables == ("C",)


def test_an_import_keeps_a_named_table_that_exists_and_is_free():
    room = floor(JOINED, sitting("A"))
    assert room.fit(ask(party=9, prefer=("B",), waive=HOUSE_RULES)).tables == ("B",)
    assert room.fit(ask(prefer=("A",), waive=HOUSE_RULES)).tables == ("B",)
    assert room.fit(ask(prefer=("C", "Z"), waive=HOUSE_RULES)).tables == ("B",)


def test_the_nearest_times_start_with_the_one_asked_for():
    assert floor(ONE_TABLE).nearest(ask(), 3) == [at("19:00"), at("18:30"), at("19:30")]


def test_of_two_times_equally_near_the_one_that_leaves_no_gap_comes_first():
    short = house({"A": 2}, shift={"turn_minutes": 60})
    room = floor(short, sitting("A", "17:00", "17:30"), sitting("A", "19:00", "20:00"))
    assert room.nearest(ask(), 2) == [at("20:00"), at("18:00")]
