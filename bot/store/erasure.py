"""Taking a guest out of every table."""

from bot.store.database import Session


async def erase(session: Session, guest: str) -> None:
    for sql in (
        "UPDATE events SET detail = '' WHERE code IN (SELECT code FROM bookings WHERE guest = ?)",
        "UPDATE events SET actor = '', actor_name = '' WHERE actor = ?",
        "UPDATE bookings SET guest = '', name = '', phone = '', notes = '' WHERE guest = ?",
        "DELETE FROM large_parties WHERE guest = ?",
        "DELETE FROM calls WHERE guest = ?",
        "DELETE FROM talks WHERE guest = ?",
        "DELETE FROM outbox WHERE about = ?",
        "UPDATE threads SET guest = '', seen_at = '' WHERE guest = ?",
    ):
        await session.run(sql, guest)
