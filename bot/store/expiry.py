"""Rows whose time is up. Each kind can be looked for without taking the write lock."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.store import outbox
from bot.store.database import Session, marks


@dataclass(frozen=True)
class Cutoffs:
    conversations: datetime
    shares: datetime
    outbox_items: datetime
    staff_items: datetime
    staff_queues: Sequence[str]


async def any_lapsed(session: Session, now: datetime) -> bool:
    """Whether a hold, an offer or a place on the waitlist has run out."""
    rows = await session.run(
        "SELECT held_until AS at, 0 AS leeway FROM holds WHERE held_until <= ?"
        " UNION ALL SELECT offer_until, 0 FROM waitlist WHERE offer_until <= ?"
        " UNION ALL SELECT starts, later FROM waitlist WHERE offer_until IS NULL AND starts <= ?",
        *[now] * 3,
    )
    return any(
        datetime.fromisoformat(row["at"]) + timedelta(minutes=row["leeway"]) <= now for row in rows
    )


async def any_expired(session: Session, cutoffs: Cutoffs) -> bool:
    rules = _rules(cutoffs)
    tests = (f"EXISTS (SELECT 1 FROM {table} WHERE {where})" for _, table, where, _ in rules)
    values = (value for *_, values in rules for value in values)
    return bool(await session.run(f"SELECT 1 WHERE {' OR '.join(tests)}", *values))


async def expire(session: Session, cutoffs: Cutoffs) -> None:
    for action, _, where, values in _rules(cutoffs):
        await session.run(f"{action} WHERE {where}", *values)


def _rules(cutoffs: Cutoffs) -> list[tuple[str, str, str, Sequence[object]]]:
    old = {
        "talks": "seen_at < ?",
        "threads": "seen_at < ?",
        "calls": "at < ?",
        "inbox": "lane IS NULL AND received_at < ?",
        "outbox": "state IN ('sent', 'failed') AND posted_at < ?",
    }
    staff = ["", *cutoffs.staff_queues]
    stale = f"state = 'waiting' AND (posted_at < ? OR posted_at < ? AND lane IN ({marks(staff)}))"
    disown = "UPDATE saved_files SET owner = ''"
    return [
        ("DELETE FROM feed_shares", "feed_shares", "guest = '' AND since < ?", [cutoffs.shares]),
        (disown, "saved_files", "saved_at < ?", [cutoffs.conversations]),
        (outbox.FAIL, "outbox", stale, [cutoffs.outbox_items, cutoffs.staff_items, *staff]),
        *((f"DELETE FROM {t}", t, where, [cutoffs.conversations]) for t, where in old.items()),
    ]
