"""Whether a party fits. Chat, form, staff, import and waitlist all ask `Floor.fit`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from bot.domain.house import House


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


@dataclass(frozen=True, kw_only=True)
class Closure:
    """Staff closed, or paused new bookings for, a day, one of its shifts, or a table."""

    day: date
    kind: Literal["closed", "paused"] = "closed"
    shift: str = ""
    table: str = ""
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Ask:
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
        self.house, self.now, self.sittings, self.closures = house, now, sittings, closures

    def fit(self, ask: Ask) -> Fit | Obstacle:
        """The smallest free table that suits, re-seating others if that is the only way."""
        raise NotImplementedError

    def free_times(self, day: date, party: int, area: str = "") -> list[datetime]:
        """The day's seatings at which `fit` succeeds."""
        raise NotImplementedError

    def nearest(self, ask: Ask, limit: int) -> list[datetime]:
        """Free times close to the one asked, preferring those that leave no unusable gap."""
        raise NotImplementedError

    def stranded(self, day: date, sitting: Sitting) -> Obstacle | None:
        """Why a closure or a config change has left a booking without its seating or table."""
        raise NotImplementedError
