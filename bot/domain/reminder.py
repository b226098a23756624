"""When a guest is reminded."""

from datetime import UTC, datetime, time

from bot.domain.hours import DAY, local
from bot.domain.house import House

BEDTIME, MORNING = time(22), time(9)


def reminder_time(house: House, starts: datetime, now: datetime) -> datetime | None:
    """24 hours ahead, or the morning after if that is at night. None for a booking just made."""
    if starts - DAY <= now:
        return None
    due = local(house, starts - DAY)
    if not MORNING <= due.time() < BEDTIME:
        morning = due.date() + DAY if due.time() >= BEDTIME else due.date()
        due = datetime.combine(morning, MORNING, house.venue.timezone)
    return due.astimezone(UTC)
