"""The time zone that the book is kept in, and moving every meal to another."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.config import Config
from bot.store import settings
from bot.store.database import Session, marks

# Each table's key, and the moments that keep their distance from `starts`.
MEALS = {
    "bookings": ("code", ["starts", "ends", "remind_at", "seated_at"]),
    "holds": ("id", ["starts", "ends"]),
    "waitlist": ("id", ["starts", "offered"]),
    "staff_requests": ("id", ["starts"]),
}
IMPORTED = "imported_rows", "erased_rows"


async def recorded(session: Session) -> ZoneInfo | None:
    return ZoneInfo(key) if (key := await settings.get(session, "timezone")) else None


async def record(session: Session, zone: ZoneInfo) -> None:
    await settings.put(session, "timezone", zone.key)


async def in_the_books_zone(session: Session, house: Config) -> Config:
    """For reading and writing clock times before the bot has started on an edited config."""
    zone = await recorded(session) or house.venue.timezone
    return house.model_copy(update={"venue": house.venue.model_copy(update={"timezone": zone})})


async def keep_clock_times(session: Session, old: ZoneInfo, new: ZoneInfo) -> None:
    for table, (key, columns) in MEALS.items():
        changed = []
        for row in await session.run(f"SELECT {key}, {', '.join(columns)} FROM {table}"):
            shift = _shift(row["starts"], old, new)
            moments = (row[c] and datetime.fromisoformat(row[c]) + shift for c in columns)
            changed.append([*moments, row[key]])
        updates = ", ".join(f"{column} = ?" for column in columns)
        await session.run_many(f"UPDATE {table} SET {updates} WHERE {key} = ?", changed)
    for table in IMPORTED:  # their rows have no key to update by
        rows = await session.run(f"DELETE FROM {table} WHERE starts IS NOT NULL RETURNING *")
        for row in rows:
            row["starts"] = datetime.fromisoformat(row["starts"]) + _shift(row["starts"], old, new)
        if rows:
            insert = f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES ({marks(rows[0])})"
            await session.run_many(insert, (list(row.values()) for row in rows))


def _shift(starts: str, old: ZoneInfo, new: ZoneInfo) -> timedelta:
    moment = datetime.fromisoformat(starts)
    return moment.astimezone(old).replace(tzinfo=new).astimezone(UTC) - moment
