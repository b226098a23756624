"""What guests have said to staff."""

from datetime import datetime

from bot.domain.table_request import StaffCall
from bot.store.database import Session
from bot.store.records import Records

CALLS = Records("calls", StaffCall, key="id")


async def put(session: Session, call: StaffCall) -> None:
    await CALLS.put(session, call)


async def get(session: Session, id: str) -> StaffCall | None:
    return await CALLS.one(session, "id = ?", id)


async def unanswered(session: Session, guest: str, since: datetime) -> StaffCall | None:
    return await CALLS.one(session, "guest = ? AND at > ? AND answered = 0", guest, since)


async def to_send(session: Session, now: datetime) -> list[StaffCall]:
    return await CALLS.where(session, "send_at <= ? ORDER BY send_at", now)
