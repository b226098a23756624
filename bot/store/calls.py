"""What guests have said to staff, and how much of the staff feed each has taken up."""

from datetime import datetime

from bot.domain.wish import Call
from bot.store.database import Session
from bot.store.records import Records

CALLS = Records("calls", Call, key="id")


async def put(session: Session, call: Call) -> None:
    await CALLS.put(session, call)


async def get(session: Session, id: str) -> Call | None:
    return await CALLS.one(session, "id = ?", id)


async def unanswered(session: Session, guest: str, since: datetime) -> Call | None:
    return await CALLS.one(session, "guest = ? AND at > ? AND answered = 0", guest, since)


async def to_send(session: Session, now: datetime) -> list[Call]:
    return await CALLS.where(session, "send_at <= ? ORDER BY send_at", now)


async def count_notice(session: Session, guest: str, now: datetime, stale: datetime) -> int:
    """Count one more notice that a guest has caused. A count begun before `stale` starts again."""
    [row] = await session.run(
        "INSERT INTO feed_counts VALUES (?, ?, 1) ON CONFLICT (guest) DO UPDATE SET"
        " notices = CASE WHEN feed_counts.since < ? THEN 1 ELSE feed_counts.notices + 1 END,"
        " since = CASE WHEN feed_counts.since < ? THEN excluded.since ELSE feed_counts.since END"
        " RETURNING notices",
        guest,
        now,
        stale,
        stale,
    )
    return int(row["notices"])
