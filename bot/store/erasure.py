"""Taking a guest out of every table."""

import re
from collections.abc import Collection

from bot.domain.booking import Booking
from bot.store import inbox, outbox, settings, visits
from bot.store.bookings import BOOKINGS
from bot.store.database import Session

LATEST = "erasure.latest"  # the last message that had come in when a guest was last erased
UNFINISHED = "erasure.unfinished"


async def bookings_of(session: Session, guest: str) -> list[Booking]:
    return await BOOKINGS.where(session, "guest = ? ORDER BY starts", guest) if guest else []


async def sharing_phone(session: Session, phone: str) -> list[Booking]:
    key = visits.phone_key(phone)
    return await BOOKINGS.where(session, f"{visits.PHONE_KEY} = ?", key) if key else []


async def namesakes(session: Session, name: str) -> list[str]:
    sql = "SELECT code FROM bookings WHERE lower(name) = lower(?) ORDER BY starts DESC LIMIT 50"
    return [row["code"] for row in await session.run(sql, name)]


async def clear_queues(session: Session, guest: str, codes: Collection[str]) -> None:
    """Drop what is addressed to the guest or is about them. Staff still get their answers."""
    if guest:
        await session.run("DELETE FROM outbox WHERE about = ? OR lane = ?", guest, guest)
    for code in codes:
        await session.run(
            "DELETE FROM outbox WHERE about <> lane AND (parcel LIKE ? OR buttons LIKE ?)",
            *[f"%{code}%"] * 2,
        )
        await session.run(
            "UPDATE outbox SET topic = ? WHERE state = 'waiting' AND topic = '' AND parcel LIKE ?",
            outbox.ERASURE,
            f"%{code}%",
        )
        await session.run("DELETE FROM outbox WHERE state = 'sent' AND buttons LIKE ?", f"%{code}%")


async def drop_messages(session: Session, guest: str) -> bool:
    """Whether any were still waiting."""
    rows = await session.run(
        "UPDATE inbox SET lane = NULL, message = NULL WHERE lane IN (?, ?) RETURNING seq",
        *inbox.lanes_of(guest),
    )
    return bool(rows)


async def erase(session: Session, guest: str, codes: Collection[str]) -> None:
    for sql in (
        "UPDATE bookings SET guest = '', name = '', phone = '', notes = '', remind_at = NULL"
        " WHERE code = ?",
        "UPDATE events SET detail = '' WHERE code = ?",
    ):
        await session.run_many(sql, ([code] for code in codes))
    if guest:
        await session.run("UPDATE events SET actor = '', actor_name = '' WHERE actor = ?", guest)
        for table in "large_parties", "calls", "talks", "threads":
            await session.run(f"DELETE FROM {table} WHERE guest = ?", guest)
    await session.run("DELETE FROM threads WHERE staff = 1")  # staff may have spoken of anyone
    moment = str(await inbox.last(session))
    await settings.put(session, LATEST, moment)
    await settings.put(session, UNFINISHED, moment)


async def strike_out(session: Session, words: str) -> None:
    """Take a name or a number out of the reasons that staff gave for other things."""
    whole = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE)
    for table, column in ("events", "detail"), ("closures", "reason"):
        for row in await session.run(
            f"SELECT DISTINCT {column} AS line FROM {table}"
            f" WHERE replace(lower({column}), lower(?), '') <> lower({column})",
            words,
        ):
            if (struck := whole.sub("…", row["line"])) != row["line"]:
                sql = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
                await session.run(sql, struck, row["line"])


async def latest(session: Session) -> int:
    return int(await settings.get(session, LATEST) or 0)


async def unfinished(session: Session) -> str:
    """A mark of the erasure whose traces may still be in the files, if there is one."""
    return await settings.get(session, UNFINISHED)


async def mark_finished(session: Session, mark: str) -> None:
    await session.run("DELETE FROM settings WHERE name = ? AND value = ?", UNFINISHED, mark)
