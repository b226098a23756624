"""How trade went: the counts behind a report, for a day or added up over a period."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Literal, get_args

from bot.domain.booking import Status
from bot.domain.floor import Closure
from bot.domain.hours import DAY, seatings
from bot.domain.house import House

Measure = Literal[
    "covers", "bookings", "occupancy", "no_shows", "late_cancellations", "lead_time", "turned_away"
]
MEASURES: tuple[Measure, ...] = get_args(Measure)
MAX_DAYS = 366
HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Meal:
    """What a report needs of a booking."""

    starts: datetime
    ends: datetime
    party: int
    status: Status
    source: str
    made_at: datetime
    cancelled_late: bool


@dataclass(frozen=True)
class Tally:
    covers: int = 0  # guests who came or are still expected
    bookings: int = 0  # their parties
    no_shows: int = 0
    late_cancellations: int = 0
    turned_away: int = 0  # covers
    seat_hours_sold: float = 0
    seat_hours_open: float = 0
    booked_ahead: int = 0  # parties whose lead time is known
    days_ahead: float = 0

    @property
    def occupancy(self) -> float:
        """Per cent of the seat-hours on sale."""
        return 100 * self.seat_hours_sold / self.seat_hours_open if self.seat_hours_open else 0

    @property
    def lead_time(self) -> float:
        """Mean days from booking to meal."""
        return self.days_ahead / self.booked_ahead if self.booked_ahead else 0


@dataclass(frozen=True)
class Figures:
    by_day: dict[date, Tally]  # every day of the period, in order

    @property
    def days(self) -> list[date]:
        return list(self.by_day)

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(*map(astuple, self.by_day.values()), strict=True)))

    def series(self, measure: Measure) -> list[float]:
        return [getattr(tally, measure) for tally in self.by_day.values()]


def tally(meals: Sequence[Meal], seat_hours_open: float, turned_away: int) -> Tally:
    kept = [meal for meal in meals if meal.status not in (Status.CANCELLED, Status.NO_SHOW)]
    # A walk-in gives no notice, and an import doesn't say when the guest booked.
    ahead = [meal for meal in kept if meal.source not in ("walkin", "import")]
    sold = sum(meal.party * ((meal.ends - meal.starts) / HOUR) for meal in kept)
    return Tally(
        covers=sum(meal.party for meal in kept),
        bookings=len(kept),
        no_shows=sum(meal.status is Status.NO_SHOW for meal in meals),
        late_cancellations=sum(meal.cancelled_late for meal in meals),
        turned_away=turned_away,
        seat_hours_sold=sold if seat_hours_open else 0,  # a private night was never on sale
        seat_hours_open=seat_hours_open,
        booked_ahead=len(ahead),
        days_ahead=sum(max((meal.starts - meal.made_at) / DAY, 0) for meal in ahead),
    )


def seat_hours(house: House, day: date, closures: Sequence[Closure]) -> float:
    """Seats on sale, times the hours from each shift's first seating to the end of its last."""
    total, counted_to = 0.0, None
    for shift, run in groupby(seatings(house, day), lambda seating: seating.shift):
        starts = [seating.starts for seating in run]
        shut = {
            closure.table
            for closure in closures
            if (closure.day, closure.kind) == (day, "closed") and closure.shift in ("", shift.name)
        }
        if "" not in shut:
            opens = max(starts[0], counted_to or starts[0])
            counted_to = max(opens, starts[-1] + timedelta(minutes=shift.turn_minutes))
            seats = sum(table.seats for table in house.tables if table.name not in shut)
            total += seats * ((counted_to - opens) / HOUR)
    return total
