"""A walk between the owner's places, before or after a meal.

Times are minutes on the wall clock since the day's midnight, so 00:30 that night is 1470.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import combinations, permutations
from typing import Literal

from bot.domain.hours import local, seatings
from bot.domain.house import WEEKDAY_KEYS, House, Place, Venue

HOUR = 60
MIDNIGHT = 24 * HOUR
EARLIEST, LATEST = 9 * HOUR, 23 * HOUR
HALF_DAY = 270
SHORTEST = 40
TO_SPARE = 5
USUAL_MEAL = 90
STARTS = {"morning": EARLIEST, "afternoon": 13 * HOUR, "evening": 17 * HOUR}

MOST_STOPS = 4
SHORTLIST = 9  # every order of every choice is tried: 3,609 walks
LONGEST_WALK = 35
UNKNOWN_WALK = 20
METRES_A_MINUTE = 75 / 1.3  # a stroll, on streets 30% longer than the crow flies
METRES_A_DEGREE = 111_195

Relaxed = Literal["setting", "budget", "dislikes"]


@dataclass(frozen=True)
class Tastes:
    """What the guest asked for. Likes and dislikes are names of places."""

    likes: frozenset[str] = frozenset()
    dislikes: frozenset[str] = frozenset()
    budget: float | None = None  # for one person, for the whole outing
    indoors: bool | None = None
    after: bool = False
    part_of_day: str = "afternoon"

    def allow(self, place: Place) -> bool:
        return place.name not in self.dislikes and self.indoors in (None, place.indoors)


@dataclass(frozen=True)
class Window:
    day: date
    starts: int
    ends: int
    side: Literal["before", "after"] | None  # of the meal, if there is one

    def wall(self, minute: int) -> datetime:
        return datetime.combine(self.day, time()) + timedelta(minutes=minute)


@dataclass(frozen=True)
class Stop:
    place: Place
    arrives: int
    leaves: int
    walk: int  # on the restaurant's side: to here after a meal, and onward otherwise


def window(house: House, day: date, meal: datetime | None, now: datetime, tastes: Tastes) -> Window:
    """The free half day. With too little time before the meal, it is the time after."""

    def minute(moment: datetime) -> int:
        wall = local(house, moment)
        return (wall.date() - day).days * MIDNIGHT + _minute(wall.time())

    soonest = max(EARLIEST, _round_up(minute(now) + TO_SPARE))
    if meal is None:
        starts = max(soonest, STARTS[tastes.part_of_day])
        return Window(day, starts, min(starts + HALF_DAY, LATEST), None)
    due = minute(meal) - TO_SPARE
    if not tastes.after and due - soonest >= SHORTEST:
        return Window(day, max(soonest, due - HALF_DAY), due, "before")
    turns = (s.shift.turn_minutes for s in reversed(seatings(house, day)) if s.starts <= meal)
    starts = max(soonest, minute(meal) + next(turns, USUAL_MEAL))
    return Window(day, starts, min(starts + HALF_DAY, LATEST), "after")


def open_during(places: Iterable[Place], free: Window) -> list[Place]:
    weekday = WEEKDAY_KEYS[free.day.weekday()]
    return [p for p in places if weekday not in p.closed and _timetable([p], [0], free)]


def walk(here: Place | Venue, there: Place) -> int:
    """Minutes on foot. Over a few streets the earth is flat."""
    if here.latitude is None or here.longitude is None:
        return UNKNOWN_WALK
    east = (there.longitude - here.longitude) * math.cos(math.radians(there.latitude))
    metres = math.hypot(east, there.latitude - here.latitude) * METRES_A_DEGREE
    return max(1, math.ceil(metres / METRES_A_MINUTE))


def route(venue: Venue, places: Iterable[Place], tastes: Tastes, free: Window) -> list[Stop]:
    """The most liked places, then the most stops and kinds, then the least walking."""
    budget = math.inf if tastes.budget is None else tastes.budget
    allowed = [place for place in places if tastes.allow(place) and place.price <= budget]
    allowed.sort(key=lambda place: (place.name not in tastes.likes, walk(venue, place)))
    shortlist = allowed[:SHORTLIST]
    origins: list[Place | Venue] = [*shortlist, venue]
    legs = [[walk(here, there) for there in shortlist] for here in origins]

    def walks() -> Iterator[list[Stop]]:
        for size in range(1, MOST_STOPS + 1):
            for order in permutations(range(len(shortlist)), size):
                visits = [shortlist[index] for index in order]
                minutes = [legs[a][b] for a, b in zip((-1, *order), order, strict=False)]
                if max(minutes) <= LONGEST_WALK and cost(visits) <= budget:
                    yield _timetable(visits, minutes, free)

    def merit(stops: list[Stop]) -> tuple[int, ...]:
        liked = sum(stop.place.name in tastes.likes for stop in stops)
        kinds = len({stop.place.kind for stop in stops})
        return liked, len(stops), kinds, -sum(stop.walk for stop in stops)

    return max(walks(), key=merit, default=[])


def compromises(tastes: Tastes, places: Sequence[Place]) -> Iterator[tuple[list[Relaxed], Tastes]]:
    """Tastes with one wish let go, then two, then all. A budget rises as little as it can."""
    stated: dict[Relaxed, bool] = {
        "setting": tastes.indoors is not None,
        "budget": tastes.budget is not None,
        "dislikes": bool(tastes.dislikes),
    }
    wishes = [wish for wish in stated if stated[wish]]
    for size in range(1, len(wishes) + 1):
        for dropped in combinations(wishes, size):
            eased = replace(tastes, indoors=None) if "setting" in dropped else tastes
            eased = replace(eased, dislikes=frozenset()) if "dislikes" in dropped else eased
            prices = sorted({place.price for place in places})
            for budget in prices if "budget" in dropped else [tastes.budget]:
                yield list(dropped), replace(eased, budget=budget)


def cost(places: Iterable[Place]) -> float:
    return round(sum(place.price for place in places), 2)


def _timetable(visits: Sequence[Place], walks: Sequence[int], free: Window) -> list[Stop]:
    """Stops in the order walked, or none if they don't fit. `visits` lead out from the venue."""
    stops: list[Stop] = []
    clock = free.starts if free.side == "after" else free.ends
    for place, minutes in zip(visits, walks, strict=True):
        opens, closes = _opening(place)
        if free.side == "after":
            arrives = max(_round_up(clock + minutes), opens)
            clock = arrives + place.minutes
        else:  # worked backwards from the table
            latest = min(clock - minutes, closes) - place.minutes
            clock = arrives = latest - latest % 5
        leaves = arrives + place.minutes
        if arrives < max(opens, free.starts) or leaves > min(closes, free.ends):
            return []
        stops.append(Stop(place, arrives, leaves, minutes))
    return stops if free.side == "after" else stops[::-1]


def _opening(place: Place) -> tuple[int, int]:
    opens = _minute(place.opens) if place.opens else 0
    closes = _minute(place.closes) if place.closes else 2 * MIDNIGHT
    return opens, closes + MIDNIGHT if closes <= opens else closes


def _minute(at: time) -> int:
    return at.hour * HOUR + at.minute


def _round_up(minute: int) -> int:
    return minute + -minute % 5
