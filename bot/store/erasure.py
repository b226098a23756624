"""Taking a guest out of every table."""

import re
from collections.abc import Callable, Collection
from functools import partial

from bot.chat import Parcel
from bot.domain.booking import Booking
from bot.store import inbox, outbox, settings
from bot.store.bookings import BOOKINGS
from bot.store.database import Session

LATEST = "erasure.latest"  # the last message that had come in when a guest was last erased
WIPED = "erasure.wiped"


async def bookings_of(session: Session, guest: str) -> list[Booking]:
    return await BOOKINGS.where(session, "guest = ? ORDER BY starts", guest) if guest else []


async def display_names(session: Session, guest: str) -> list[str]:
    rows = await session.run(
        "SELECT actor_name AS name FROM events JOIN bookings USING (code)"
        " WHERE guest = ? AND actor = guest UNION SELECT name FROM calls WHERE guest = ?",
        guest or None,
        guest or None,
    )
    return [row["name"] for row in rows]


async def namesakes(session: Session, name: str) -> list[str]:
    sql = "SELECT code FROM bookings WHERE lower(name) = lower(?) ORDER BY starts DESC LIMIT 50"
    return [row["code"] for row in await session.run(sql, name)]


async def clear_queues(session: Session, guest: str, codes: Collection[str]) -> None:
    """Drop what is addressed to the guest or is about them. Staff still get their answers."""
    if guest:
        await session.run("DELETE FROM outbox WHERE about = ? OR lane = ?", guest, guest)
    for code in (code for code in codes if len(code) > 4):  # an imported "1" would match anything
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
    # Staff may have spoken of anyone.
    await session.run(
        "DELETE FROM talks WHERE guest IN (SELECT guest FROM threads WHERE staff = 1)"
    )
    await session.run("DELETE FROM threads WHERE staff = 1")
    await settings.put(session, LATEST, str(await inbox.last(session)))


async def strike_out(session: Session, words: str) -> None:
    """Take a name or a number out of staff's reasons for other things, and out of their feed."""
    strike = partial(re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE).sub, "…")

    def strike_in_parcel(stored: str) -> str:
        parcel = Parcel.model_validate_json(stored)
        reply = parcel.reply.model_copy(update={"text": strike(parcel.reply.text)})
        return parcel.model_copy(update={"reply": reply}).model_dump_json(exclude_defaults=True)

    await _rewrite(session, "events", "detail", words, strike)
    await _rewrite(session, "closures", "reason", words, strike)
    await _rewrite(session, "outbox", "parcel", words, strike_in_parcel, "about <> lane")


async def _rewrite(
    session: Session,
    table: str,
    column: str,
    words: str,
    change: Callable[[str], str],
    only: str = "TRUE",
) -> None:
    for row in await session.run(
        f"SELECT DISTINCT {column} AS old FROM {table}"
        f" WHERE {only} AND replace(lower({column}), lower(?), '') <> lower({column})",
        words,
    ):
        if (new := change(row["old"])) != row["old"]:
            sql = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
            await session.run(sql, new, row["old"])


async def latest(session: Session) -> int:
    return int(await settings.get(session, LATEST) or 0)


async def to_wipe(session: Session) -> str:
    """A mark for the state of things, if the files have not been wiped since it came about."""
    if not (erasure := await latest(session)):
        return ""
    mark = f"{erasure} {'sending' if await outbox.is_waiting(session, outbox.ERASURE) else 'sent'}"
    return mark if mark != await settings.get(session, WIPED) else ""
