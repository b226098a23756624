"""Each guest's conversation state, and which memory threads are theirs."""

from datetime import datetime

from pydantic import TypeAdapter

from bot.domain.talk import Talk
from bot.store.database import Session

TALK = TypeAdapter(Talk)


async def get(session: Session, guest: str) -> Talk:
    rows = await session.run("SELECT talk FROM talks WHERE guest = ?", guest)
    return TALK.validate_json(rows[0]["talk"]) if rows else Talk()


async def put(session: Session, guest: str, talk: Talk, now: datetime) -> None:
    await session.run(
        "INSERT INTO talks VALUES (?, ?, ?)"
        " ON CONFLICT (guest) DO UPDATE SET talk = excluded.talk, seen_at = excluded.seen_at",
        guest,
        TALK.dump_json(talk, exclude_defaults=True).decode(),
        now,
    )


async def touch_thread(session: Session, thread: str, guest: str, now: datetime) -> None:
    await session.run(
        "INSERT INTO threads VALUES (?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET guest = excluded.guest, seen_at = excluded.seen_at",
        thread,
        guest,
        now,
    )
