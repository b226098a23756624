"""What a column's cells show it to be, where its heading leaves a doubt."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from bot.domain.booking import Status
from bot.spreadsheets import dates, statuses, times, values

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
        """A phone may be in either of two columns. Anything else must be the same in both."""
        read = self._reader(column)
        pairs = ((read(a) or a, read(b) or b) for a, b in self._pairs(one, other) if a != b)
        if column == "phone":
            return all(a == b or not (isinstance(a, int) and isinstance(b, int)) for a, b in pairs)
        return all(a == b for a, b in pairs)

    def has_times(self, place: int) -> bool:
        """Whether dates carry a time, other than the midnight that a date cell is saved with."""
        clocks = (times.clock_of(dates.split_time(cell)[1]) for cell in self._sample(place))
        return any(clock and (clock.at.hour or clock.at.minute) for clock in clocks)

    def has_later_dates(self, place: int, than: int) -> bool:
        """A booking is never made after its meal, so such a column may be the meal's."""
        if not self.holds("date", place) or all(map(str.isdigit, self._sample(place))):
            return False
        read = partial(_days, locale=self.locale)
        pairs = [(a, b) for x, y in self._pairs(place, than) if (a := read(x)) and (b := read(y))]
        return not any(
            all(a.get(order, min(a.values())) <= b.get(order, min(b.values())) for a, b in pairs)
            for order in dates.ORDERS
            if all(order in b for _, b in pairs)
        )

    def has_cancellations(self, place: int) -> bool:
        said = {statuses.status_of(cell, self.words) for cell in self._cells(place)}
        return bool(said & {Status.CANCELLED, Status.NO_SHOW})

    def has_words(self, place: int) -> bool:
        return any(map(_is_words, self._cells(place)))

    def heads(self, children: Sequence[int], party: int) -> list[tuple[int, int]]:
        """The children and the party of each line that has children."""
        found = (
            (sum(values.whole_number(line[place]) or 0 for place in children), line[party])
            for line in self.lines
        )
        return [(young, values.whole_number(size) or young + 1) for young, size in found if young]

    def _cells(self, place: int) -> set[str]:
        return {line[place] for line in self.lines}

    def _sample(self, place: int) -> list[str]:
        cells = (line[place] for line in self.lines)
        return list(islice((cell for cell in cells if not values.is_blank(cell)), SAMPLE))

    def _pairs(self, one: int, other: int) -> set[tuple[str, str]]:
        return {(line[one], line[other]) for line in self.lines}

    def _reader(self, column: str) -> Callable[[str], object]:
        readers: dict[str, Callable[[str], object]] = {
            "date": partial(_days, locale=self.locale),
            "time": _clock,
            "party": values.whole_number,
            "children": lambda cell: values.whole_number(cell) is not None and cell,
            "phone": lambda cell: values.is_phone(cell) and int(re.sub(r"\D", "", cell)[-8:]),
            "status": partial(statuses.status_of, own=self.words),
            "minutes": values.minutes_of,
        }
        return readers.get(column, _name)


def _days(cell: str, locale: str) -> dates.Readings:
    return dates.readings(dates.split_time(cell)[0], locale)


def _clock(cell: str) -> tuple[int, int] | None:
    clock = times.clock_of(dates.split_time(cell)[1] or cell)
    return (clock.at.hour % 12, clock.at.minute) if clock else None  # 7:30 may be 19:30


def _name(cell: str) -> str:
    return cell.casefold() if any(map(str.isalpha, cell)) and values.mark_of(cell) is None else ""


def _is_words(cell: str) -> bool:
    """Not an amount, an id, a link or a date, which may have a word or two of its own."""
    words = re.findall(r"(?<!\S)\W*[^\W\d_]{2,}\W*(?!\S)", cell)
    return len(words) > (3 if re.search(r"\d{4}|\d:\d", cell) else 0) and values.is_marked(cell)
