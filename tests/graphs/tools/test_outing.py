import logging
import re
from datetime import date, datetime, time
from itertools import pairwise, permutations
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.weather import MetNorway
from bot.domain import outing
from bot.domain.house import WEEKDAY_KEYS, Place
from graphs.outing import asks_for_outing, build, plan_outing
from graphs.outing.tastes import read_tastes
from tests.support.london import NOW, PLACES, london

FRIDAY = date(2027, 3, 12)
LONDON = london()
KEYS = "name", "kind", "indoors", "price", "latitude", "longitude"
BARCELONA = [
    dict(zip(KEYS, place, strict=True))
    for place in [
        ("Parc de la Ciutadella", "park", False, 0, 41.3881, 2.1873),
        ("Museu Picasso", "museum", True, 14, 41.3852, 2.1809),
        ("Platja de la Barceloneta", "beach", False, 0, 41.3784, 2.1925),
        ("Palau de la Música", "concert hall", True, 22, 41.3875, 2.1753),
    ]
]


@pytest.fixture
def plan(met, clock):
    async def planner(wishes="", house=LONDON, day=FRIDAY, at=time(19), **more):
        meal = at and datetime.combine(day, at, house.venue.timezone)
        forecaster = MetNorway(met.settings, house.venue, clock.now)
        asked = {"wishes": wishes, "day": day, "meal": meal, "now": clock.now()}
        return await plan_outing(house, forecaster, **asked, **more)

    return planner


def visited(text, house=LONDON):
    return [place for place in house.places if place.name in text]


def test_the_graph_has_one_detour():
    edges = {(edge.source, edge.target) for edge in build(LONDON, None).get_graph().edges}
    path = "__start__", "plan", "weather", "search", "pick", "draft", "finalize", "__end__"
    assert edges == {*pairwise(path), ("pick", "fallback"), ("fallback", "draft")}


async def test_london_in_the_rain_is_indoors_free_and_without_museums(met, plan, caplog):
    met.symbol = "heavyrain"
    with caplog.at_level(logging.INFO, "graphs.outing"):
        text = await plan("What can we do before dinner? No museums, nothing that costs money")
    assert len(visited(text)) >= 2
    assert all(p.indoors and not p.price and p.kind != "museum" for p in visited(text))
    assert "Rain is forecast" in text and "MET Norway" in text and "relaxed" not in text
    assert "19:00 Your table at Tastes of Brazil" in text
    steps = [r.message.partition(":")[0] for r in caplog.records if r.name.startswith("graphs")]
    assert steps == ["plan", "weather", "search", "pick", "draft", "finalize"]
    assert "museums" not in caplog.text


async def test_barcelona_in_the_sun_mixes_free_and_paid_within_the_budget(met, plan):
    met.celsius = 21
    where = {"latitude": 41.3839, "longitude": 2.1823, "timezone": ZoneInfo("Europe/Madrid")}
    house = london(BARCELONA, currency="EUR", **where)
    text = await plan("some free, some paid, up to 20 euros each", house, at=time(21))
    assert {p.kind for p in visited(text, house)} == {"park", "beach", "museum"}
    assert "Clear skies are forecast, about 21°C" in text and "About €14 a person" in text


@pytest.mark.parametrize(
    ("wishes", "kinds", "relaxed", "found"),
    [
        ("outdoors please", {"park", "church"}, "your wish to be outdoors", "church"),
        ("free only", {"park", "pub", "viewpoint"}, "your budget (free)", "pub"),
        ("no churches", {"park", "church"}, "your list of things to avoid", "church"),
    ],
)
async def test_the_fallback_names_the_wish_it_relaxed(met, plan, wishes, kinds, relaxed, found):
    met.symbol = "rain"
    text = await plan(wishes, london([p for p in PLACES if p["kind"] in kinds]))
    assert f"I relaxed {relaxed}." in text
    assert [place.kind for place in visited(text)] == [found]


async def test_nobody_is_sent_out_in_a_storm(met, plan):
    met.symbol = "rainandthunder"
    text = await plan("outside", london([p for p in PLACES if not p["indoors"]]))
    assert "Nothing on our list" in text and not visited(text)


async def test_a_service_that_is_down_is_admitted(met, plan):
    await met.server.close()
    text = await plan()
    assert "can't reach the weather service" in text and "°" not in text and visited(text)


async def test_a_day_beyond_the_forecast_is_admitted(plan):
    text = await plan(day=date(2027, 4, 2))
    assert "beyond the forecast" in text and "°" not in text and visited(text)


async def test_with_no_position_there_is_no_forecast_and_the_walk_is_an_allowance(met, plan):
    text = await plan(house=london(latitude=None, longitude=None))
    assert "no forecast" in text and "allow 20 min" in text and not met.requests


async def test_with_no_places_nothing_is_invented_or_fetched(met, plan):
    assert "don't have a list" in await plan(house=london([]))
    assert not met.requests


async def test_a_meal_that_is_soon_moves_the_outing_after_it(plan):
    text = await plan(day=NOW.date(), at=time(12, 30))
    assert "isn't time" in text and min(re.findall(r"• (\d\d:\d\d)", text)) > "14:00"


async def test_a_lunch_booking_gets_the_morning(plan):
    times = re.findall(r"• (\d\d:\d\d)", await plan(at=time(12, 30)))
    assert len(times) > 2 and times[0] >= "09:00" and times[-1] == "12:30"


async def test_a_named_day_needs_no_booking_but_must_not_be_over(plan):
    assert "17:30 Finish at" in await plan(at=None)
    assert "isn't enough" in await plan(at=None, day=date(2027, 3, 8))


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Here's a lovely plan for your day!", True),
        ("Enjoy the London Eye!", False),
        ("have a lovely time at the aquarium", False),
        ("Enjoy your outing at 15:00", False),
        ("Enjoy your outing at noon", False),
        (TimeoutError(), False),
    ],
)
async def test_a_model_may_greet_but_adds_no_place_or_time(met, plan, said, kept):
    async def model(prompt):
        if isinstance(said, Exception):
            raise said
        return said

    plain = await plan()
    met.expires = None
    assert await plan(polish=model) == (f"{said}\n{plain}" if kept else plain)


@settings(max_examples=40)
@given(st.integers(8, 14), st.integers(11, 23), st.booleans(), st.none() | st.integers(0, 40))
def test_stops_are_open_affordable_and_reachable_in_time(day, hour, after, budget):
    meal = datetime(2027, 3, day, hour, tzinfo=LONDON.venue.timezone)
    tastes = outing.Tastes(after=after, budget=budget)
    free = outing.window(LONDON, meal.date(), meal, NOW.replace(day=1), tastes)
    stops = outing.route(LONDON.venue, outing.open_during(LONDON.places, free), tastes, free)
    assert after or stops[-1].leaves + outing.walk(LONDON.venue, stops[-1].place) < hour * 60
    assert budget is None or sum(stop.place.price for stop in stops) <= budget
    assert all(a.leaves + outing.walk(a.place, b.place) <= b.arrives for a, b in pairwise(stops))
    for stop in stops:
        assert WEEKDAY_KEYS[meal.weekday()] not in stop.place.closed
        assert free.wall(stop.arrives).time() >= (stop.place.opens or time.min)
        assert free.wall(stop.leaves).time() <= (stop.place.closes or time.max)


def test_stops_are_ordered_for_the_least_walking():
    venue = london(latitude=41.3839, longitude=2.1823).venue
    places = [Place(**place, minutes=20) for place in BARCELONA]
    stops = outing.route(venue, places, outing.Tastes(), outing.Window(FRIDAY, 800, 1100, "before"))
    walks = [sum(outing.walk(*leg) for leg in pairwise([venue, *o])) for o in permutations(places)]
    assert sum(stop.walk for stop in stops) == min(walks) < max(walks)


@pytest.mark.parametrize(
    ("wishes", "liked", "disliked"),
    [
        ("no museums", "", "museum gallery"),
        ("no museums but we love galleries", "gallery", "museum"),
        ("No pubs, churches or ships. Parks please", "park garden", "pub church ship"),
        ("we love pubs and hate churches", "pub", "church"),
        ("anything but pubs", "", "pub"),
        ("churches are boring, we'd like a view", "viewpoint", "church"),
        ("we don’t like pubs", "", "pub"),
        ("we've already seen Tate Modern", "", "gallery"),
        ("we don't know London", "", ""),
    ],
)
def test_likes_and_dislikes_are_read(wishes, liked, disliked):
    tastes = read_tastes(wishes, LONDON.places)
    assert {p.kind for p in LONDON.places if p.name in tastes.likes} == set(liked.split())
    assert {p.kind for p in LONDON.places if p.name in tastes.dislikes} == set(disliked.split())


@pytest.mark.parametrize(
    ("wishes", "key", "value"),
    [
        ("we don't want to spend any money", "budget", 0),
        ("free stuff", "budget", 0),
        ("under twenty quid", "budget", 20),
        ("no more than £12.50", "budget", 12.5),
        ("budget is 15.", "budget", 15),
        ("nothing too expensive", "budget", 4.5),
        ("we're free from 2, under 20 minutes away", "budget", None),
        ("it doesn't have to be free", "budget", None),
        ("we don't mind paying", "budget", None),
        ("some free, some paid", "budget", None),
        ("nothing outdoors", "indoors", True),
        ("no museums, outside", "indoors", False),
        ("indoors or outdoors", "indoors", None),
        ("anything to do after lunch?", "after", True),
        ("saturday afternoon", "after", False),
        ("saturday morning", "part_of_day", "morning"),
    ],
)
def test_budget_setting_and_time_are_read(wishes, key, value):
    assert getattr(read_tastes(wishes, LONDON.places), key) == value


@pytest.mark.parametrize(
    "text",
    [
        "What can we do before dinner? No museums, nothing that costs money",
        "anything fun to do nearby on saturday?",
        "what’s there to see around there",
        "Plan our afternoon",
        "can you suggest an outing for friday",
        "we have two hours to kill",
        "where should we go after lunch",
    ],
)
def test_a_plain_request_for_an_outing_is_recognised(text):
    assert asks_for_outing(text)


@pytest.mark.parametrize(
    "text",
    [
        "we plan to come friday",
        "it's an office outing, 8 of us on friday",
        "what can we do about the booking?",
        "anything I need to do before my booking?",
        "we're going sightseeing before dinner so 8pm please",
        "book a table for 2 at 7, and what can we do before dinner?",
        "is there parking nearby?",
        "can we do 7 before dinner gets busy",
    ],
)
def test_booking_talk_is_not_a_request_for_an_outing(text):
    assert not asks_for_outing(text)
