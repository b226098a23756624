"""Whether a party fits. Chat, form, staff, import and waitlist all ask `Floor.fit`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from typing import Literal

from bot.domain.hours import Timetable, local, service_day
from bot.domain.house import Hours, House
from bot.domain.plan import Plan, Stay
from bot.domain.reseating import Reseating
from bot.domain.room import OpenSpots, Spot, mask_of, members, room_of

MINUTE = timedelta(minutes=1)
USUAL_TURN = 90  # minutes, on a day with no shift to say
OVERRUN = 30 * MINUTE  # how much longer a meal that is past its time is expected to last
DUE = 30 * MINUTE  # a party this close to arriving keeps its table
DETOUR = 10 * MINUTE  # how much further off a time may be, for each unusable gap that it avoids
STEPS_A_TABLE = 5000  # of re-seating, shared among a day's seatings so that listing stays quick


class Obstacle(StrEnum):
    """Why a party can't be seated."""

    PAST = "past"
    NOTICE = "notice"  # too soon
    HORIZON = "horizon"  # too far ahead
    CLOSED = "closed"  # no service that day, or staff closed the day or the shift
    HOURS = "hours"  # not one of the day's seatings
    PAUSED = "paused"
    PARTY = "party"  # above max_party
    PACING = "pacing"
    RESERVED = "reserved"  # only a walk-in table, or one with a higher minimum party, is free
    SIZE = "size"  # no table or join (in that area) is big enough, even in an empty room
    FULL = "full"


# What staff may set aside. SIZE and FULL are never waived: two parties can't share a table.
HOUSE_RULES = frozenset(Obstacle) - {Obstacle.SIZE, Obstacle.FULL}
# These only send a guest to staff, so staff need give no reason for them.
FOR_GUESTS = frozenset({Obstacle.NOTICE, Obstacle.PARTY})


@dataclass(frozen=True, kw_only=True)
class Sitting:
    """Tables that are taken for a while, by a booking or a hold."""

    key: str  # a booking's code or a hold's id
    starts: datetime
    ends: datetime
    party: int
    tables: tuple[str, ...]
    area: str = ""  # re-seating keeps the party in this area
    fixed: bool = False  # pinned or seated
    seated: bool = False  # keeps its tables past `ends` while the meal overruns
    replaces: str = ""  # a hold for a change: the booking's code. Their covers count once

    def span(self, now: datetime) -> tuple[datetime, datetime]:
        """A seated party is there now, however early or late that is."""
        if not self.seated:
            return self.starts, self.ends
        return min(self.starts, now), self.ends if self.ends > now else now + OVERRUN


@dataclass(frozen=True, kw_only=True)
class Closure:
    """Staff closed, or paused new bookings for, a day, one of its shifts, or a table."""

    day: date
    kind: Literal["closed", "paused"] = "closed"
    shift: str = ""
    table: str = ""
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class FitQuery:
    day: date  # the service day
    starts: datetime
    party: int
    area: str = ""
    minutes: int | None = None  # the shift's turn time unless given
    tables: tuple[str, ...] = ()  # these tables or none
    prefer: tuple[str, ...] = ()  # these tables if they are free and suit, else any
    waive: frozenset[Obstacle] = frozenset()


@dataclass(frozen=True)
class Fit:
    tables: tuple[str, ...]
    ends: datetime
    moves: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by sitting key


class Floor:
    """The room around one service day. The caller leaves out a booking that is being changed."""

    def __init__(
        self, house: House, now: datetime, sittings: Sequence[Sitting], closures: Sequence[Closure]
    ) -> None:
        self.house, self.now, self.closures = house, now.astimezone(UTC), closures
        self._room = room_of(house)
        self._plan = Plan(self._room)
        self._timetables: dict[date, Timetable] = {}
        self._closed: dict[float, int] = {}
        self._fits: dict[FitQuery, Fit | Obstacle] = {}  # many who wait are after the same thing
        self._gap = house.rules.gap_minutes * 60
        self._today = local(house, now).date()
        self._due = self.now + DUE
        for sitting in sittings:
            self.add(sitting)

    def add(self, sitting: Sitting, moves: Mapping[str, tuple[str, ...]] | None = None) -> None:
        """Take a sitting's tables, after the moves that its `Fit` called for."""
        for key, tables in moves.items() if moves else ():
            self._plan.move(key, self._room.occupied_by(tables))
        self._fits.clear()
        starts, ends = sitting.span(self.now)
        stay = Stay(
            sitting.key,
            starts.timestamp(),
            ends.timestamp() + self._gap,
            sitting.party,
            sitting.area,
            self._room.occupied_by(sitting.tables),
            sitting.replaces,
        )
        self._plan.add(stay, movable=not sitting.fixed and starts >= self._due)

    def fit(self, query: FitQuery) -> Fit | Obstacle:
        """The smallest free table that suits, re-seating others if that is the only way."""
        if query not in self._fits:
            self._fits[query] = self._fit(query)
        return self._fits[query]

    def _fit(self, query: FitQuery) -> Fit | Obstacle:
        starts = query.starts.astimezone(UTC)
        shift = self._timetable(query.day).shift_near(starts)
        for obstacle in self._broken_rules(query, starts, shift):
            if obstacle not in query.waive:
                return obstacle
        ends = starts + MINUTE * (
            query.minutes or (shift.turn(query.party) if shift else USUAL_TURN)
        )
        span = starts.timestamp(), ends.timestamp() + self._gap
        rivals = self._plan.during(*span)
        closed = 0 if query.tables else self._closed_tables(query.day, shift)

        def is_free(spot: Spot) -> bool:
            return not (spot.mask & closed or self._plan.at(spot) & rivals)

        spots, reserved = self._spots(query)
        kept = self._kept(query, spots, is_free)
        if not (kept or spots or reserved):
            return Obstacle.SIZE
        if Obstacle.PACING not in query.waive and self._over_pace(query, starts):
            return Obstacle.PACING
        if spot := kept or next(filter(is_free, spots), None):
            return Fit(spot.tables, ends)
        search = Reseating(self._plan, self._choice_of, self._steps(query.day))
        if found := search.make_room(*span, OpenSpots(spots, closed)):
            return Fit(found[0].tables, ends, found[1])
        return Obstacle.RESERVED if any(map(is_free, reserved)) else Obstacle.FULL

    def free_times(
        self, day: date, party: int, area: str = "", minutes: int | None = None
    ) -> list[datetime]:
        """The day's seatings at which `fit` succeeds."""
        times = self._timetable(day).times
        queries = (
            FitQuery(day=day, starts=t, party=party, area=area, minutes=minutes) for t in times
        )
        return [query.starts for query in queries if isinstance(self.fit(query), Fit)]

    def nearest(self, query: FitQuery, limit: int) -> list[datetime]:
        """Free times close to the one asked, best first, preferring those that leave no gap."""
        found: list[tuple[timedelta, datetime]] = []
        for off, starts in sorted(
            (abs(t - query.starts), t) for t in self._timetable(query.day).times
        ):
            if sum(score <= off for score, _ in found) >= limit:
                break
            if isinstance(fit := self.fit(replace(query, starts=starts)), Fit):
                gaps = self._unusable_gaps(query.day, starts, fit) if off else 0
                found.append((off + gaps * DETOUR, starts))
        return [starts for _, starts in sorted(found)[:limit]]

    def stranded(self, day: date, sitting: Sitting) -> Obstacle | None:
        """Why a closure or a config change has left a booking without its seating or table."""
        timetable = self._timetable(day)
        shift = timetable.shift_near(sitting.starts)
        if not shift or Obstacle.CLOSED in self._shut(day, shift, sitting.tables):
            return Obstacle.CLOSED
        if not timetable.slot(sitting.starts):
            return Obstacle.HOURS
        spot = self._room.named(sitting.tables)
        return None if spot and sitting.party <= spot.seats else Obstacle.SIZE

    def _broken_rules(
        self, query: FitQuery, starts: datetime, shift: Hours | None
    ) -> Iterator[Obstacle]:
        """What is wrong whoever else has booked, the most useful thing to say first."""
        shut = self._shut(query.day, shift, query.tables)
        if starts < self.now:
            yield Obstacle.PAST
        if (query.day - self._today).days > self.house.venue.days_ahead:
            yield Obstacle.HORIZON
        if not shift or Obstacle.CLOSED in shut:
            yield Obstacle.CLOSED
        if starts not in self._timetable(query.day).shifts:
            yield Obstacle.HOURS
        if self.now <= starts < self.now + MINUTE * self.house.rules.notice_minutes:
            yield Obstacle.NOTICE
        if Obstacle.PAUSED in shut:
            yield Obstacle.PAUSED
        if query.party > self.house.venue.max_party:
            yield Obstacle.PARTY

    def _over_pace(self, query: FitQuery, starts: datetime) -> bool:
        timetable = self._timetable(query.day)
        slot = timetable.slot(starts)
        if not slot or not (cap := timetable.shifts[slot[0]].max_covers_per_slot):
            return False
        return self._plan.covers(slot[0].timestamp(), slot[1].timestamp()) + query.party > cap

    def _spots(self, query: FitQuery) -> tuple[list[Spot], list[Spot]]:
        """Where the party may sit, best first, and where only staff could put it."""
        if query.tables:
            named = self._room.named(query.tables)
            return [named] if named and query.party <= named.seats else [], []
        on_sale, reserved = self._room.suiting(query.party, query.area)
        if Obstacle.RESERVED not in query.waive:
            return on_sale, reserved
        at_the_door = abs(query.starts - self.now) < DUE
        return [s for s in reserved if s.walk_in and at_the_door] + on_sale + reserved, []

    def _kept(
        self, query: FitQuery, spots: list[Spot], is_free: Callable[[Spot], bool]
    ) -> Spot | None:
        """The preferred tables, if they are free and no free table suits better."""
        own = self._room.named(query.prefer) if query.prefer and not query.tables else None
        if not own or not is_free(own):
            return None
        if Obstacle.RESERVED in query.waive:
            return own
        free = list(filter(is_free, spots))
        return next((s for s in free if s.mask == own.mask and s.cost == free[0].cost), None)

    def _choice_of(self, stay: Stay) -> OpenSpots:
        """Where re-seating may put a party."""
        closed = self._closed_at(stay.start) if self.closures else 0
        return self._room.choice(stay.party, stay.area, closed)

    def _closed_at(self, start: float) -> int:
        if start not in self._closed:
            starts = datetime.fromtimestamp(start, UTC)
            day = service_day(self.house, starts)
            self._closed[start] = self._closed_tables(day, self._timetable(day).shift_near(starts))
        return self._closed[start]

    def _steps(self, day: date) -> int:
        tables, seatings = len(self.house.tables), len(self._timetable(day).times)
        return STEPS_A_TABLE * min(max(tables, 20), 200) // max(seatings, 10)

    def _unusable_gaps(self, day: date, starts: datetime, fit: Fit) -> int:
        """Idle spells before and after a sitting that are too short to sell."""
        shift = self._timetable(day).shifts[starts]
        shortest = 60 * min([shift.turn_minutes, *shift.turn_by_party.values()]) + self._gap
        start, end = starts.timestamp(), fit.ends.timestamp() + self._gap
        sharing = self._plan.at(self._room.occupied_by(fit.tables))
        stays = [s for n in members(sharing) if (s := self._plan.stays[n]).key not in fit.moves]
        before = min((start - stay.end for stay in stays if stay.end <= start), default=0)
        after = min((stay.start - end for stay in stays if stay.start >= end), default=0)
        return sum(60 * shift.every_minutes <= idle < shortest for idle in (before, after))

    def _shut(self, day: date, shift: Hours | None, tables: tuple[str, ...]) -> set[Obstacle]:
        """How staff have shut the day, the shift or any of these tables."""
        return {
            Obstacle(closure.kind)
            for closure in self._closures(day, shift)
            if not closure.table or closure.table.casefold() in map(str.casefold, tables)
        }

    def _closed_tables(self, day: date, shift: Hours | None) -> int:
        return mask_of(self._room.numbers(c.table for c in self._closures(day, shift)))

    def _closures(self, day: date, shift: Hours | None) -> list[Closure]:
        names = ("", shift.name.casefold() if shift else "")
        return [c for c in self.closures if c.day == day and c.shift.casefold() in names]

    def _timetable(self, day: date) -> Timetable:
        if day not in self._timetables:
            self._timetables[day] = Timetable(self.house, day)
        return self._timetables[day]
