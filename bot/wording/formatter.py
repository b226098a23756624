"""Days, times and parties as the venue writes them: in English, in its locale's order."""

from collections.abc import Iterable
from datetime import date, datetime, time
from functools import cache

from babel import Locale

from bot.domain.booking import Booking
from bot.domain.hours import local
from bot.domain.house import House
from bot.domain.table_request import TableRequest

STRAIGHT_QUOTES = str.maketrans("“”", '""')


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


def one_line(text: str) -> str:
    """So that a guest's line break can't pass for the start of another message."""
    return " ".join(text.split())


def quoted(text: str) -> str:
    """Someone's own words, which can't close the quotation themselves."""
    return f"“{one_line(text).translate(STRAIGHT_QUOTES)}”"


class Formatter:
    def __init__(self, house: House, now: datetime, aired: str | None = None) -> None:
        """In a channel, `aired` is what everyone there has just seen: a name and a message."""
        self.house, self.now, self.aired = house, now, aired
        self.public = aired is not None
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

    def short_when(self, starts: datetime) -> str:
        """By the calendar, as `when` has it."""
        return f"{self.short_day(local(self.house, starts).date())} {self.time(starts)}"

    def until(self, moment: datetime) -> str:
        """A time, with its day unless that is today."""
        day = local(self.house, moment).date()
        return self.time(moment) + ("" if day == self.today else f" on {self.day(day)}")

    def table(self, meal: Booking | TableRequest) -> str:
        """Such as "Friday 12 March at 19:00, 4 people, terrace, under Okonkwo"."""
        name = "" if self._withholds(meal.name) else one_line(meal.name)
        parts = self.when(meal.day, meal.starts), people(meal.party), meal.area
        return ", ".join(filter(None, [*parts, name and f"under {name}"]))

    def particulars(self, meal: Booking | TableRequest) -> list[str]:
        """What a guest is shown of their phone and notes. A channel never sees them."""
        if self.public and (meal.phone or meal.notes or self._withholds(meal.name)):
            return ["I have your details noted, and keep them out of the channel."]
        lines = [meal.phone and f"Phone: {meal.phone}", meal.notes and f"Notes: {meal.notes}"]
        return list(filter(None, lines))

    def _withholds(self, name: str) -> bool:
        return self.aired is not None and name.casefold() not in one_line(self.aired).casefold()
