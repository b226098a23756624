"""The ways in which a party can be seated. A set of tables is a bit mask, one bit a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product
from operator import or_

from bot.domain.house import House, Join, Table


@dataclass(frozen=True, slots=True, eq=False)
class Spot:
    """One table, or several pushed together."""

    tables: tuple[str, ...]
    numbers: tuple[int, ...]  # each table's place in the config
    mask: int
    seats: int
    min_party: int
    area: str  # empty for a join that spans areas
    walk_in: bool

    @property
    def cost(self) -> tuple[bool, int]:
        """What giving it away costs the room: any single table comes before a join."""
        return len(self.tables) > 1, self.seats


class OpenSpots:
    """The spots open to a party."""

    def __init__(self, spots: Iterable[Spot], closed: int) -> None:
        self.spots = [spot for spot in spots if not spot.mask & closed]
        self.reach = reduce(or_, (spot.mask for spot in self.spots), 0)
        self.fewest = min((len(spot.tables) for spot in self.spots), default=1)  # tables needed


class Room:
    def __init__(self, tables: Sequence[Table], joins: Sequence[Join]) -> None:
        self.tables = tables
        self._numbers = {table.name.casefold(): n for n, table in enumerate(tables)}
        singles = [self._spot([n], t.seats, t.min_party) for n, t in enumerate(tables)]
        joined = [self._spot(self.numbers(j.tables), j.seats, j.min_party) for j in joins]
        self._spots = sorted(singles + joined, key=lambda spot: (spot.cost, len(spot.tables)))
        self._by_mask = {spot.mask: spot for spot in self._spots}
        self._by_names = {spot.tables: spot for spot in self._spots}
        self._at_table: list[list[Spot]] = [[] for _ in tables]
        for spot in self._spots:
            for number in spot.numbers:
                self._at_table[number].append(spot)
        self.suiting = lru_cache(maxsize=256)(self._suiting)
        self.choice = lru_cache(maxsize=256)(self._choice)
        self.using = lru_cache(maxsize=4096)(self._using)

    def numbers(self, names: Iterable[str]) -> list[int]:
        """Those of the named tables that exist."""
        known = (self._numbers.get(name.casefold()) for name in names)
        return [number for number in dict.fromkeys(known) if number is not None]

    def occupied_by(self, names: tuple[str, ...]) -> Spot:
        """The named tables as one spot, less any that have left the config."""
        if spot := self._by_names.get(names):
            return spot
        numbers = self.numbers(names)
        join = self._by_mask.get(mask_of(numbers))
        return self._spot(numbers, join.seats if join else None, 1)

    def named(self, names: tuple[str, ...]) -> Spot | None:
        """The named tables as one spot, if they all exist."""
        exist = names and all(name.casefold() in self._numbers for name in names)
        return self.occupied_by(names) if exist else None

    def _suiting(self, party: int, area: str) -> tuple[list[Spot], list[Spot]]:
        """Spots that are big enough, cheapest first: those on sale, and those kept for others."""
        on_sale: list[Spot] = []
        reserved: list[Spot] = []
        for spot in self._spots:
            if party <= spot.seats and area.casefold() in ("", spot.area):
                (reserved if spot.walk_in or party < spot.min_party else on_sale).append(spot)
        return on_sale, reserved

    def _choice(self, party: int, area: str, closed: int) -> OpenSpots:
        return OpenSpots(self.suiting(party, area)[0], closed)

    def _using(self, tables: int) -> list[Spot]:
        return list(dict.fromkeys(spot for n in members(tables) for spot in self._at_table[n]))

    def _spot(self, numbers: list[int], seats: int | None, min_party: int) -> Spot:
        tables = [self.tables[number] for number in numbers]
        areas = {table.area.casefold() for table in tables}
        return Spot(
            tables=tuple(table.name for table in tables),
            numbers=tuple(numbers),
            mask=mask_of(numbers),
            seats=seats or sum(table.seats for table in tables),
            min_party=min_party,
            area=areas.pop() if len(areas) == 1 else "",
            walk_in=any(table.walk_in for table in tables),
        )


_room = lru_cache(maxsize=8)(Room)


def room_of(house: House) -> Room:
    return _room(house.tables, house.joins)


def renamings(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, str]:
    """What tables have most likely become, if names went or swapped. Both give seats, in order."""
    before, after = ({name.casefold(): n for name, n in room.items()} for room in (old, new))
    swapped = before.keys() == after.keys() and sorted(before.values()) == sorted(after.values())
    if before.keys() <= after.keys() and not swapped:
        return {}
    # A name that now has other seats may have passed to another table, as in a renumbering.
    gone = [name for name in old if after.get(name.casefold()) != old[name]]
    added = [name for name in new if before.get(name.casefold()) != new[name]]

    def unlikeness(pair: tuple[str, str]) -> tuple[bool, bool, int]:
        was, now = pair
        return old[was] != new[now], was.casefold() != now.casefold(), abs(old[was] - new[now])

    found: dict[str, str] = {}
    for was, now in sorted(product(gone, added), key=unlikeness):
        if was not in found and now not in found.values():
            found[was] = now
    return {was: now for was, now in found.items() if was.casefold() != now.casefold()}


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
