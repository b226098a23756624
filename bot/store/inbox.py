"""Messages that were received, in lanes. A lane is handled in order, one message at a time."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from bot.chat import Message
from bot.store.database import Database, Session


@dataclass(frozen=True)
class Letter:
    seq: int
    message: Message
    attempts: int


async def store(database: Database, lane: str, message: Message, now: datetime) -> bool:
    """False for a repeat."""
    # Hashed, because it outlives an erased guest and a platform's id may name them.
    key = hashlib.sha256(f"{message.origin.guest} {message.id}".encode()).hexdigest()[:32]
    rows = await database.write(
        "INSERT INTO inbox (key, platform, lane, message, received_at) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (key) DO NOTHING RETURNING seq",
        key,
        message.origin.platform,
        lane,
        message.model_dump_json(exclude_defaults=True),
        now,
    )
    return bool(rows)


async def lanes(session: Session, platform: str) -> list[str]:
    rows = await session.run(
        "SELECT DISTINCT lane FROM inbox WHERE lane IS NOT NULL AND platform = ?", platform
    )
    return [row["lane"] for row in rows]


async def first(session: Session, lane: str) -> Letter | None:
    for row in await session.run(
        "SELECT seq, message, attempts FROM inbox WHERE lane = ? ORDER BY seq LIMIT 1", lane
    ):
        return Letter(row["seq"], Message.model_validate_json(row["message"]), row["attempts"])
    return None


async def newest(session: Session, lane: str) -> int:
    """The last message still waiting in a lane, or 0."""
    [row] = await session.run("SELECT max(seq) AS seq FROM inbox WHERE lane = ?", lane)
    return row["seq"] or 0


async def mark_handled(session: Session, letter: Letter) -> bool:
    """False if it was handled already."""
    rows = await session.run(
        "UPDATE inbox SET lane = NULL, message = NULL WHERE seq = ? AND lane IS NOT NULL"
        " RETURNING seq",
        letter.seq,
    )
    return bool(rows)


async def mark_tried(database: Database, letter: Letter) -> None:
    await database.write("UPDATE inbox SET attempts = attempts + 1 WHERE seq = ?", letter.seq)
