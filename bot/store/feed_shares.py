"""How much of the staff feed each guest has lately taken up."""

import hashlib
from datetime import datetime

from bot.store.database import Session


async def use(session: Session, guest: str, amount: int, now: datetime, stale: datetime) -> int:
    """Returns how much they had used before. A count begun before `stale` starts again."""
    [row] = await session.run(
        "INSERT INTO feed_shares (key, since, used) VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE"
        " SET used = excluded.used"
        " + CASE WHEN feed_shares.since < ? THEN 0 ELSE feed_shares.used END,"
        " since = CASE WHEN feed_shares.since < ? THEN excluded.since ELSE feed_shares.since END"
        " RETURNING used",
        _key(guest),
        now,
        amount,
        stale,
        stale,
    )
    return int(row["used"]) - amount


async def mute(session: Session, guest: str, until: datetime) -> bool:
    """False if they are muted already."""
    sql = "UPDATE feed_shares SET guest = ?, catch_up_at = ? WHERE key = ? AND catch_up_at IS NULL"
    return bool(await session.run(f"{sql} RETURNING key", guest, until, _key(guest)))


async def to_catch_up(session: Session, now: datetime) -> list[str]:
    sql = "SELECT guest FROM feed_shares WHERE catch_up_at <= ? AND guest <> ''"
    return [row["guest"] for row in await session.run(sql, now)]


async def unmute(session: Session, guest: str) -> None:
    await session.run("DELETE FROM feed_shares WHERE guest = ?", guest)


def _key(guest: str) -> str:
    """Erasing oneself must not be a way to a fresh share."""
    return hashlib.sha256(guest.encode()).hexdigest()[:32]
