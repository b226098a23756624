"""When the venue seats guests.

A *service day* is the day that a shift starts on, so Saturday's 00:30 seating falls on Sunday's
calendar date. Moments are in UTC, which keeps arithmetic right when the clocks change.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from bot.domain.house import WEEKDAYS, Hours, House, SpecialDay

DAY = timedelta(days=1)
DAWN = time(5)


@dataclass(frozen=True)
class Seating:
    day: date
    starts: datetime
    shift: Hours


def local(house: House, moment: datetime) -> datetime:
    return moment.astimezone(house.venue.timezone)


def moment_of(house: House, wall: datetime) -> datetime | None:
    """A wall-clock time in UTC: None if the clock change skips it, the first if it repeats."""
    moment = wall.replace(tzinfo=house.venue.timezone).astimezone(UTC)
    return moment if local(house, moment).replace(tzinfo=None) == wall else None


def special_day(house: House, day: date) -> SpecialDay | None:
    return next((special for special in house.special_days if special.covers(day)), None)


def shifts_on(house: House, day: date) -> tuple[Hours, ...]:
    if special := special_day(house, day):
        return special.shifts
    return tuple(shift for shift in house.shifts if WEEKDAYS[day.weekday()] in shift.days)


def seatings(house: House, day: date) -> list[Seating]:
    """Every seating of a service day, earliest first."""
    found: dict[datetime, Seating] = {}
    for shift in shifts_on(house, day):
        for wall in _wall_times(shift, day):
            if starts := moment_of(house, wall):
                found.setdefault(starts, Seating(day, starts, shift))
    return [found[starts] for starts in sorted(found)]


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


def _wall_times(shift: Hours, day: date) -> Iterator[datetime]:
    wall = datetime.combine(day, shift.first_seating)
    last_day = day + DAY if shift.last_seating < shift.first_seating else day
    while wall <= datetime.combine(last_day, shift.last_seating):
        yield wall
        wall += timedelta(minutes=shift.every_minutes)
