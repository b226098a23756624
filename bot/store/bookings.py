"""Bookings and their history."""

import json
from collections.abc import Iterable
from datetime import date, datetime

from bot.domain.booking import Booking, Event
from bot.store.database import Session
from bot.store.records import Records

BOOKINGS = Records("bookings", Booking, key="code")
EVENTS = Records("events", Event)


async def get(session: Session, code: str) -> Booking | None:
    return await BOOKINGS.one(session, "code = ?", code)


async def add(session: Session, bookings: Iterable[Booking]) -> None:
    await BOOKINGS.add(session, bookings)


async def put(session: Session, booking: Booking) -> None:
    await BOOKINGS.put(session, booking)


async def between(session: Session, first: date, last: date) -> list[Booking]:
    """Bookings in every state, by service day."""
    return await BOOKINGS.where(session, "day BETWEEN ? AND ? ORDER BY starts, code", first, last)


async def at_table(session: Session, starts: datetime, ends: datetime) -> list[Booking]:
    """Bookings that hold a table at some point in a span, and every party that is seated."""
    booked = await BOOKINGS.where(
        session,
        "day BETWEEN ? AND ? AND starts < ? AND ends > ?"
        " AND (status = 'confirmed' OR status = 'seated' AND seated_at IS NULL)"
        " ORDER BY starts, code",
        date.fromordinal(starts.toordinal() - 2),
        date.fromordinal(ends.toordinal() + 1),
        ends,
        starts,
    )
    return [*await seated(session), *booked]


async def seated(session: Session) -> list[Booking]:
    clause = "status = 'seated' AND seated_at IS NOT NULL ORDER BY seated_at, code"
    return await BOOKINGS.where(session, clause)


async def tables_ever_used(session: Session) -> set[str]:
    rows = await session.run("SELECT DISTINCT tables FROM bookings")
    return {name for row in rows for name in json.loads(row["tables"])}


async def upcoming(session: Session, guest: str, now: datetime) -> list[Booking]:
    return await BOOKINGS.where(
        session, "guest = ? AND ends > ? AND status = 'confirmed' ORDER BY starts", guest, now
    )


async def latest(session: Session, guest: str) -> Booking | None:
    return await BOOKINGS.one(session, "guest = ? ORDER BY ends DESC LIMIT 1", guest)


async def last_made(session: Session, guest: str) -> Booking | None:
    """Past or upcoming, but not cancelled."""
    return await BOOKINGS.one(
        session,
        "guest = ? AND status <> 'cancelled' ORDER BY made_at DESC, starts DESC LIMIT 1",
        guest,
    )


async def to_remind(session: Session, now: datetime) -> list[Booking]:
    return await BOOKINGS.where(session, "remind_at <= ? ORDER BY remind_at", now)


async def record(session: Session, events: Iterable[Event]) -> None:
    await EVENTS.add(session, events)


async def history(session: Session, code: str) -> list[Event]:
    return await EVENTS.where(session, "code = ? ORDER BY seq", code)
