"""Replies and notices on their way out, in one queue for each recipient. `parcel` is the item."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from bot.messages import Address, Button, OutboxItem
from bot.store.database import Database, Session, SqlRow, marks

BUTTONS = TypeAdapter(tuple[Button, ...])
ERASURE = "erasure"  # the topic of an item that is the last trace of an erased guest
# An item that never went is counted, and names nobody.
FAIL = "UPDATE outbox SET state = 'failed', lane = '', about = '', topic = '', parcel = '', buttons = ''"  # noqa: E501


@dataclass(frozen=True)
class PendingItem:
    seq: int
    item: OutboxItem
    about: str
    attempts: int


def reminder_topic(code: str) -> str:
    return f"reminder:{code}"


def offer_topic(entry: str) -> str:
    return f"offer:{entry}"


def queue_of(to: Address) -> str:
    return to.guest or f"{to.platform}:#{to.channel}"


async def enqueue(
    session: Session, item: OutboxItem, now: datetime, about: str, topic: str, codes: Sequence[str]
) -> None:
    """It names the guest `about`, and the bookings `codes`. With a `topic` it can be recalled."""
    await session.run(
        "INSERT INTO outbox (platform, lane, about, topic, codes, parcel, buttons, posted_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        item.to.platform,
        queue_of(item.to),
        about,
        topic,
        tuple(codes),
        item.model_dump_json(exclude_defaults=True),
        BUTTONS.dump_json(item.reply.buttons, exclude_defaults=True).decode(),
        now,
    )


async def recall(session: Session, topic: str) -> bool:
    rows = await session.run(
        "DELETE FROM outbox WHERE state = 'waiting' AND topic = ? RETURNING seq", topic
    )
    return bool(rows)


async def is_waiting(session: Session, topic: str) -> bool:
    sql = "SELECT 1 FROM outbox WHERE state = 'waiting' AND topic = ? LIMIT 1"
    return bool(await session.run(sql, topic))


async def first(session: Session, queue: str, terminal_session: str) -> PendingItem | None:
    for row in await session.run(
        "SELECT seq, parcel, about, attempts FROM outbox"
        " WHERE state = 'waiting' AND lane = ? AND station = ? ORDER BY seq LIMIT 1",
        queue,
        terminal_session,
    ):
        item = OutboxItem.model_validate_json(row["parcel"])
        return PendingItem(row["seq"], item, row["about"], row["attempts"])
    return None


async def mark_sent(database: Database, pending: PendingItem, *, keep_buttons: bool) -> str:
    """Returns its topic, which an erasure may have changed while it was being sent."""
    keep = (
        "UPDATE outbox SET state = 'sent', parcel = '' WHERE seq = ? AND topic <> ? RETURNING topic"
    )
    rows = await database.write_unsynced(keep, pending.seq, ERASURE) if keep_buttons else []
    rows = rows or await database.write_unsynced(
        "DELETE FROM outbox WHERE seq = ? RETURNING topic", pending.seq
    )
    return str(rows[0]["topic"]) if rows else ""


async def mark_tried(database: Database, pending: PendingItem) -> None:
    await database.write_unsynced(
        "UPDATE outbox SET attempts = attempts + 1 WHERE seq = ?", pending.seq
    )


async def mark_failed(session: Session, pending: PendingItem) -> str | None:
    """Returns its topic, or None if it was recalled or erased while it was being tried."""
    rows = await session.run("SELECT topic FROM outbox WHERE seq = ?", pending.seq)
    await session.run(f"{FAIL} WHERE seq = ?", pending.seq)
    return rows[0]["topic"] if rows else None


async def latest_buttons(session: Session, recipient: Address) -> tuple[Button, ...]:
    for row in await _sent(session, [recipient], sys.maxsize):
        return BUTTONS.validate_json(row["buttons"])
    return ()


async def button(session: Session, recipients: Sequence[Address], label: str) -> Button | None:
    """The button with this label on the latest message sent to any of these that has one."""
    before = sys.maxsize
    while rows := await _sent(session, recipients, before):
        buttons = (button for row in rows for button in BUTTONS.validate_json(row["buttons"]))
        if found := next((button for button in buttons if button.label == label), None):
            return found
        before = rows[-1]["seq"]
    return None


async def _sent(session: Session, recipients: Sequence[Address], before: int) -> list[SqlRow]:
    """A page of the messages whose buttons were kept, the latest first."""
    return await session.run(
        f"SELECT seq, buttons FROM outbox WHERE state = 'sent' AND lane IN ({marks(recipients)})"
        " AND seq < ? ORDER BY seq DESC LIMIT 20",
        *map(queue_of, recipients),
        before,
    )
