"""Days, times and parties as the venue writes them: in English, in its locale's order."""

from collections.abc import Iterable
from datetime import date, datetime, time
from functools import cache

from babel import Locale

from bot.domain.booking import Booking
from bot.domain.hours import local
from bot.domain.house import House
from bot.domain.wish import Wish


@cache
def conventions(locale: str) -> tuple[bool, bool]:
    """Whether the day comes before the month, and whether the clock has 24 hours."""
    parsed = Locale.parse(locale.replace("-", "_"))
    dates, times = parsed.date_formats["short"].pattern, parsed.time_formats["short"].pattern
    return dates.index("d") < dates.index("M"), "H" in times


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def people(party: int) -> str:
    return count(party, "person", "people")


def series(items: Iterable[str], last: str = "and") -> str:
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


class Voice:
    def __init__(self, house: House, now: datetime) -> None:
        self.house, self.now = house, now
        self.today = local(house, now).date()
        self.day_first, self.all_day_clock = conventions(house.venue.locale)

    def day(self, day: date) -> str:
        text = f"{day:%A} {day.day} {day:%B}" if self.day_first else f"{day:%A, %B} {day.day}"
        return text if day.year == self.today.year else f"{text} {day.year}"

    def short_day(self, day: date) -> str:
        return f"{day:%a} {day.day} {day:%b}" if self.day_first else f"{day:%a %b} {day.day}"

    def time(self, at: datetime | time) -> str:
        wall = local(self.house, at) if isinstance(at, datetime) else at
        if self.all_day_clock:
            return f"{wall:%H:%M}"
        return f"{wall.hour % 12 or 12}:{wall:%M} {'AM' if wall.hour < 12 else 'PM'}"

    def when(self, day: date, starts: datetime) -> str:
        calendar_day = local(self.house, starts).date()
        if calendar_day == day:
            return f"{self.day(day)} at {self.time(starts)}"
        return f"{self.day(calendar_day)} at {self.time(starts)} ({day:%A} night)"

    def table(self, meal: Booking | Wish) -> str:
        """Such as "Friday 12 March at 19:00, 4 people, terrace, under Okonkwo"."""
        parts = self.when(meal.day, meal.starts), people(meal.party), meal.area
        return ", ".join(filter(None, [*parts, meal.name and f"under {meal.name}"]))

    def particulars(self, meal: Booking | Wish) -> list[str]:
        """The lines that a public channel must never see."""
        lines = [meal.phone and f"Phone: {meal.phone}", meal.notes and f"Notes: {meal.notes}"]
        return list(filter(None, lines))
