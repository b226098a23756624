"""Bookings in bulk, and the record of what has been imported."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from bot.domain.booking import Booking
from bot.store.bookings import BOOKINGS
from bot.store.database import Session
from bot.store.records import Records

PAGE = 1000


@dataclass(frozen=True)
class Receipt:
    """A row of a file, and the booking that it became."""

    day: date
    fingerprint: str
    likeness: str
    cancelled: bool
    code: str
    starts: datetime | None  # as imported. Not known of a first-format row that was changed since
    party: int | None


@dataclass(frozen=True)
class Trace:
    """All that is left of an erased guest's receipt. With no time, it stands for the whole day."""

    day: date
    starts: datetime | None
    party: int | None


RECEIPTS, TRACES = Records("imported_rows", Receipt), Records("erased_rows", Trace)


async def receipts(session: Session, first: date, last: date) -> list[Receipt]:
    return await RECEIPTS.where(
        session, "day BETWEEN ? AND ? ORDER BY day, fingerprint, code", first, last
    )


async def keep(session: Session, receipts: Iterable[Receipt]) -> None:
    await RECEIPTS.add(session, receipts)


async def traces(session: Session, first: date, last: date) -> set[Trace]:
    return set(await TRACES.where(session, "day BETWEEN ? AND ?", first, last))


async def forget(session: Session, codes: Collection[str]) -> None:
    """Drop these bookings' digests, by which a guess at a name or a phone could be confirmed."""
    for sql in (
        "INSERT INTO erased_rows (day, starts, party)"
        " SELECT DISTINCT day, starts, party FROM imported_rows WHERE code = ?",
        "DELETE FROM imported_rows WHERE code = ?",
    ):
        await session.run_many(sql, ([code] for code in codes))


async def with_codes(session: Session, codes: Sequence[str]) -> dict[str, Booking]:
    found: dict[str, Booking] = {}
    for start in range(0, len(codes), PAGE):
        page = codes[start : start + PAGE]
        clause = f"code IN ({', '.join('?' * len(page))})"
        found |= {b.code: b for b in await BOOKINGS.where(session, clause, *page)}
    return found


async def every_booking(session: Session) -> AsyncIterator[list[Booking]]:
    """The whole book in order of time, a page at a time."""
    # Paging by time would lose or repeat a booking that moved meanwhile. A code never changes.
    by_time: defaultdict[str, bytearray] = defaultdict(bytearray)
    query = f"SELECT code, starts FROM bookings WHERE code > ? ORDER BY code LIMIT {PAGE * 5}"
    last = ""
    while rows := await session.run(query, last):
        for row in rows:
            by_time[row["starts"]] += f"{row['code']} ".encode()
        last = rows[-1]["code"]
    codes = (code for starts in sorted(by_time) for code in by_time.pop(starts).decode().split())
    while page := list(islice(codes, PAGE)):
        found = await with_codes(session, page)
        yield [found[code] for code in page]
