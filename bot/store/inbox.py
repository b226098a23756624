"""Messages that were received, in queues. A queue is handled in order, one message at a time.

In SQL, here and in the outbox, `lane` is the queue and `station` the terminal session.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.messages import Message
from bot.store.database import Database, Session


@dataclass(frozen=True)
class InboxItem:
    seq: int
    message: Message
    attempts: int


def key_of(message: Message) -> str:
    """Hashed, because it outlives an erased guest and a platform's id may name them."""
    return hashlib.sha256(f"{message.origin.guest} {message.id}".encode()).hexdigest()[:32]


def queues_of(guest: str) -> tuple[str, str]:
    """Staff commands have a queue of their own, so that a slow model never holds them up."""
    return guest, f"{guest} host"


def queue_of(message: Message) -> str:
    return queues_of(message.origin.guest)[message.staff and message.text.startswith("/host")]


async def store(
    database: Database, arrivals: Sequence[tuple[Message, str]], now: datetime
) -> set[str]:
    """Messages, each with its terminal session, in one write. Returns the new ones' keys."""
    values: list[object] = []
    for message, terminal_session in arrivals:
        body = message.model_dump_json(exclude_defaults=True)
        values += (
            key_of(message),
            message.origin.platform,
            terminal_session,
            queue_of(message),
            body,
            now,
        )
    rows = await database.write(
        "INSERT INTO inbox (key, platform, station, lane, message, received_at)"
        f" VALUES {', '.join(['(?, ?, ?, ?, ?, ?)'] * len(arrivals))}"
        " ON CONFLICT (key) DO NOTHING RETURNING key",
        *values,
    )
    return {row["key"] for row in rows}


async def knows(session: Session, message: Message) -> bool:
    return bool(await session.run("SELECT 1 FROM inbox WHERE key = ?", key_of(message)))


async def first(session: Session, queue: str, terminal_session: str) -> InboxItem | None:
    for row in await session.run(
        "SELECT seq, message, attempts FROM inbox WHERE lane = ? AND station = ?"
        " ORDER BY seq LIMIT 1",
        queue,
        terminal_session,
    ):
        return InboxItem(row["seq"], Message.model_validate_json(row["message"]), row["attempts"])
    return None


async def newest(session: Session, queue: str) -> int:
    """The last message still waiting in a queue, or 0."""
    [row] = await session.run("SELECT max(seq) AS seq FROM inbox WHERE lane = ?", queue)
    return row["seq"] or 0


async def last(session: Session) -> int:
    """The last message received from anyone, or 0."""
    [row] = await session.run("SELECT max(seq) AS seq FROM inbox")
    return row["seq"] or 0


async def mark_handled(session: Session, item: InboxItem) -> bool:
    """False if it was handled already."""
    rows = await session.run(
        "UPDATE inbox SET lane = NULL, message = NULL WHERE seq = ? AND lane IS NOT NULL"
        " RETURNING seq",
        item.seq,
    )
    return bool(rows)


async def set_attempts(database: Database, item: InboxItem, attempts: int) -> None:
    await database.write_unsynced(
        "UPDATE inbox SET attempts = ? WHERE seq = ? AND lane IS NOT NULL", attempts, item.seq
    )
