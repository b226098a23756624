"""Which rows of a file are in the book already."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from bot.domain.booking import Booking, Status
from bot.domain.hours import DAY
from bot.spreadsheets.rows import Row, likeness
from bot.spreadsheets.sheet_lines import Location
from bot.store.import_export import Receipt, Trace


def receipt(row: Row, code: str) -> Receipt:
    booking, likeness = row.booking, row.likenesses[0]
    cancelled = booking.status is Status.CANCELLED
    return Receipt(
        booking.day, row.fingerprint, likeness, cancelled, code, booking.starts, booking.party
    )


def may_be_erased(row: Row, traces: Collection[Trace]) -> bool:
    """It looks at no name or phone, so its answer gives none away."""
    day, starts, party = row.booking.day, row.booking.starts, row.booking.party
    days = day - DAY, day, day + DAY  # new hours may have put it on another service day
    return Trace(day, None, None) in traces or any(Trace(d, starts, party) in traces for d in days)


def recognise(
    rows: Sequence[Row],
    receipts: Sequence[Receipt],
    booked: Iterable[Booking],
    by_code: Mapping[str, Booking],
    traces: Collection[Trace],
) -> dict[Location, str]:
    """The code of each row that is in the book. One booking answers for one row at most."""
    same: defaultdict[str, list[str]] = defaultdict(list)
    alike: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
    for kept in receipts:
        same[kept.fingerprint].append(kept.code)
        alike[kept.likeness].append((kept.code, kept.cancelled))
    found: dict[str, Location] = {}

    def claim(row: Row, codes: Iterable[str]) -> bool:
        code = next((code for code in codes if code not in found), None)
        if code:
            found[code] = row.place
        return bool(code)

    for row in rows:
        owner = by_code.get(row.booking.code)
        receipted = (code for key in row.likenesses for code, _ in alike[key])
        if owner and (owner.code in receipted or _is_same(row, owner, traces)):
            claim(row, [owner.code])
    left = [row for row in rows if not row.booking.code and not claim(row, same[row.fingerprint])]
    for booking in booked if left else ():
        for key in {likeness(booking), likeness(replace(booking, guest=""))}:
            alike[key].append((booking.code, booking.status is Status.CANCELLED))
    # A guest who cancelled and booked again has two rows, and the live one must not be lost.
    for row in sorted(left, key=lambda row: row.booking.status is Status.CANCELLED):
        cancelled = row.booking.status is Status.CANCELLED
        matches = (match for key in row.likenesses for match in alike[key])
        claim(row, (code for code, gone in matches if cancelled or not gone))
    return {place: code for code, place in found.items()}


def _is_same(row: Row, owner: Booking, traces: Collection[Trace]) -> bool:
    """Whether a code names the same booking in both: two sheets may each have a number 1."""
    return (
        (row.exported and row.booking.made_at == owner.made_at)
        or row.booking.name.casefold() == owner.name.casefold() != ""
        or (
            not owner.name and row.booking.starts == owner.starts and not may_be_erased(row, traces)
        )
        or row.booking.guest == owner.guest != ""
    )
