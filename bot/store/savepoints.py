"""Undoing part of a transaction."""

from bot.store.database import Session


async def mark(session: Session) -> None:
    await session.run("SAVEPOINT attempt")


async def keep(session: Session) -> None:
    await session.run("RELEASE SAVEPOINT attempt")


async def undo(session: Session) -> None:
    await session.run("ROLLBACK TO SAVEPOINT attempt")
    await keep(session)
