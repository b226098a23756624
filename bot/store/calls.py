"""What guests have said to staff."""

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
