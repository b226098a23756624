from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.domain.floor import Closure, Fit, Obstacle, Sitting
from bot.domain.hours import seatings
from tests.support.rooms import FRIDAY, ask, at, floor, house, sitting

PAIR = house({"A": {"seats": 2, "area": "bar"}, "B": {"seats": 4, "area": "hall"}})


def test_a_small_party_gives_up_a_large_table():
    fit = floor(PAIR, sitting("B", key="K")).fit(ask(party=4))
    assert (fit.tables, fit.moves) == (("B",), {"K": ("A",)})


def test_nobody_moves_while_a_table_is_free():
    assert floor(house({"A": 2, "B": 4, "C": 8}), sitting("B")).fit(ask(party=4)).moves == {}


@pytest.mark.parametrize(
    "room",
    [
        floor(PAIR, sitting("B", fixed=True)),
        floor(PAIR, sitting("B"), now=at("18:31")),
        floor(PAIR, sitting("B", area="hall")),
        floor(PAIR, sitting("B"), closures=[Closure(day=FRIDAY, table="A")]),
        floor(house({"A": {"seats": 2, "walk_in": True}, "B": 4}), sitting("B")),
        floor(house({"A": {"seats": 2, "min_party": 2}, "B": 4}), sitting("B", party=1)),
    ],
    ids=["pinned", "due", "area", "closed table", "walk-in table", "minimum party"],
)
def test_a_party_is_not_moved_against_the_rules(room):
    assert room.fit(ask(party=4)) is Obstacle.FULL


def test_a_party_due_in_half_an_hour_may_still_move():
    assert floor(PAIR, sitting("B"), now=at("18:30")).fit(ask(party=4)).tables == ("B",)


def test_naming_a_table_moves_its_party():
    assert floor(PAIR, sitting("A", key="K")).fit(ask(tables=("A",))).moves == {"K": ("B",)}


def test_a_booking_may_be_moved_to_the_table_held_for_its_change():
    room = floor(PAIR, sitting("B", key="K"), sitting("A", "19:30", "21:00", replaces="K"))
    assert room.fit(ask(party=4)).moves == {"K": ("A",)}


def test_a_change_held_for_another_booking_shares_with_nobody():
    room = floor(PAIR, sitting("B", key="K"), sitting("A", "19:30", "21:00", replaces="L"))
    assert room.fit(ask(party=4)) is Obstacle.FULL


# Small rooms, booked at random and checked against plain restatements of the rules.

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@st.composite
def houses(draw):
    table = st.fixed_dictionaries(
        {
            "seats": st.sampled_from([2, 4, 6]),
            "min_party": st.sampled_from([1, 1, 2]),
            "area": st.sampled_from(["hall", "bar"]),
            "walk_in": st.sampled_from([False] * 7 + [True]),
        }
    )
    tables = dict(zip("ABCD", draw(st.lists(table, min_size=3, max_size=4)), strict=False))
    joins = draw(st.lists(st.sampled_from(list(combinations(tables, 2))), max_size=2, unique=True))
    return house(
        tables,
        joins=[{"tables": pair} for pair in joins],
        rules={"gap_minutes": draw(st.sampled_from([0, 15]))},
        shift={"last_seating": "20:00", "turn_by_party": {2: 60}},
    )


def spots(venue, party, area):
    singles = [((t.name,), t.min_party) for t in venue.tables]
    for names, least in singles + [(join.tables, 1) for join in venue.joins]:
        tables = [venue.table(name) for name in names]
        on_sale = all(not t.walk_in and area in ("", t.area) for t in tables)
        if on_sale and least <= party <= sum(t.seats for t in tables):
            yield names


def clash(venue, one, other):
    gap = timedelta(minutes=venue.rules.gap_minutes)
    together = one.starts < other.ends + gap and other.starts < one.ends + gap
    twins = one.key == other.replaces or other.key == one.replaces
    return together and not twins and bool(set(one.tables) & set(other.tables))


def fewest_moves(venue, waiting, placed=()):
    """By trying every arrangement. None if there is none."""
    if not waiting:
        return 0
    first, *rest = waiting
    counts = []
    for tables in [first.tables] if first.fixed else spots(venue, first.party, first.area):
        moved = replace(first, tables=tables)
        if not any(clash(venue, moved, other) for other in placed):
            others = fewest_moves(venue, rest, (*placed, moved))
            if others is not None:
                counts.append(others + (first.tables not in ((), tables)))
    return min(counts, default=None)


def evening(venue, dice):
    """The floor, the book, a request and its tableless sitting. Each that fits is then booked."""
    room, book = floor(venue), []
    for key in "0123456789":
        starts, party = dice.choice(seatings(venue, FRIDAY)).starts, dice.choice([1, 2, 2, 3, 4, 6])
        request = replace(ask(party=party, area=dice.choice(["", "", "", "hall"])), starts=starts)
        new = Sitting(
            key=key,
            starts=starts,
            ends=starts + timedelta(minutes=venue.shifts[0].turn(party)),
            party=party,
            area=request.area,
            tables=(),
        )
        yield room, book, request, new
        if isinstance(fit := room.fit(request), Fit):
            originals = [s.key for s in book if not s.replaces]
            changed = dice.choice(originals) if originals and dice.random() < 0.15 else ""
            new = replace(new, tables=fit.tables, fixed=dice.random() < 0.15, replaces=changed)
            book = [*after(book, fit), new]
            room.add(new, fit.moves)


def after(book, fit):
    return [replace(s, tables=fit.moves.get(s.key, s.tables)) for s in book]


@seeded
@given(houses(), st.randoms(use_true_random=True))
def test_no_table_is_shared_and_every_move_keeps_the_rules(venue, dice):
    for room, book, request, new in evening(venue, dice):
        if isinstance(fit := room.fit(request), Fit):
            seated = [*after(book, fit), replace(new, tables=fit.tables)]
            assert not any(clash(venue, *pair) for pair in combinations(seated, 2))
            assert all(s.tables in spots(venue, s.party, s.area) for s in seated)
            assert not any(s.fixed for s in book if s.key in fit.moves)


@seeded
@given(houses(), st.randoms(use_true_random=True))
def test_the_times_offered_are_those_that_a_fresh_floor_would_book(venue, dice):
    for room, book, request, _ in evening(venue, dice):
        times = [seating.starts for seating in seatings(venue, FRIDAY)]
        fits = {t: floor(venue, *book).fit(replace(request, starts=t)) for t in times}
        bookable = [t for t in times if isinstance(fits[t], Fit)]
        assert room.free_times(FRIDAY, request.party, request.area) == bookable
        assert sorted(room.nearest(request, len(times))) == bookable


@seeded
@given(houses(), st.randoms(use_true_random=True))
def test_reseating_finds_the_fewest_moves_that_brute_force_does(venue, dice):
    for room, book, request, new in evening(venue, dice):
        fit = room.fit(request)
        moves = len(fit.moves) if isinstance(fit, Fit) else None
        assert moves == fewest_moves(venue, [new, *book])
