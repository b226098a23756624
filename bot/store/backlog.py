"""The inbox and the outbox together: what is waiting in them, and for whom."""

from dataclasses import dataclass
from typing import Literal

from bot.domain.health import Backlog
from bot.store.database import Session

WAITING = {"inbox": "lane IS NOT NULL", "outbox": "state = 'waiting'"}


@dataclass(frozen=True)
class WaitingQueue:
    box: Literal["inbox", "outbox"]
    platform: str
    terminal_session: str
    name: str


async def queues(session: Session) -> list[WaitingQueue]:
    selects = (
        f"SELECT '{box}' AS box, platform, station AS terminal_session, lane AS name"
        f" FROM {box} WHERE {waiting}"
        for box, waiting in WAITING.items()
    )
    return [WaitingQueue(**row) for row in await session.run(" UNION ".join(selects))]


async def reassign(session: Session, box: str, platform: str, old: str, new: str) -> None:
    """Move what is waiting from one terminal session to another."""
    await session.run(
        f"UPDATE {box} SET station = ? WHERE {WAITING[box]} AND platform = ? AND station = ?",
        new,
        platform,
        old,
    )


async def count(session: Session) -> Backlog:
    [row] = await session.run(
        f"SELECT (SELECT count(*) FROM inbox WHERE {WAITING['inbox']}) AS unanswered,"
        f" (SELECT count(*) FROM outbox WHERE {WAITING['outbox']}) AS unsent,"
        " (SELECT count(*) FROM outbox WHERE state = 'failed') AS undeliverable"
    )
    return Backlog(**row)
