"""Looking guests up, by chat account, phone or name, however long the book has been kept."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from bot.domain.booking import Booking, Status
from bot.store.bookings import BOOKINGS
from bot.store.database import Session, SqlRow

# A number's last nine digits, which are the same with and without its country code.
DIGITS = "replace(replace(replace(replace(replace(phone, ' ', ''), '-', ''), '.', ''), '(', ''), ')', '')"  # noqa: E501
PHONE_KEY = f"substr('000000000' || {DIGITS}, length({DIGITS}) + 1)"


def phone_key(phone: str) -> str:
    """Empty for something too short to tell guests apart by."""
    digits = re.sub(r"\D", "", phone)
    return digits.zfill(9)[-9:] if len(digits.strip("0")) >= 5 else ""


async def no_shows(session: Session, bookings: Sequence[Booking]) -> dict[str, int]:
    """By code, how many other bookings each guest has missed."""
    missed = defaultdict(set)
    for column, keys in (
        ("guest", {booking.guest for booking in bookings} - {""}),
        (PHONE_KEY, {phone_key(booking.phone) for booking in bookings} - {""}),
    ):
        if keys:
            for row in await session.run(
                f"SELECT {column} AS who, code FROM bookings"
                f" WHERE status = 'no_show' AND {column} IN ({_marks(keys)})",
                *keys,
            ):
                missed[row["who"]].add(row["code"])
    return {
        b.code: len((missed[b.guest] | missed[phone_key(b.phone)]) - {b.code}) for b in bookings
    }


async def record_of(session: Session, booking: Booking) -> dict[Status, int]:
    """How the guest's other bookings stand."""
    rows = await session.run(
        "SELECT status, count(*) AS bookings FROM bookings"
        f" WHERE (guest = ? OR {PHONE_KEY} = ?) AND code <> ? GROUP BY status",
        booking.guest or None,
        phone_key(booking.phone) or None,
        booking.code,
    )
    return {Status(row["status"]): row["bookings"] for row in rows}


async def directory(session: Session, since: date) -> list[SqlRow]:
    """The code, name and phone of each live booking from a day on, earliest first."""
    return await session.run(
        "SELECT code, name, phone FROM bookings"
        " WHERE day >= ? AND status IN ('confirmed', 'seated') ORDER BY day, starts",
        since,
    )


async def names_like(session: Session, pattern: str) -> list[str]:
    rows = await session.run("SELECT DISTINCT name FROM bookings WHERE lower(name) LIKE ?", pattern)
    return [row["name"] for row in rows]


async def coded(session: Session, codes: Sequence[str]) -> list[Booking]:
    clause = f"code IN ({_marks(codes)}) ORDER BY starts, code"
    return await BOOKINGS.where(session, clause, *codes) if codes else []


async def named(session: Session, names: Sequence[str], limit: int) -> list[Booking]:
    """The latest bookings under any of these names."""
    latest = f"SELECT code FROM bookings WHERE name IN ({_marks(names)}) ORDER BY day DESC LIMIT ?"
    clause = f"code IN ({latest}) ORDER BY starts DESC"
    return await BOOKINGS.where(session, clause, *names, limit) if names else []


async def with_phone(session: Session, phone: str, limit: int) -> list[Booking]:
    clause = f"{PHONE_KEY} = ? ORDER BY starts DESC LIMIT ?"
    return await BOOKINGS.where(session, clause, phone_key(phone) or None, limit)


def _marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))
