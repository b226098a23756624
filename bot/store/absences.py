"""Who may have written while the bot was away, on a platform that keeps no messages for it."""

from datetime import datetime, timedelta

from bot.messages import Address
from bot.platforms import Absence
from bot.store import backups, erasure, settings
from bot.store.database import Session

CATCH_UP = timedelta(days=1)  # the oldest missed message that is still answered
MAX_CAUGHT_UP = 50  # conversations


async def of(session: Session, platform: str, now: datetime) -> Absence:
    since = max(now - CATCH_UP, await _unbroken_since(session, now))
    return Absence(await _likely_writers(session, platform, now), since)


async def _unbroken_since(session: Session, now: datetime) -> datetime:
    """What was sent before the book went into service, or before an erasure, must stay out."""
    if not (began := await settings.get(session, backups.IN_SERVICE)):
        await settings.put(session, backups.IN_SERVICE, began := now.isoformat())
    sql = "SELECT received_at FROM inbox WHERE seq = ?"
    erased = [  # stored times are cut to the second
        datetime.fromisoformat(row["received_at"]) + timedelta(seconds=1)
        for row in await session.run(sql, await erasure.latest(session))
    ]
    return max([datetime.fromisoformat(began), *erased])


async def _likely_writers(session: Session, platform: str, now: datetime) -> list[str]:
    """Guests who spoke lately or are soon due, and so may be answering a reminder."""
    rows = await session.run(
        "SELECT guest FROM (SELECT guest, seen_at AS at FROM threads WHERE seen_at > ?"
        " UNION ALL SELECT guest, ? FROM bookings WHERE day >= ? AND starts BETWEEN ? AND ?)"
        " AS lately WHERE guest LIKE ? GROUP BY guest ORDER BY max(at) DESC LIMIT ?",
        now - 7 * CATCH_UP,
        now - CATCH_UP,
        now.date() - 2 * CATCH_UP,
        now,
        now + CATCH_UP,
        f"{platform}:%",
        MAX_CAUGHT_UP,
    )
    return [Address.dm(row["guest"]).user for row in rows]
