"""The moment that a sheet's date and time mean at this venue."""

from datetime import UTC, date, datetime, timedelta

from bot.domain.hours import DAY, moment_of, moment_on, shifts_on
from bot.domain.house import House
from bot.parsing.time_cells import CellTime

LEEWAY = timedelta(hours=1)  # a promise made a little outside the seatings is still kept


def moments(house: House, day: date, clock: CellTime) -> list[datetime | None]:
    """As written (None if the clocks skip it), then as the evening's hour or its small hours."""
    wall = datetime.combine(day, clock.at)
    if wall.tzinfo:
        return [wall.astimezone(UTC)]
    evening = [moment_of(house, wall + timedelta(hours=12))] if clock.bare else []
    return [moment_of(house, wall), *evening, moment_on(house, day, clock.at)]


def in_service(house: House, moment: datetime, leeway: timedelta = LEEWAY) -> bool:
    wall = moment.astimezone(house.venue.timezone).replace(tzinfo=None)
    for day in wall.date(), wall.date() - DAY:
        for shift in shifts_on(house, day):
            last_day = day + DAY if shift.last_seating < shift.first_seating else day
            first = datetime.combine(day, shift.first_seating)
            if first - leeway <= wall <= datetime.combine(last_day, shift.last_seating) + leeway:
                return True
    return False
