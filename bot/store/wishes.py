"""Guests who are waiting for a table or for staff, and demand that was turned away."""

from datetime import date, datetime

from bot.domain.wish import Call, Entry, Wish
from bot.store.database import Session
from bot.store.records import Records

WAITLIST = Records("waitlist", Entry, key="id")
LARGE_PARTIES = Records("large_parties", Wish, key="id")
CALLS = Records("calls", Call, key="id")


async def enlist(session: Session, entry: Entry) -> None:
    await WAITLIST.put(session, entry)


async def waiting_on(session: Session, day: date) -> list[Entry]:
    return await WAITLIST.where(session, "day = ? ORDER BY seq", day)


async def waitlist(session: Session) -> list[Entry]:
    return await WAITLIST.where(session, "TRUE ORDER BY day, seq")


async def entries_of(session: Session, guest: str) -> list[Entry]:
    return await WAITLIST.where(session, "guest = ? ORDER BY starts", guest)


async def delist(session: Session, id: str) -> None:
    await WAITLIST.take(session, "id = ?", id)


async def waiting_to_change(session: Session, code: str) -> list[Entry]:
    return await WAITLIST.where(session, "code = ?", code)


async def ask_staff(session: Session, wish: Wish) -> None:
    await LARGE_PARTIES.put(session, wish)


async def large_parties_of(session: Session, guest: str) -> list[Wish]:
    return await LARGE_PARTIES.where(session, "guest = ? ORDER BY starts", guest)


async def of(session: Session, guest: str) -> list[Wish]:
    """Everything that a guest is waiting for."""
    return [*await entries_of(session, guest), *await large_parties_of(session, guest)]


async def large_parties(session: Session) -> list[Wish]:
    return await LARGE_PARTIES.where(session, "TRUE ORDER BY starts")


async def large_party(session: Session, id: str) -> Wish | None:
    return await LARGE_PARTIES.one(session, "id = ?", id)


async def settle_large_party(session: Session, id: str) -> None:
    await LARGE_PARTIES.take(session, "id = ?", id)


async def drop_past_large_parties(session: Session, now: datetime) -> None:
    await LARGE_PARTIES.take(session, "starts < ?", now)


async def log_call(session: Session, call: Call) -> None:
    await CALLS.put(session, call)


async def call(session: Session, id: str) -> Call | None:
    return await CALLS.one(session, "id = ?", id)


async def turn_away(session: Session, wish: Wish) -> None:
    """One guest's repeated tries count once."""
    await session.run(
        "INSERT INTO turnaways VALUES (?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET day = excluded.day, party = excluded.party",
        wish.id,
        wish.day,
        wish.party,
    )


async def win_back(session: Session, wish: Wish) -> None:
    await session.run("DELETE FROM turnaways WHERE id = ?", wish.id)
