"""Small facts that outlive a restart."""

from bot.store.database import Session


async def get(session: Session, name: str) -> str:
    rows = await session.run("SELECT value FROM settings WHERE name = ?", name)
    return str(rows[0]["value"]) if rows else ""


async def put(session: Session, name: str, value: str) -> None:
    await session.run(
        "INSERT INTO settings VALUES (?, ?)"
        " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        name,
        value,
    )
