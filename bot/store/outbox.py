"""Parcels on their way out, in one lane for each recipient."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from bot.chat import Address, Button, Parcel
from bot.store.database import Database, Session, marks

BUTTONS = TypeAdapter(tuple[Button, ...])
ERASURE = "erasure"  # the topic of a parcel that is the last trace of an erased guest
# A parcel that never went is counted, and names nobody.
FAIL = "UPDATE outbox SET state = 'failed', lane = '', about = '', topic = '', parcel = '', buttons = ''"  # noqa: E501


@dataclass(frozen=True)
class Posted:
    seq: int
    parcel: Parcel
    about: str
    attempts: int


def lane_of(to: Address) -> str:
    return to.guest or f"{to.platform}:#{to.channel}"


async def post(
    session: Session, parcel: Parcel, now: datetime, about: str, topic: str, codes: Sequence[str]
) -> None:
    """It names the guest `about`, and the bookings `codes`. With a `topic` it can be recalled."""
    await session.run(
        "INSERT INTO outbox (platform, lane, about, topic, codes, parcel, buttons, posted_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        parcel.to.platform,
        lane_of(parcel.to),
        about,
        topic,
        tuple(codes),
        parcel.model_dump_json(exclude_defaults=True),
        BUTTONS.dump_json(parcel.reply.buttons, exclude_defaults=True).decode(),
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


async def first(session: Session, lane: str, station: str) -> Posted | None:
    for row in await session.run(
        "SELECT seq, parcel, about, attempts FROM outbox"
        " WHERE state = 'waiting' AND lane = ? AND station = ? ORDER BY seq LIMIT 1",
        lane,
        station,
    ):
        parcel = Parcel.model_validate_json(row["parcel"])
        return Posted(row["seq"], parcel, row["about"], row["attempts"])
    return None


async def mark_sent(database: Database, posted: Posted, *, keep_buttons: bool) -> str:
    """Returns its topic, which an erasure may have changed while it was being sent."""
    keep = (
        "UPDATE outbox SET state = 'sent', parcel = '' WHERE seq = ? AND topic <> ? RETURNING topic"
    )
    rows = await database.jot(keep, posted.seq, ERASURE) if keep_buttons else []
    rows = rows or await database.jot(
        "DELETE FROM outbox WHERE seq = ? RETURNING topic", posted.seq
    )
    return str(rows[0]["topic"]) if rows else ""


async def mark_tried(database: Database, posted: Posted) -> None:
    await database.jot("UPDATE outbox SET attempts = attempts + 1 WHERE seq = ?", posted.seq)


async def mark_failed(session: Session, posted: Posted) -> str | None:
    """Returns its topic, or None if it was recalled or erased while it was being tried."""
    rows = await session.run("SELECT topic FROM outbox WHERE seq = ?", posted.seq)
    await session.run(f"{FAIL} WHERE seq = ?", posted.seq)
    return rows[0]["topic"] if rows else None


async def button(session: Session, recipients: Sequence[Address], label: str) -> Button | None:
    """The button with this label on the latest message sent to any of these that has one."""
    needle = BUTTONS.dump_json((Button(label=label, command=""),)).decode()
    needle = needle[len("[{") : needle.rindex('"command"')]
    for row in await session.run(
        f"SELECT buttons FROM outbox WHERE state = 'sent' AND replace(buttons, ?, '') <> buttons"
        f" AND lane IN ({marks(recipients)}) ORDER BY seq DESC LIMIT 1",
        needle,
        *map(lane_of, recipients),
    ):
        return next(b for b in BUTTONS.validate_json(row["buttons"]) if b.label == label)
    return None
