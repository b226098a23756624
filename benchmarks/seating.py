"""How many covers the table engine seats on busy nights, and how fast it lists free times.

    uv run python -m benchmarks.seating
    uv run --with scipy python -m benchmarks.seating --hindsight

The second adds the most that could be seated if every request were known in advance.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import product

from bot.domain.floor import Fit, FitQuery, Floor, Sitting
from bot.domain.hours import seatings
from bot.domain.house import WEEKDAY_KEYS, House

DAY = date(2027, 3, 13)
NOW = datetime(2027, 3, 1, tzinfo=UTC)
SEATS = [2] * 8 + [4] * 7 + [6] * 3 + [8]
PARTY_WEIGHTS = [3, 46, 13, 22, 6, 6, 2, 2]
NIGHTS, REQUESTS = 200, 50
LEEWAY = timedelta(minutes=30)


def house_of(seats: list[int], first: str = "17:00", joined: bool = False) -> House:
    shift = {
        "name": "Dinner",
        "days": WEEKDAY_KEYS,
        "first_seating": first,
        "last_seating": "21:30",
        "every_minutes": 15,
        "turn_minutes": 120,
        "turn_by_party": {2: 90, 4: 105},
    }
    pairs = [[n, n + 1] for n in range(len(seats) - 1) if joined and seats[n + 1] <= 4]
    return House.model_validate(
        {
            "venue": {"name": "Busy", "timezone": "UTC"},
            "shifts": [shift],
            "tables": [{"name": n, "seats": size} for n, size in enumerate(seats)],
            "joins": [{"tables": pair} for pair in pairs],
        }
    )


HOUSE = house_of(SEATS)
TIMES = [seating.starts for seating in seatings(HOUSE, DAY)]


def request(dice: random.Random, starts: datetime) -> FitQuery:
    return FitQuery(day=DAY, starts=starts, party=dice.choices(range(1, 9), PARTY_WEIGHTS)[0])


def night(seed: int) -> list[FitQuery]:
    dice = random.Random(seed)
    slots = [min(max(round(dice.gauss(9, 4.5)), 0), 18) for _ in range(REQUESTS)]
    return [request(dice, TIMES[slot]) for slot in slots]


def acceptable(query: FitQuery, leeway: timedelta) -> list[datetime]:
    near = [starts for starts in TIMES if abs(starts - query.starts) <= leeway]
    return sorted(near, key=lambda starts: abs(starts - query.starts))


def ends(starts: datetime, party: int) -> datetime:
    return starts + timedelta(minutes=HOUSE.shifts[0].turn(party))


def first_come(
    choose: Callable[[list[int]], int], queries: list[FitQuery], leeway: timedelta
) -> int:
    """Covers seated by a host who never moves anyone. `choose` picks among the free tables."""
    book: list[list[tuple[datetime, datetime]]] = [[] for _ in SEATS]
    covers = 0
    for query in queries:
        for starts in acceptable(query, leeway):
            until = ends(starts, query.party)
            free = [
                table
                for table, seats in enumerate(SEATS)
                if seats >= query.party and all(b <= starts or until <= a for a, b in book[table])
            ]
            if free:
                book[choose(free)].append((starts, until))
                covers += query.party
                break
    return covers


def take(floor: Floor, book: dict[str, Sitting], query: FitQuery) -> None:
    if isinstance(fit := floor.fit(query), Fit):
        for key, tables in fit.moves.items():
            book[key] = replace(book[key], tables=tables)
        key = str(len(book))
        book[key] = Sitting(
            key=key, starts=query.starts, ends=fit.ends, party=query.party, tables=fit.tables
        )
        floor.add(book[key], fit.moves)


def ours(queries: list[FitQuery], leeway: timedelta) -> int:
    floor, book = Floor(HOUSE, NOW, [], []), {}
    for query in queries:
        offered = floor.nearest(query, 4) if leeway else [query.starts]
        if starts := next((t for t in offered if abs(t - query.starts) <= leeway), None):
            take(floor, book, replace(query, starts=starts))
    return sum(sitting.party for sitting in book.values())


def hindsight(queries: list[FitQuery], leeway: timedelta) -> int:
    """The optimum. Tables of one size are alike, so it is enough that no size is ever oversold."""
    from scipy.optimize import LinearConstraint, milp

    sizes = Counter(SEATS)
    choices = [
        (n, starts, ends(starts, query.party), size)
        for n, query in enumerate(queries)
        for starts, size in product(acceptable(query, leeway), sizes)
        if size >= query.party
    ]
    once = [[n == who for who, *_ in choices] for n in range(len(queries))]
    moments = list(product(TIMES, sizes))
    in_use = [[a <= at < b and s == size for _, a, b, s in choices] for at, size in moments]
    best = milp(
        [-queries[who].party for who, *_ in choices],
        integrality=1,
        bounds=(0, 1),
        constraints=LinearConstraint(
            once + in_use, ub=[1] * len(queries) + [sizes[size] for _, size in moments]
        ),
    )
    assert best.success, best.message
    return round(-best.fun)


def report_covers(with_hindsight: bool) -> None:
    nights = [night(seed) for seed in range(NIGHTS)]
    print(f"{'Covers a night':32}{'covers':>8}{'ours is':>9}")
    for leeway in (timedelta(0), LEEWAY):
        hosts = {
            "ours": ours,
            "any free table": partial(first_come, random.Random(0).choice),
            "smallest free table": partial(first_come, partial(min, key=SEATS.__getitem__)),
        } | ({"best with hindsight": hindsight} if with_hindsight else {})
        covers = {
            name: statistics.mean(host(queries, leeway) for queries in nights)
            for name, host in hosts.items()
        }
        print(f"guests accept {leeway.seconds // 60} minutes off")
        for name, mean in covers.items():
            print(f"  {name:30}{mean:8.1f}{covers['ours'] / mean - 1:+9.1%}", flush=True)


def listing_times(house: House, requests: int, seed: int) -> list[float]:
    """CPU milliseconds to build the floor and list a day, for each size of party."""
    dice, times = random.Random(seed), [seating.starts for seating in seatings(house, DAY)]
    floor, book = Floor(house, NOW, [], []), {}
    for _ in range(requests):
        take(floor, book, request(dice, dice.choice(times)))
    spent = []
    for party in range(1, 9):
        began = time.process_time()
        Floor(house, NOW, list(book.values()), []).free_times(DAY, party)
        spent.append(1000 * (time.process_time() - began))
    return spent


def report_listing() -> None:
    twenty = sorted([*SEATS, 4])
    print(f"{'Listing a day, CPU ms':48}{'median':>8}{'worst':>8}")
    for name, house, requests, rooms in [
        ("40 tables, 48 seatings, quiet", house_of(twenty * 2, "09:45"), 10, 20),
        ("20 tables, 19 seatings, nearly full", house_of(twenty), 70, 20),
        ("20 tables, 48 seatings, nearly full", house_of(twenty, "09:45"), 170, 20),
        ("20 tables that join, 48 seatings, nearly full", house_of(twenty, "09:45", True), 170, 20),
        ("200 tables, 19 seatings, nearly full", house_of(twenty * 10), 700, 3),
        ("200 tables, 48 seatings, nearly full", house_of(twenty * 10, "09:45"), 1700, 2),
        (
            "200 tables that join, 48 seatings",
            house_of(sorted(twenty * 10), "09:45", True),
            1700,
            2,
        ),
    ]:
        spent = [ms for seed in range(rooms) for ms in listing_times(house, requests, seed)]
        print(f"  {name:46}{statistics.median(spent):8.1f}{max(spent):8.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hindsight", action="store_true", help="needs SciPy")
    report_covers(parser.parse_args().hindsight)
    report_listing()
