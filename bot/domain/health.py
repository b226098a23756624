"""How the bot is doing, for staff and for a monitor."""

from dataclasses import dataclass
from typing import Literal

Link = Literal["connected", "standing by", "connecting", "refused"]


@dataclass(frozen=True)
class Backlog:
    unanswered: int
    unsent: int
    undeliverable: int


@dataclass(frozen=True)
class Health:
    platforms: dict[str, Link]
    model: str
    backlog: Backlog
    storing: bool  # the last message could be stored, and the queues are moving
    seconds: list[float]  # how long the latest turns took, the quickest first
    set_aside: int

    @property
    def healthy(self) -> bool:
        return self.storing and set(self.platforms.values()) <= {"connected", "standing by"}
