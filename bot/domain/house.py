"""The restaurant as its owner describes it: the room, the hours and the house rules."""

from collections import Counter
from datetime import date, time
from functools import lru_cache
from typing import Annotated, Literal, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from bot.domain.passages import Document, Passage
from bot.parsing import clock

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAY_KEYS: tuple[Weekday, ...] = get_args(Weekday)


def _weekday(value: object) -> object:
    return value.strip().lower()[:3] if isinstance(value, str) else value


def _wall_time(value: object) -> time:
    if (at := clock.strict(str(value))) is None:
        raise ValueError('write it on the 24-hour clock, such as "18:30"')
    return at


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


def _document(value: object) -> Document:
    if not (isinstance(value, str) and value.strip().isprintable()):
        raise ValueError('it should be the name of a file, such as "menu.md"')
    return Document(value.strip())


Name = Annotated[str, Field(min_length=1, max_length=60)]
Count = Annotated[int, Field(gt=0, le=10_000), BeforeValidator(_number)]
Minutes = Annotated[int, Field(gt=0, le=720), BeforeValidator(_number)]
WallTime = Annotated[time, BeforeValidator(_wall_time)]
Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]


class Section(BaseModel):
    """A part of the config. A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )


class Venue(Section):
    name: Name
    timezone: ZoneInfo
    locale: str = "en_GB"
    days_ahead: Annotated[int, Field(ge=0, le=3650)] = 90
    max_party: Count = 8
    phone: str = ""
    address: str = ""
    latitude: Latitude | None = None
    longitude: Longitude | None = None
    currency: str = ""
    outdoor_areas: tuple[str, ...] = ("terrace", "patio", "garden")
    documents: tuple[Annotated[Document, BeforeValidator(_document)], ...] = ()

    @property
    def country(self) -> str:
        """The locale's region, such as "GB". Empty if it names none."""
        _, *parts = self.locale.replace("-", "_").partition(".")[0].split("_")
        return next((part.upper() for part in parts if len(part) == 2), "")


class Rules(Section):
    notice_minutes: Annotated[int, Field(ge=0, le=43_200)] = 0
    gap_minutes: Annotated[int, Field(ge=0, le=240)] = 0
    ask_name: bool = False
    ask_phone: bool = False
    max_upcoming: Count = 10
    max_per_day: Count = 2
    max_overlapping: Count | None = None
    late_cancel_hours: Annotated[int, Field(ge=0, le=720)] = 4


class Hours(Section):
    """One run of seatings. A last seating earlier than the first is after midnight."""

    name: Name
    first_seating: WallTime
    last_seating: WallTime
    every_minutes: Annotated[int, Field(ge=5, le=720)] = 30
    turn_minutes: Minutes = 90
    turn_by_party: dict[Count, Minutes] = {}
    max_covers_per_slot: Count | None = None

    def turn(self, party: int) -> int:
        """How long a party keeps its table. `turn_by_party` is keyed by "up to this many"."""
        sizes = [size for size in self.turn_by_party if party <= size]
        return self.turn_by_party[min(sizes)] if sizes else self.turn_minutes


class Shift(Hours):
    days: Annotated[tuple[Annotated[Weekday, BeforeValidator(_weekday)], ...], Field(min_length=1)]


class SpecialDay(Section):
    """Days whose own shifts replace the usual ones. With no shifts, the venue is closed."""

    first: date = Field(alias="date")
    until: date | None = None
    reason: str = ""
    shifts: tuple[Hours, ...] = ()

    def covers(self, day: date) -> bool:
        return self.first <= day <= (self.until or self.first)

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        if self.until and self.until < self.first:
            raise ValueError("until is before date")
        return self


class Table(Section):
    name: Annotated[Name, Field(pattern=r"^[^,+]+$")]
    seats: Count
    min_party: Count = 1
    area: str = ""
    walk_in: bool = False

    @model_validator(mode="after")
    def _can_be_sold(self) -> Self:
        if self.min_party > self.seats:
            raise ValueError("min_party is more than seats")
        return self


class Join(Section):
    """Tables that can be pushed together. They seat the sum of their seats unless told."""

    tables: Annotated[tuple[Name, ...], Field(min_length=2)]
    seats: Count | None = None
    min_party: Count = 1


class Fact(Section):
    """Something guests ask about, and the owner's own answer."""

    topic: Name
    answer: Annotated[str, Field(min_length=1)]
    keywords: tuple[str, ...] = ()


@lru_cache(maxsize=4096)  # a passage works out its words once
def _passage(fact: Fact) -> Passage:
    return Passage(fact.topic, fact.topic, fact.answer, (fact.topic, *fact.keywords))


class Place(Section):
    """Somewhere nearby that the outing planner may suggest."""

    name: Name
    kind: Name
    indoors: bool
    price: Annotated[float, Field(ge=0)] = 0
    latitude: Latitude
    longitude: Longitude
    minutes: Minutes = 45
    opens: WallTime | None = None
    closes: WallTime | None = None  # no later than `opens` means after midnight
    closed: tuple[Annotated[Weekday, BeforeValidator(_weekday)], ...] = ()


class House(Section):
    venue: Venue
    rules: Rules = Rules()
    shifts: Annotated[tuple[Shift, ...], Field(min_length=1)]
    special_days: tuple[SpecialDay, ...] = ()
    tables: Annotated[tuple[Table, ...], Field(min_length=1)]
    joins: tuple[Join, ...] = ()
    facts: tuple[Fact, ...] = ()
    places: tuple[Place, ...] = ()

    @property
    def areas(self) -> list[str]:
        return list(dict.fromkeys(table.area for table in self.tables if table.area))

    @property
    def table_names(self) -> list[str]:
        return [table.name for table in self.tables]

    @property
    def passages(self) -> tuple[Passage, ...]:
        """All that a question may be answered from."""
        facts = (_passage(fact) for fact in self.facts)
        return (*facts, *(each for document in self.venue.documents for each in document.passages))

    def table(self, name: str) -> Table | None:
        return next((t for t in self.tables if t.name.casefold() == name.casefold()), None)

    @model_validator(mode="after")
    def _room_is_consistent(self) -> Self:
        [(name, count)] = Counter(t.name.casefold() for t in self.tables).most_common(1)
        if count > 1:
            raise ValueError(f"tables: {count} tables are named {name!r}")
        names = {table.name for table in self.tables}
        for join in self.joins:
            if unknown := set(join.tables) - names:
                raise ValueError(f"joins: there is no table named {min(unknown)!r}")
            if len(set(join.tables)) < len(join.tables):
                raise ValueError(f"joins: {list(join.tables)} names a table twice")
        return self
