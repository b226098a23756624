"""What every way of writing a day comes down to."""

from datetime import date
from typing import Literal, get_args

Order = Literal["dmy", "mdy"]
ORDERS: tuple[Order, ...] = get_args(Order)
YEARS = range(1970, 2200)  # far from the calendar's ends, so that no sum on a day overflows

WEEKDAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
ABBREVIATIONS = {name[:3]: name for name in WEEKDAYS + MONTHS} | {
    "tues": "tuesday",
    "weds": "wednesday",
    "thur": "thursday",
    "thurs": "thursday",
    "sept": "september",
}


def month_number(word: str) -> int | None:
    name = ABBREVIATIONS.get(word, word)
    return MONTHS.index(name) + 1 if name in MONTHS else None


def full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def month_and_day(first: str, second: str, order: Order) -> tuple[int, int]:
    return (int(second), int(first)) if order == "dmy" else (int(first), int(second))


def real(year: int, month: int, day: int) -> list[date]:
    """That day, or none if there is no such day."""
    try:
        return [date(year, month, day)] if year in YEARS else []
    except ValueError:
        return []


def days_in(year: int, month: int) -> list[date]:
    return [day for n in range(1, 32) for day in real(year, month, n)]


def weekdays_in(year: int, month: int, weekday: str) -> list[date]:
    return [day for day in days_in(year, month) if WEEKDAYS[day.weekday()] == weekday]
