"""Finding tables for imported rows. They are promises already made, so few house rules apply."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from bot.domain.booking import LIVE, Booking, Status
from bot.domain.floor import (
    HOUSE_RULES,
    MINUTE,
    USUAL_TURN,
    Closure,
    Fit,
    FitQuery,
    Floor,
    Obstacle,
    Sitting,
)
from bot.domain.hours import Timetable
from bot.domain.house import House
from bot.domain.table_request import Hold
from bot.services.unit_of_work import sitting_of
from bot.spreadsheets.moments import in_service
from bot.spreadsheets.rows import Row
from bot.spreadsheets.sheet_lines import Location


class TableAssigner:
    """The room over a run of days, as it fills with rows."""

    def __init__(
        self,
        house: House,
        now: datetime,
        booked: Sequence[Booking],
        movable: Collection[str],
        holds: Sequence[Hold],
        closures: Sequence[Closure],
    ) -> None:
        self.house, self.now, self.booked = house, now, booked
        live = [self._sitting(b, movable=b.code in movable) for b in booked if b.status in LIVE]
        held = [replace(sitting_of(hold), fixed=True) for hold in holds]
        self.sittings = [*live, *held]
        self.floor = Floor(house, now, [], closures)
        self.timetable = cache(partial(Timetable, house))
        self.placed: dict[Location, Booking] = {}
        self.refused: dict[Location, Obstacle] = {}
        self.moves: dict[str, tuple[str, ...]] = {}

    def place(self, rows: Sequence[Row], next_up: Iterable[Row], seated: Collection[str]) -> None:
        """Named tables go first, with those of the rows `next_up`, so that none is given away.

        An export's `seated` party may be overstaying on a table that is promised to the next. That
        book is restored as it stood, so those parties take their tables once the named are taken.
        """
        self.floor = Floor(
            self.house,
            self.now,
            [s for s in self.sittings if s.key not in seated],
            self.floor.closures,
        )
        live = [row for row in rows if row.booking.status in LIVE]
        # Whoever sat down last is surely still there.
        live.sort(key=lambda row: -at.timestamp() if (at := row.booking.seated_at) else 0)
        for row in live:
            if self._in_doubt(row) and not in_service(self.house, row.booking.starts):
                self.refused[row.place] = Obstacle.CLOSED
            elif booking := self._take_named(row, seated):
                self.placed[row.place] = booking
        for row in next_up:
            if row.booking.status in LIVE:
                self._take_named(row, seated)
        if seated:
            self.floor = Floor(self.house, self.now, self.sittings, self.floor.closures)
        # The file's order settles who is left out. The past can't be re-seated, so it goes by time.
        rest = [r for r in live if r.place not in self.placed and r.place not in self.refused]
        self._take_rest(sorted(rest, key=lambda row: min(row.booking.starts, self.now)))
        for place, booking in self.placed.items():
            if tables := self.moves.pop(booking.code, None):
                self.placed[place] = replace(booking, tables=tables)
        self._file([row for row in rows if row.booking.status not in LIVE])

    def _take_named(self, row: Row, seated: Collection[str]) -> Booking | None:
        if not row.booking.tables:
            return None
        query = replace(self._query(row), tables=row.booking.tables)
        # An exported party has been allowed its tables before, even with a chair added.
        fit = self.floor.fit(replace(query, party=1) if row.exported and row.minutes else query)
        if isinstance(fit, Obstacle) or fit.moves:
            return None
        booking = replace(row.booking, code=row.key, ends=self._ends(row))
        if row.key in seated:
            self.sittings.append(self._sitting(booking))
        else:
            self._add(booking, fit, movable=False)
        return booking

    def _take_rest(self, rows: Sequence[Row]) -> None:
        # Re-seating is a long search, so it isn't tried for a party as big as one that it failed.
        no_room: dict[datetime, int] = {}
        left = []
        for row in rows:
            starts, party = row.booking.starts, row.booking.party
            if party >= no_room.get(starts, party + 1):
                left.append(row)
            elif not self._take_any(row, movable=True):
                left.append(row)
                if self.refused[row.place] is Obstacle.FULL:
                    no_room[starts] = party
        if left:  # a last look, as later moves may have left a table free
            settled = [
                replace(s, tables=self.moves.get(s.key, s.tables), fixed=True)
                for s in self.sittings
            ]
            self.floor = Floor(self.house, self.now, settled, self.floor.closures)
            for row in left:
                self._take_any(row, movable=False)

    def _take_any(self, row: Row, *, movable: bool) -> bool:
        query = self._query(row)
        fit = self.floor.fit(replace(query, area=row.booking.area))
        if row.booking.area and isinstance(fit, Obstacle):
            fit = self.floor.fit(query)
            row = replace(row, booking=replace(row.booking, area=""))
        if isinstance(fit, Obstacle):
            self.refused[row.place] = fit
            return False
        booking = replace(
            row.booking, code=row.key, ends=self._ends(row), tables=fit.tables, pinned=False
        )
        self._add(booking, fit, movable=movable)
        self.placed[row.place] = booking
        self.refused.pop(row.place, None)
        return True

    def _add(self, booking: Booking, fit: Fit, *, movable: bool) -> None:
        sitting = self._sitting(booking, movable=movable)
        self.sittings.append(sitting)
        self.floor.add(sitting, fit.moves)
        self.moves |= fit.moves

    def _file(self, rows: Sequence[Row]) -> None:
        """Rows that hold no table are never refused. A finished one gets one if any was free."""
        tableless = []
        for row in rows:
            booking, ends = row.booking, self._ends(row)
            tables = tuple(t for t in booking.tables if row.exported or self.house.table(t))
            self.placed[row.place] = replace(booking, code=row.key, ends=ends, tables=tables)
            if booking.status is Status.FINISHED and not tables and not row.exported:
                tableless.append(row)
        if not tableless:
            return
        came = (*LIVE, Status.FINISHED)
        meals = [b for b in (*self.booked, *self.placed.values()) if b.status in came]
        floor = Floor(self.house, self.now, [self._sitting(meal) for meal in meals], [])
        for row in sorted(tableless, key=lambda row: row.booking.starts):
            if isinstance(fit := floor.fit(self._query(row)), Fit):
                self.placed[row.place] = replace(self.placed[row.place], tables=fit.tables)
                floor.add(self._sitting(self.placed[row.place]))

    def _in_doubt(self, row: Row) -> bool:
        """A guest would come to a locked door if this row were mistyped, or its date misread."""
        booking = row.booking
        return booking.status is Status.CONFIRMED and booking.starts > self.now and not row.exported

    def _ends(self, row: Row) -> datetime:
        booking, minutes = row.booking, row.minutes
        if minutes is None:
            shift = self.timetable(booking.day).shift_near(booking.starts)
            minutes = shift.turn(booking.party) if shift else USUAL_TURN
        return booking.starts + minutes * MINUTE

    def _query(self, row: Row) -> FitQuery:
        booking = row.booking
        waive = HOUSE_RULES - {Obstacle.CLOSED} if self._in_doubt(row) else HOUSE_RULES
        starts, minutes = booking.starts, row.minutes
        if booking.is_at_table:  # its table must be free now too
            starts, ends = sitting_of(replace(booking, ends=self._ends(row))).span(self.now)
            minutes = math.ceil((ends - starts) / MINUTE)
        return FitQuery(
            day=booking.day, starts=starts, party=booking.party, minutes=minutes, waive=waive
        )

    def _sitting(self, booking: Booking, *, movable: bool = False) -> Sitting:
        sitting = sitting_of(booking)
        return replace(sitting, fixed=sitting.fixed or not movable)
