"""Moving every meal in the book to another time zone."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.store.database import Session

# Each table's key, and the moments that keep their distance from `starts`.
MEALS = {
    "bookings": ("code", ["starts", "ends", "remind_at", "seated_at"]),
    "holds": ("id", ["starts", "ends"]),
    "waitlist": ("id", ["starts", "offered"]),
    "staff_requests": ("id", ["starts"]),
}


async def keep_clock_times(session: Session, old: ZoneInfo, new: ZoneInfo) -> None:
    for table, (key, columns) in MEALS.items():
        changed = []
        for row in await session.run(f"SELECT {key}, {', '.join(columns)} FROM {table}"):
            starts = datetime.fromisoformat(row["starts"])
            shift = starts.astimezone(old).replace(tzinfo=new).astimezone(UTC) - starts
            moments = (row[c] and datetime.fromisoformat(row[c]) + shift for c in columns)
            changed.append([*moments, row[key]])
        updates = ", ".join(f"{column} = ?" for column in columns)
        await session.run_many(f"UPDATE {table} SET {updates} WHERE {key} = ?", changed)
