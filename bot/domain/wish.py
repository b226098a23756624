"""What a guest wants before it is a booking: held, waiting for a table, or waiting for staff."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

SUMMARY_HOLD = timedelta(minutes=5)
OFFER_HOLD = timedelta(hours=2)


@dataclass(frozen=True, kw_only=True)
class Wish:
    id: str
    guest: str
    name: str
    phone: str = ""
    notes: str = ""
    day: date
    starts: datetime
    party: int
    area: str = ""
    code: str = ""  # the booking that this would change

    def is_like(self, other: "Wish") -> bool:
        return (self.starts, self.party, self.code) == (other.starts, other.party, other.code)


@dataclass(frozen=True, kw_only=True)
class Entry(Wish):
    """A place on the waitlist. It ends with its offer, whether that is taken or not."""

    earlier: int = 0  # minutes of leeway
    later: int = 0
    offered: datetime | None = None  # the seating on offer
    offer_until: datetime | None = None

    def accepts(self, starts: datetime) -> bool:
        return -self.earlier <= (starts - self.starts) / timedelta(minutes=1) <= self.later


@dataclass(frozen=True, kw_only=True)
class Hold:
    id: str  # the guest, for a summary, so that each has one; the entry's id for an offer
    guest: str
    day: date
    starts: datetime
    ends: datetime
    party: int
    area: str
    tables: tuple[str, ...]
    replaces: str
    held_until: datetime


@dataclass(frozen=True, kw_only=True)
class Call:
    """A guest whom staff may answer through the bot."""

    id: str
    guest: str
    name: str
    at: datetime


def offer_deadline(now: datetime, starts: datetime) -> datetime:
    """Two hours, or half the time left, so that the next party still gets its chance."""
    return now + min(OFFER_HOLD, max((starts - now) / 2, SUMMARY_HOLD))
