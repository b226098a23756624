"""What staff need to know of one service day."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.domain.booking import Booking, Status
from bot.domain.floor import Closure, Obstacle
from bot.domain.hours import service_day
from bot.domain.house import House

Stranded = list[tuple[Booking, Obstacle]]

EARLY = timedelta(hours=2)  # how soon a party may come, if its service day has not yet begun


@dataclass(frozen=True, kw_only=True)
class Sheet:
    day: date
    bookings: Sequence[Booking]  # in every state, earliest first
    no_shows: Mapping[str, int]  # by code: the guest's earlier ones
    stranded: Mapping[str, Obstacle]  # by code
    closures: Sequence[Closure]
    waiting: int

    @property
    def parties(self) -> list[Booking]:
        """Those who came or are still expected."""
        return [b for b in self.bookings if b.status not in (Status.CANCELLED, Status.NO_SHOW)]

    @property
    def covers(self) -> int:
        return sum(booking.party for booking in self.parties)


def is_running(house: House, booking: Booking, now: datetime) -> bool:
    """Whether a booking belongs to the service under way. After midnight, that is yesterday's."""
    return booking.day == service_day(house, now) or booking.starts - EARLY <= now < booking.ends
