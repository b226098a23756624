"""When the venue seats guests.

A *service day* is the day that a shift starts on, so Saturday's 00:30 seating falls on Sunday's
calendar date. Moments are in UTC, which keeps arithmetic right when the clocks change.
"""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.domain.house import WEEKDAY_KEYS, Hours, House, SpecialDay

DAY = timedelta(days=1)
DAWN = time(5)


@dataclass(frozen=True)
class Seating:
    day: date
    starts: datetime
    shift: Hours


class Timetable:
    """A service day's seatings. Where two shifts share one, it belongs to the first listed."""

    def __init__(self, house: House, day: date) -> None:
        zone = house.venue.timezone
        self.shifts = {
            starts: shift
            for shift in reversed(shifts_on(house, day))
            for starts in _run(
                zone, day, shift.first_seating, shift.last_seating, shift.every_minutes
            )
        }
        self.times = sorted(self.shifts)

    def slot(self, moment: datetime) -> tuple[datetime, datetime] | None:
        """From the seating that a moment falls in to the next. None outside the shifts."""
        after = bisect_right(self.times, moment)
        if not after:
            return None
        starts = self.times[after - 1]
        step = timedelta(minutes=self.shifts[starts].every_minutes)
        ends = min([starts + step, *self.times[after : after + 1]])
        return (starts, ends) if moment < ends else None

    def shift_near(self, moment: datetime) -> Hours | None:
        """The shift that a moment falls in, or else the nearest."""
        if shift := self.shifts.get(moment):
            return shift
        if slot := self.slot(moment):
            return self.shifts[slot[0]]
        return self.shifts[min(self.times, key=lambda t: abs(t - moment))] if self.times else None


def local(house: House, moment: datetime) -> datetime:
    return moment.astimezone(house.venue.timezone)


def moment_of(house: House, wall: datetime) -> datetime | None:
    """A wall-clock time in UTC: None if the clock change skips it, the first if it repeats."""
    return _moment(house.venue.timezone, wall)


def special_day(house: House, day: date) -> SpecialDay | None:
    return next((special for special in house.special_days if special.covers(day)), None)


def shifts_on(house: House, day: date) -> tuple[Hours, ...]:
    if special := special_day(house, day):
        return special.shifts
    return tuple(shift for shift in house.shifts if WEEKDAY_KEYS[day.weekday()] in shift.days)


def seatings(house: House, day: date) -> list[Seating]:
    """Every seating of a service day, earliest first."""
    timetable = Timetable(house, day)
    return [Seating(day, starts, timetable.shifts[starts]) for starts in timetable.times]


def moment_on(house: House, day: date, at: time) -> datetime | None:
    """A time on a service day. The small hours belong to the evening named."""
    opening = min((shift.first_seating for shift in shifts_on(house, day)), default=DAWN)
    after_midnight = at < opening and (at < DAWN or at <= _late_close(house, day))
    return moment_of(house, datetime.combine(day + DAY if after_midnight else day, at))


def service_day(house: House, moment: datetime) -> date:
    """The service day that a moment belongs to."""
    wall = local(house, moment)
    today, at = wall.date(), wall.time()
    if any(shift.first_seating <= at for shift in shifts_on(house, today)):
        return today
    return today - DAY if at < DAWN or at <= _late_close(house, today - DAY) else today


def _late_close(house: House, day: date) -> time:
    late = [s.last_seating for s in shifts_on(house, day) if s.last_seating < s.first_seating]
    return max(late, default=time.min)


def _moment(zone: ZoneInfo, wall: datetime) -> datetime | None:
    moment = wall.replace(tzinfo=zone).astimezone(UTC)
    return moment if moment.astimezone(zone).replace(tzinfo=None) == wall else None


@lru_cache(maxsize=1024)
def _run(zone: ZoneInfo, day: date, first: time, last: time, every: int) -> tuple[datetime, ...]:
    opens, step = datetime.combine(day, first), timedelta(minutes=every)
    closes = datetime.combine(day + DAY if last < first else day, last)
    walls = (opens + n * step for n in range((closes - opens) // step + 1))
    return tuple(starts for wall in walls if (starts := _moment(zone, wall)))
