"""What a column's cells show it to be, where its heading leaves a doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from bot.domain.booking import Status
from bot.parsing import day_cells, numbers, time_cells, yes_no
from bot.parsing.calendar import ORDERS
from bot.spreadsheets import cell_values, statuses

SAMPLE = 50  # cells of a column, by which its kind is judged


@dataclass(frozen=True)
class Evidence:
    lines: Sequence[Sequence[str]]
    locale: str
    words: statuses.Words

    def filled(self, place: int) -> bool:
        return bool(self._sample(place))

    def holds(self, column: str, place: int) -> bool:
        """Whether at least half of it reads as this kind of column."""
        sample = self._sample(place)
        return 2 * sum(map(bool, map(self._reader(column), sample))) >= len(sample) > 0

    def agree(self, column: str, one: int, other: int) -> bool:
        read = self._reader(column)
        pairs = ((read(a) or a, read(b) or b) for a, b in self._pairs(one, other) if a != b)
        return all(a == b for a, b in pairs)

    def has_times(self, place: int) -> bool:
        """Whether dates carry a time, other than the midnight that a date cell is saved with."""
        clocks = (
            time_cells.clock_of(day_cells.split_time(cell)[1]) for cell in self._sample(place)
        )
        return any(clock and (clock.at.hour or clock.at.minute) for clock in clocks)

    def has_clocks(self, place: int) -> bool:
        """Whether it holds times, and not merely numbers that could be hours."""
        return self.holds("time", place) and not self._is_numbers(place)

    def has_dates(self, place: int) -> bool:
        """With their years or without."""
        days = (day_cells.split_time(cell)[0] for cell in self._sample(place))
        yearless = any(day_cells.is_yearless(day, self.locale) for day in days)
        return yearless or (self.holds("date", place) and not self._is_numbers(place))

    def has_later_dates(self, place: int, than: int) -> bool:
        """A booking is never made after its meal, so such a column may be the meal's."""
        if not self.holds("date", place) or self._is_numbers(place):
            return False
        read = partial(_days, locale=self.locale)
        pairs = [(a, b) for x, y in self._pairs(place, than) if (a := read(x)) and (b := read(y))]
        return not any(
            all(a.get(order, min(a.values())) <= b.get(order, min(b.values())) for a, b in pairs)
            for order in ORDERS
            if all(order in b for _, b in pairs)
        )

    def statuses_in(self, place: int) -> set[Status | None]:
        cells = (cell for cell in self._cells(place) if not yes_no.is_blank(cell))
        return {statuses.status_of(cell, self.words) for cell in cells}

    def has_words(self, place: int) -> bool:
        return any(map(self.is_words, self._cells(place)))

    def is_words(self, cell: str) -> bool:
        """A date may be spelt in the venue's language, with or without a time."""
        day, clock = day_cells.split_time(cell)
        rest = (
            clock if cell_values.has_words(day) and day_cells.readings(day, self.locale) else cell
        )
        return cell_values.has_words(rest) and not time_cells.clock_of(rest)

    def heads(self, children: Sequence[int], party: int) -> list[tuple[int, int]]:
        """The children and the party of each line that has children."""
        found = (
            (sum(numbers.whole_number(line[place]) or 0 for place in children), line[party])
            for line in self.lines
        )
        return [(young, numbers.whole_number(size) or young + 1) for young, size in found if young]

    def _is_numbers(self, place: int) -> bool:
        return all(map(str.isdigit, self._sample(place)))

    def _cells(self, place: int) -> set[str]:
        return {line[place] for line in self.lines}

    def _sample(self, place: int) -> list[str]:
        cells = (line[place] for line in self.lines)
        return list(islice((cell for cell in cells if not yes_no.is_blank(cell)), SAMPLE))

    def _pairs(self, one: int, other: int) -> set[tuple[str, str]]:
        return {(line[one], line[other]) for line in self.lines}

    def _reader(self, column: str) -> Callable[[str], object]:
        readers: dict[str, Callable[[str], object]] = {
            "date": partial(_days, locale=self.locale),
            "time": _clock,
            "party": numbers.whole_number,
            "children": lambda cell: numbers.whole_number(cell) is not None and cell,
            "phone": cell_values.is_phone,
            "status": partial(statuses.status_of, own=self.words),
            "minutes": time_cells.minutes_of,
        }
        return readers.get(column, _name)


def _days(cell: str, locale: str) -> day_cells.Readings:
    return day_cells.readings(day_cells.split_time(cell)[0], locale)


def _clock(cell: str) -> tuple[int, int] | None:
    clock = time_cells.clock_of(day_cells.split_time(cell)[1] or cell)
    return (clock.at.hour % 12, clock.at.minute) if clock else None  # 7:30 may be 19:30


def _name(cell: str) -> str:
    return cell.casefold() if any(map(str.isalpha, cell)) and yes_no.mark_of(cell) is None else ""
