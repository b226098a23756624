"""Making room for a party by moving others to other tables.

The party takes a spot, whoever was there takes another, and so on until nobody is left standing.
Chains of one move are tried first, then of two. The search is limited by steps, never by the
clock, so the same room always gives the same answer and a time that was offered can be booked.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from bot.domain.plan import Plan, Stay
from bot.domain.room import OpenSpots, Spot, members

NEWCOMER = -1  # stands for the new party among the stays' numbers
VISIT = 12  # the steps that it takes to consider a party; each spot looked at is one more


@dataclass(frozen=True, slots=True)
class Outlook:
    """What a party faces before anyone has moved."""

    rivals: int  # the stays that it can't share a table with
    blockers: dict[Spot, int]  # who would have to leave each spot, if they all may
    free: list[Spot]


class Reseating:
    """One search. It leaves the plan as it was."""

    def __init__(self, plan: Plan, choice_of: Callable[[Stay], OpenSpots], steps: int) -> None:
        self._plan, self._choice_of, self._steps = plan, choice_of, steps
        self._outlooks: dict[int, Outlook] = {}
        self._shared: dict[tuple[int, OpenSpots], Outlook] = {}
        self._cut_short = False

    def make_room(
        self, start: float, end: float, choice: OpenSpots
    ) -> tuple[Spot, dict[str, tuple[str, ...]]] | None:
        """A spot for the new party, and the fewest moves that free it."""
        rivals = self._plan.during(start, end)
        arrivals = [start, *(at for at in self._plan.starting if start < at < end)]
        if not rivals & self._plan.movable or any(self._is_full(at, choice) for at in arrivals):
            return None
        self._outlooks[NEWCOMER] = self._survey(rivals, choice)
        for moves in count(1):
            self._cut_short = False
            if placed := self._place([NEWCOMER], 0, {}, moves):
                spot = placed.pop(NEWCOMER)
                return spot, {self._plan.stays[n].key: to.tables for n, to in placed.items()}
            if self._steps <= 0 or not self._cut_short:
                break
        return None

    def _is_full(self, at: float, choice: OpenSpots) -> bool:
        """Whether the tables within reach of any chain are too few at one moment."""
        plan = self._plan
        present = plan.during(at, at + 1)
        uncounted = present & plan.movable
        reach, seen, spare = choice.reach, 0, 0
        while unseen := reach & ~seen:
            seen = reach
            for table in members(unseen):
                here = plan.at_table[table] & present
                spare += not here
                while here & uncounted:
                    number = (here & uncounted).bit_length() - 1
                    uncounted ^= 1 << number
                    stay = plan.stays[number]
                    other = self._choice_of(stay)
                    reach |= other.reach | stay.spot.mask
                    needed = 0 if plan.twins(stay) else other.fewest
                    spare += max(len(stay.spot.tables) - needed, 0)
                if spare >= choice.fewest:
                    return False
        return True

    def _place(
        self, standing: list[int], lifted: int, placed: dict[int, Spot], moves: int
    ) -> dict[int, Spot] | None:
        """Seat those standing, lifting at most `moves` more. Nobody is moved twice."""
        if not standing:
            return placed
        *rest, number = standing
        for spot, blockers in self._options(number, lifted, placed, moves):
            if self._steps <= 0:
                break
            # The largest party has the least choice, so a dead end shows soonest with it.
            queue = sorted([*rest, *members(blockers)], key=self._party)
            left = moves - blockers.bit_count()
            if found := self._place(queue, lifted | blockers, {**placed, number: spot}, left):
                return found
        return None

    def _options(
        self, number: int, lifted: int, placed: dict[int, Spot], moves: int
    ) -> list[tuple[Spot, int]]:
        """Where a party could go and whom it would lift, the least disturbance first."""
        outlook = self._outlook(number)
        taken = vacated = 0
        for other, spot in placed.items():
            if self._outlooks[other].rivals >> number & 1:
                taken |= spot.mask
        if moves:
            spots = list(outlook.blockers)
        else:  # only a spot that was free, or has just been left, will do
            self._cut_short = True
            for other in members(lifted & outlook.rivals):
                vacated |= self._plan.stays[other].spot.mask
            left = self._plan.room.using(vacated & ~taken)
            spots = outlook.free + [spot for spot in left if spot in outlook.blockers]
        self._steps -= VISIT + len(placed) + len(spots)
        options = [(s, outlook.blockers[s] & ~lifted) for s in spots if not s.mask & taken]
        affordable = [option for option in options if option[1].bit_count() <= moves]
        self._cut_short |= len(affordable) < len(options)
        return sorted(affordable, key=lambda option: (option[1].bit_count(), option[0].cost))

    def _outlook(self, number: int) -> Outlook:
        if number not in self._outlooks:
            stay = self._plan.stays[number]
            rivals = self._plan.during(stay.start, stay.end) & ~self._plan.twins(stay)
            self._outlooks[number] = self._survey(rivals, self._choice_of(stay))
        return self._outlooks[number]

    def _survey(self, rivals: int, choice: OpenSpots) -> Outlook:
        if (rivals, choice) not in self._shared:
            self._steps -= VISIT + len(choice.spots)
            fixed = ~self._plan.movable
            every = ((spot, self._plan.at(spot) & rivals) for spot in choice.spots)
            blockers = {spot: stays for spot, stays in every if not stays & fixed}
            free = [spot for spot, stays in blockers.items() if not stays]
            self._shared[rivals, choice] = Outlook(rivals, blockers, free)
        return self._shared[rivals, choice]

    def _party(self, number: int) -> int:
        return self._plan.stays[number].party
