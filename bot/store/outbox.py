"""Parcels on their way out, in one lane for each recipient."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from bot.chat import Address, Button, Parcel
from bot.store.database import Database, Session

BUTTONS = TypeAdapter(tuple[Button, ...])


@dataclass(frozen=True)
class Posted:
    seq: int
    parcel: Parcel
    about: str
    attempts: int


def lane_of(to: Address) -> str:
    return to.guest or f"{to.platform}:#{to.channel}"


async def post(session: Session, parcel: Parcel, now: datetime, about: str, topic: str) -> None:
    """`about` is the guest whom it names. A parcel with a `topic` can be recalled."""
    await session.run(
        "INSERT INTO outbox (platform, lane, about, topic, parcel, buttons, posted_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        parcel.to.platform,
        lane_of(parcel.to),
        about,
        topic,
        parcel.model_dump_json(exclude_defaults=True),
        BUTTONS.dump_json(parcel.reply.buttons, exclude_defaults=True).decode(),
        now,
    )


async def recall(session: Session, topic: str) -> bool:
    rows = await session.run(
        "DELETE FROM outbox WHERE state = 'waiting' AND topic = ? RETURNING seq", topic
    )
    return bool(rows)


async def lanes(session: Session, platform: str) -> list[str]:
    rows = await session.run(
        "SELECT DISTINCT lane FROM outbox WHERE state = 'waiting' AND platform = ?", platform
    )
    return [row["lane"] for row in rows]


async def first(session: Session, lane: str) -> Posted | None:
    for row in await session.run(
        "SELECT seq, parcel, about, attempts FROM outbox WHERE state = 'waiting' AND lane = ?"
        " ORDER BY seq LIMIT 1",
        lane,
    ):
        parcel = Parcel.model_validate_json(row["parcel"])
        return Posted(row["seq"], parcel, row["about"], row["attempts"])
    return None


async def mark_sent(database: Database, posted: Posted) -> None:
    keep = "UPDATE outbox SET state = 'sent', parcel = '' WHERE seq = ?"
    drop = "DELETE FROM outbox WHERE seq = ?"
    await database.write(keep if posted.parcel.reply.buttons else drop, posted.seq)


async def mark_tried(database: Database, posted: Posted) -> None:
    await database.write("UPDATE outbox SET attempts = attempts + 1 WHERE seq = ?", posted.seq)


async def mark_failed(session: Session, posted: Posted) -> None:
    await session.run("UPDATE outbox SET state = 'failed', parcel = '' WHERE seq = ?", posted.seq)


async def button(session: Session, recipients: Sequence[Address], label: str) -> Button | None:
    """The button with this label on the latest message sent to any of these that has one."""
    needle = BUTTONS.dump_json((Button(label=label, command=""),)).decode()
    needle = needle[len("[{") : needle.rindex('"command"')]
    for row in await session.run(
        f"SELECT buttons FROM outbox WHERE state = 'sent' AND replace(buttons, ?, '') <> buttons"
        f" AND lane IN ({', '.join('?' * len(recipients))}) ORDER BY seq DESC LIMIT 1",
        needle,
        *map(lane_of, recipients),
    ):
        return next(b for b in BUTTONS.validate_json(row["buttons"]) if b.label == label)
    return None
