"""The time. A script can stop it and set it, to rehearse an evening."""

from datetime import UTC, datetime


class Clock:
    def __init__(self, fixed: datetime | None = None) -> None:
        self.fixed = fixed

    def now(self) -> datetime:
        return (self.fixed or datetime.now(UTC)).astimezone(UTC)
