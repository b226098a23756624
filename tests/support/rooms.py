"""Small rooms and short ways to ask about them."""

from datetime import UTC, date, datetime, time

from bot.domain.floor import FitQuery, Floor, Sitting
from bot.domain.house import WEEKDAY_KEYS, House

FRIDAY = date(2027, 3, 12)
MONDAY_NOON = datetime(2027, 3, 8, 12, tzinfo=UTC)
DINNER = {"name": "Dinner", "days": WEEKDAY_KEYS, "first_seating": "17:00", "last_seating": "22:00"}
LUNCH = DINNER | {"name": "Lunch", "first_seating": "12:00", "last_seating": "14:00"}


def house(tables=None, *, shift=None, venue=None, **rest):
    """Tables are given as {name: seats} or {name: {key: value}}."""
    return House.model_validate(
        {
            "venue": {"name": "Test", "timezone": "Europe/London"} | (venue or {}),
            "shifts": [DINNER | (shift or {})],
            "tables": [
                {"name": name} | (table if isinstance(table, dict) else {"seats": table})
                for name, table in (tables or {"A": 2, "B": 4}).items()
            ],
        }
        | rest
    )


def at(clock, day=FRIDAY):
    return datetime.combine(day, time.fromisoformat(clock), UTC)


def ask(clock="19:00", party=2, day=FRIDAY, waive=(), **rest):
    return FitQuery(day=day, starts=at(clock, day), party=party, waive=frozenset(waive), **rest)


def sitting(tables, starts="19:00", ends="20:30", party=2, key=None, **rest):
    """Each letter of `tables` is a table."""
    return Sitting(
        key=key or f"{tables} {starts}",
        starts=at(starts),
        ends=at(ends),
        party=party,
        tables=tuple(tables),
        **rest,
    )


def floor(venue, *sittings, now=MONDAY_NOON, closures=()):
    return Floor(venue, now, sittings, closures)
