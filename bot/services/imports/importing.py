"""Loading a file of bookings, a few days at a time, beside a bot that is taking others.

Each batch is planned without the book's lock, and written only if the book still stands as it did.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from bot.domain.booking import Action, Booking, Event, Status
from bot.domain.deadlines import reminder_time
from bot.domain.floor import Closure
from bot.domain.hours import DAY
from bot.domain.ids import new_code
from bot.domain.table_request import Hold
from bot.messages import Message
from bot.services.imports.duplicates import may_be_erased, receipt, recognise
from bot.services.imports.table_assignment import TableAssigner
from bot.services.unit_of_work import SYSTEM, UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.spreadsheets.import_options import NO_OPTIONS, ImportOptions
from bot.spreadsheets.reading import read
from bot.spreadsheets.rows import Row
from bot.spreadsheets.sheet_lines import Location
from bot.store import bookings, import_export, room
from bot.store.import_export import Receipt, Trace
from bot.wording import feed, import_text

BATCH_ROWS, BATCH_SPAN = 500, timedelta(days=31)
TRIES_WITHOUT_LOCK = 3


@dataclass
class Report:
    dry_run: bool
    notes: list[str]
    refused: list[tuple[Location, str]]
    remarks: list[tuple[Location, str]]
    added: int = 0
    known: int = 0

    @property
    def lines(self) -> list[str]:
        return [
            import_text.summary(self.added, self.known, len(self.refused), dry_run=self.dry_run),
            *self.notes,
            *(import_text.refusal(*refusal) for refusal in sorted(self.refused)),
            *(import_text.remark(*remark) for remark in sorted(self.remarks)),
        ]


@dataclass(frozen=True)
class Batch:
    rows: list[Row]  # of whole service days, earliest day first
    next_up: list[Row]  # the following day's rows that name a table and may overlap these
    seated: frozenset[str]  # where the file is an export, the codes of its seated parties

    @property
    def days(self) -> tuple[date, date]:
        return self.rows[0].booking.day, self.rows[-1].booking.day


@dataclass(frozen=True)
class Standing:
    """All that a batch's plan depends on."""

    booked: list[Booking]  # on these days and either side, or at a table now whatever their day
    holds: list[Hold]
    closures: list[Closure]
    receipts: list[Receipt]
    traces: set[Trace]
    by_code: dict[str, Booking]


@dataclass
class Outcome:
    new: list[tuple[Row, Booking]] = field(default_factory=list)
    moved: list[tuple[Booking, tuple[str, ...]]] = field(default_factory=list)
    receipts: list[Receipt] = field(default_factory=list)  # for rows newly found in the book
    refused: list[tuple[Location, str]] = field(default_factory=list)
    remarks: list[tuple[Location, str]] = field(default_factory=list)


async def import_file(
    runtime: VenueRuntime,
    data: bytes,
    *,
    dry_run: bool = False,
    choices: ImportOptions = NO_OPTIONS,
    by: Message = SYSTEM,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """Raises Unreadable, with nothing written, if the file as a whole can't be understood."""
    reading = await asyncio.to_thread(read, data, runtime.house, runtime.clock.now(), choices)
    report = Report(dry_run, reading.notes, reading.refused, reading.remarks)
    codes = {row.booking.code for row in reading.rows}
    unwritten: list[Booking] = []  # what a dry run would have left on the day before, or seated
    done = 0
    for batch in _batches(reading.rows):
        if dry_run:
            async with runtime.reading(by) as uow:
                outcome = await _plan(uow, batch, await _standing(uow, batch), unwritten)
            unwritten = [booking for booking in unwritten if booking.is_at_table]
            unwritten += [booking for _, booking in outcome.new]
            unwritten += [replace(booking, tables=tables) for booking, tables in outcome.moved]
        else:
            outcome = await _load(runtime, by, batch, codes)
        report.added += len(outcome.new)
        report.known += len(batch.rows) - len(outcome.new) - len(outcome.refused)
        report.refused += outcome.refused
        report.remarks += outcome.remarks
        done += len(batch.rows)
        on_progress(done, len(reading.rows))
    return report


def _batches(rows: Sequence[Row]) -> Iterator[Batch]:
    by_day: defaultdict[date, list[Row]] = defaultdict(list)
    for row in rows:
        by_day[row.booking.day].append(row)
    seated = frozenset(r.booking.code for r in rows if r.exported and r.booking.is_at_table)
    batch: list[Row] = []
    for day in sorted(by_day):
        if batch and (len(batch) >= BATCH_ROWS or day - batch[0].booking.day >= BATCH_SPAN):
            reach = max(r.booking.starts + timedelta(minutes=r.minutes or 720) for r in batch)
            named = [r for r in by_day[day] if r.booking.tables and r.booking.starts < reach]
            yield Batch(batch, named, seated)
            batch = []
        batch += by_day[day]
    if batch:
        yield Batch(batch, [], seated)


async def _load(runtime: VenueRuntime, by: Message, batch: Batch, codes: set[str]) -> Outcome:
    tries = 0
    while True:
        async with runtime.reading(by) as uow:
            standing = await _standing(uow, batch)
            outcome = await _plan(uow, batch, standing)
        if not (outcome.new or outcome.receipts):
            return outcome
        tries += 1
        async with runtime.transaction(by) as uow:
            if (latest := await _standing(uow, batch)) != standing:
                if tries < TRIES_WITHOUT_LOCK:
                    continue
                outcome = await _plan(uow, batch, latest)
            await _write(uow, outcome, codes)
            return outcome


async def _standing(uow: UnitOfWork, batch: Batch) -> Standing:
    session, (first, last) = uow.session, batch.days
    starts = [row.booking.starts for row in batch.rows]
    codes = [row.booking.code for row in batch.rows if row.booking.code]
    seated = await bookings.seated(session)
    near = await bookings.between(session, first - DAY, last + DAY)
    return Standing(
        list(dict.fromkeys([*near, *seated])),
        await room.holds(session, min(starts) - DAY, max(starts) + 2 * DAY, uow.now),
        await room.closures(session, first - DAY, last + DAY),
        await import_export.receipts(session, first - DAY, last + DAY),
        await import_export.traces(session, first - DAY, last + DAY),
        await import_export.with_codes(session, codes),
    )


async def _plan(
    uow: UnitOfWork, batch: Batch, standing: Standing, unwritten: Sequence[Booking] = ()
) -> Outcome:
    return await asyncio.to_thread(_work_out, uow, batch, standing, unwritten)


def _work_out(
    uow: UnitOfWork, batch: Batch, standing: Standing, unwritten: Sequence[Booking]
) -> Outcome:
    outcome, (first, last) = Outcome(), batch.days
    known = recognise(
        batch.rows, standing.receipts, standing.booked, standing.by_code, standing.traces
    )
    if not (fresh := _sift(uow, batch.rows, known, standing, outcome)):
        return outcome
    near = (*standing.booked, *unwritten)
    booked = {b.code: b for b in near if b.day >= first - DAY or b.is_at_table}
    # The file's own bookings stay put, or a second run could fit a row that the first refused.
    movable = {b.code for b in booked.values() if first <= b.day <= last} - set(known.values())
    assigner = TableAssigner(
        uow.house, uow.now, list(booked.values()), movable, standing.holds, standing.closures
    )
    assigner.place(fresh, batch.next_up, batch.seated)
    outcome.moved = [(booked[c], to) for c, to in assigner.moves.items() if to != booked[c].tables]
    for row in fresh:
        if booking := assigner.placed.get(row.place):
            outcome.new.append((row, booking))
            outcome.remarks += [(row.place, text) for text in _remarks(uow, row, booking)]
        else:
            cause = import_text.no_table(uow.fmt, row.booking, assigner.refused[row.place])
            outcome.refused.append((row.place, cause))
    return outcome


def _sift(
    uow: UnitOfWork,
    rows: Sequence[Row],
    known: dict[Location, str],
    standing: Standing,
    outcome: Outcome,
) -> list[Row]:
    """The rows that are new. What becomes of the others goes in the outcome."""
    receipted = {(kept.fingerprint, kept.code) for kept in standing.receipts}
    fresh = []
    for row in rows:
        booking, owner = row.booking, standing.by_code.get(row.booking.code)
        if code := known.get(row.place):
            if not booking.code and (row.fingerprint, code) not in receipted:
                outcome.receipts.append(receipt(row, code))
                outcome.remarks.append((row.place, import_text.taken_to_be(code)))
            elif owner and _terms(owner) != _terms(booking):
                outcome.remarks.append((row.place, import_text.differs(code)))
        elif (owner or not booking.code) and may_be_erased(row, standing.traces):
            if booking.status is Status.CONFIRMED and booking.starts > uow.now:
                outcome.refused.append((row.place, import_text.ERASED_TO_COME))
            else:
                outcome.remarks.append((row.place, import_text.ERASED_OVER))
        elif owner:
            outcome.refused.append((row.place, import_text.code_taken(owner.code)))
        else:
            fresh.append(row)
    return fresh


def _terms(booking: Booking) -> tuple[object, ...]:
    return booking.starts, booking.party, booking.status, booking.notes, booking.staff_notes


def _remarks(uow: UnitOfWork, row: Row, booking: Booking) -> Iterator[str]:
    if row.remark:
        yield row.remark
    if (named := row.booking.tables) and named != booking.tables:
        yield import_text.table_changed(
            named, booking.tables, exists=all(map(uow.house.table, named))
        )


async def _write(uow: UnitOfWork, outcome: Outcome, taken: set[str]) -> None:
    spare = await _new_codes(uow, sum(not row.booking.code for row, _ in outcome.new), taken)
    new, events, receipts = [], [], list(outcome.receipts)
    for row, planned in outcome.new:
        code = row.booking.code or spare.pop()
        booking = replace(planned, code=code, remind_at=_reminder(uow, planned))
        detail = feed.history(uow.fmt, None, booking)
        new.append(booking)
        events.append(
            Event(code, uow.now, uow.guest or "system", uow.message.name, Action.IMPORTED, detail)
        )
        receipts.append(receipt(row, code))
    for booking, tables in outcome.moved:
        await bookings.put(uow.session, replace(booking, tables=tables))
        events.append(feed.reseated(booking, tables, uow.now))
    await bookings.add(uow.session, new)
    await bookings.record(uow.session, events)
    await import_export.keep(uow.session, receipts)


def _reminder(uow: UnitOfWork, booking: Booking) -> datetime | None:
    expected = booking.guest and booking.status is Status.CONFIRMED
    return reminder_time(uow.house, booking.starts, uow.now) if expected else None


async def _new_codes(uow: UnitOfWork, wanted: int, taken: set[str]) -> set[str]:
    """Codes that are in neither the book nor the file."""
    codes: set[str] = set()
    while len(codes) < wanted:
        drawn = {new_code() for _ in range(wanted - len(codes))} - taken
        codes |= drawn - (await import_export.with_codes(uow.session, list(drawn))).keys()
    return codes
