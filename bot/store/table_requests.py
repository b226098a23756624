"""Guests who are waiting for a table or for staff, and demand that was turned away."""

from datetime import date, datetime

from bot.domain.table_request import StaffRequest, TableRequest, WaitlistEntry
from bot.store.database import Session
from bot.store.records import Records

WAITLIST = Records("waitlist", WaitlistEntry, key="id")
REQUESTS = Records("staff_requests", StaffRequest, key="id")


async def enlist(session: Session, entry: WaitlistEntry) -> None:
    await WAITLIST.put(session, entry)


async def waiting_on(session: Session, day: date) -> list[WaitlistEntry]:
    return await WAITLIST.where(session, "day = ? ORDER BY seq", day)


async def waitlist(session: Session) -> list[WaitlistEntry]:
    return await WAITLIST.where(session, "TRUE ORDER BY day, seq")


async def entries_of(session: Session, guest: str) -> list[WaitlistEntry]:
    return await WAITLIST.where(session, "guest = ? ORDER BY starts", guest)


async def delist(session: Session, id: str) -> None:
    await WAITLIST.take(session, "id = ?", id)


async def ask_staff(session: Session, request: StaffRequest) -> None:
    await REQUESTS.put(session, request)


async def requests_of(session: Session, guest: str) -> list[StaffRequest]:
    return await REQUESTS.where(session, "guest = ? ORDER BY starts", guest)


async def requests(session: Session) -> list[StaffRequest]:
    return await REQUESTS.where(session, "TRUE ORDER BY starts")


async def request(session: Session, id: str) -> StaffRequest | None:
    return await REQUESTS.one(session, "id = ?", id)


async def settle_request(session: Session, id: str) -> None:
    await REQUESTS.take(session, "id = ?", id)


async def requests_due(session: Session, now: datetime) -> list[StaffRequest]:
    clause = "remind_at <= ? OR warn_at <= ? OR starts <= ? ORDER BY starts"
    return await REQUESTS.where(session, clause, now, now, now)


async def of(session: Session, guest: str) -> list[TableRequest]:
    """Everything that a guest is waiting for."""
    return [*await entries_of(session, guest), *await requests_of(session, guest)]


async def turn_away(session: Session, request: TableRequest) -> None:
    """One guest's repeated tries count once."""
    await session.run(
        "INSERT INTO turnaways VALUES (?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET day = excluded.day, party = excluded.party",
        request.id,
        request.day,
        request.party,
    )


async def win_back(session: Session, request: TableRequest) -> None:
    await session.run("DELETE FROM turnaways WHERE id = ?", request.id)
