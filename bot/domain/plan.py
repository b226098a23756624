"""Who has which table when. A set of stays is a bit mask, so a clash is found by one `&`."""

from collections import defaultdict
from dataclasses import dataclass

from bot.domain.room import Room, Spot, members


@dataclass(slots=True)
class Stay:
    """A party's claim on its tables. Times are POSIX seconds, and include the gap after it."""

    key: str
    start: float
    end: float
    party: int
    area: str
    spot: Spot
    replaces: str


class Plan:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.stays: list[Stay] = []
        self.movable = 0
        self.at_table = [0] * len(room.tables)
        self.starting: defaultdict[float, int] = defaultdict(int)
        self._ending: defaultdict[float, int] = defaultdict(int)
        self._numbers: dict[str, int] = {}
        self._changes: defaultdict[str, int] = defaultdict(int)
        self._during: dict[tuple[float, float], int] = {}

    def add(self, stay: Stay, *, movable: bool) -> None:
        self._numbers[stay.key] = len(self.stays)
        bit = 1 << len(self.stays)
        self.stays.append(stay)
        self.starting[stay.start] |= bit
        self._ending[stay.end] |= bit
        for table in stay.spot.numbers:
            self.at_table[table] |= bit
        if movable:
            self.movable |= bit
        if stay.replaces:
            self._changes[stay.replaces] |= bit
        self._during.clear()

    def move(self, key: str, spot: Spot) -> None:
        number = self._numbers[key]
        stay = self.stays[number]
        for table in stay.spot.numbers + spot.numbers:
            self.at_table[table] ^= 1 << number
        stay.spot = spot

    def during(self, start: float, end: float) -> int:
        """The stays that overlap a span of time."""
        if (start, end) not in self._during:
            begun = sum(stays for at, stays in self.starting.items() if at < end)
            unfinished = sum(stays for at, stays in self._ending.items() if at > start)
            self._during[start, end] = begun & unfinished
        return self._during[start, end]

    def at(self, spot: Spot) -> int:
        """The stays that use any of a spot's tables."""
        stays = 0
        for table in spot.numbers:
            stays |= self.at_table[table]
        return stays

    def twins(self, stay: Stay) -> int:
        """A booking and the hold for a change to it may share a table: only one will come."""
        booking = self._numbers.get(stay.replaces) if stay.replaces else None
        return self._changes.get(stay.key, 0) if booking is None else 1 << booking

    def covers(self, start: float, end: float) -> int:
        """Guests arriving in a span of time."""
        parties: dict[str, int] = {}
        for number in members(sum(s for at, s in self.starting.items() if start <= at < end)):
            stay = self.stays[number]
            booking = stay.replaces or stay.key
            parties[booking] = max(stay.party, parties.get(booking, 0))
        return sum(parties.values())
