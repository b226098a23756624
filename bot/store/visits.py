"""Looking guests up, by chat account, phone or name, however long the book has been kept."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from bot.domain.booking import Booking
from bot.store.database import Session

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


def _marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))
