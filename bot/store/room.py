"""What else takes tables off sale: holds and closures."""

from datetime import date, datetime

from bot.domain.floor import Closure
from bot.domain.table_request import Hold
from bot.store.database import Session
from bot.store.records import Records

HOLDS = Records("holds", Hold, key="id")
CLOSURES = Records("closures", Closure, key='day, kind, shift, "table"')


async def holds(session: Session, starts: datetime, ends: datetime, now: datetime) -> list[Hold]:
    return await HOLDS.where(
        session, "ends > ? AND starts < ? AND held_until > ? ORDER BY id", starts, ends, now
    )


async def all_holds(session: Session) -> list[Hold]:
    return await HOLDS.where(session, "TRUE")


async def hold(session: Session, hold: Hold) -> None:
    await HOLDS.put(session, hold)


async def move_hold(session: Session, id: str, tables: tuple[str, ...]) -> None:
    await session.run("UPDATE holds SET tables = ? WHERE id = ?", tables, id)


async def release(session: Session, id: str) -> list[Hold]:
    return await HOLDS.take(session, "id = ?", id)


async def release_lapsed(session: Session, now: datetime) -> list[Hold]:
    return await HOLDS.take(session, "held_until <= ?", now)


async def release_summary(session: Session, code: str) -> list[Hold]:
    """The hold behind a summary that would change a booking."""
    return await HOLDS.take(session, "replaces = ? AND id = guest", code)


async def want_holds(session: Session, day: date) -> None:
    await session.run("UPDATE holds SET wanted = 1 WHERE day = ? AND wanted = 0", day)


async def closures(session: Session, first: date, last: date) -> list[Closure]:
    return await CLOSURES.where(session, "day BETWEEN ? AND ? ORDER BY day", first, last)


async def close(session: Session, closure: Closure) -> None:
    await CLOSURES.put(session, closure)


async def reopen(session: Session, closure: Closure) -> None:
    await CLOSURES.take(
        session,
        'day = ? AND kind = ? AND shift = ? AND "table" = ?',
        closure.day,
        closure.kind,
        closure.shift,
        closure.table,
    )
