"""When people are reminded, and how long they have to answer. Nobody is expected to at night."""

from datetime import UTC, datetime, time, timedelta

from bot.domain.hours import DAY, local
from bot.domain.house import House

BEDTIME, MORNING = time(22), time(9)
HOUR = timedelta(hours=1)
WAKING_DAY = 13 * HOUR

SUMMARY_HOLD = timedelta(minutes=5)
OFFER_HOLD = 2 * HOUR
FIRST_CHASE = 4 * HOUR
LEAST_WAIT = timedelta(minutes=15)


def reminder_time(house: House, starts: datetime, now: datetime) -> datetime | None:
    """24 hours ahead, or the morning after if that is at night. None for a booking just made."""
    return _awake(house, starts - DAY) if starts - DAY > now else None


def offer_deadline(house: House, starts: datetime, now: datetime) -> datetime:
    return _in_time(house, starts, now, OFFER_HOLD, least=SUMMARY_HOLD)


def chase_time(house: House, starts: datetime, now: datetime, *, first: bool) -> datetime:
    """When staff are next reminded of a request: after a few hours, and then daily."""
    return _in_time(house, starts, now, FIRST_CHASE if first else WAKING_DAY, least=LEAST_WAIT)


def warning_time(house: House, starts: datetime, now: datetime, *, first: bool) -> datetime | None:
    """When a guest hears that staff have not answered: after two days, and the day before."""
    if first:
        return _in_time(house, starts, now, 2 * WAKING_DAY, least=LEAST_WAIT)
    return reminder_time(house, starts, now + DAY / 2)


def _in_time(
    house: House, starts: datetime, now: datetime, wait: timedelta, *, least: timedelta
) -> datetime:
    """So many waking hours on, or halfway to the meal, which leaves time for something else."""
    due = _awake(house, now)
    while (left := _at(house, due, BEDTIME) - due) < wait:
        due, wait = _awake(house, due + left), wait - left
    return min(due + wait, now + max((starts - now) / 2, least))


def _awake(house: House, moment: datetime) -> datetime:
    """That moment or, at night, the morning after it."""
    if moment >= _at(house, moment, BEDTIME):
        return _at(house, moment + DAY / 2, MORNING)
    return max(moment, _at(house, moment, MORNING))


def _at(house: House, moment: datetime, at: time) -> datetime:
    return datetime.combine(local(house, moment), at, house.venue.timezone).astimezone(UTC)
