"""Who a sender is, from look-ups that are rate limited and must not hold up an acknowledgement."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.platforms import TryLater

log = logging.getLogger(__name__)

MAX_PEOPLE = 20_000
MAX_GUEST_LOOKUPS = 10  # at once; a crowd must not use up the rate limit that staff depend on
STAFF_SECONDS = 30  # how long rights outlast their removal
GUEST_SECONDS = 3600
PATIENCE = 1.5
KNOWN_GUEST_PATIENCE = 0.4  # their old name will do


@dataclass(frozen=True)
class Person:
    name: str = ""
    staff: bool = False
    seen: float = field(default_factory=lambda: time.monotonic())


class Directory:
    def __init__(self, fetch: Callable[[str], Awaitable[Person]]) -> None:
        self.fetch = fetch
        self.people: dict[str, Person] = {}
        self.lookups: dict[str, asyncio.Task[Person | None]] = {}
        self.paused_until = 0.0

    def note(self, user: str, person: Person) -> None:
        self.people.pop(user, None)
        self.people[user] = person
        if len(self.people) > MAX_PEOPLE:
            del self.people[next(iter(self.people))]

    async def find(self, user: str, line: str) -> Person:
        """Without an answer in time, the sender keeps any name that we knew and is not staff."""
        known, now = self.people.get(user), time.monotonic()
        rights_matter = line.lower().startswith("/host") or bool(known and known.staff)
        if known and now - known.seen < (STAFF_SECONDS if rights_matter else GUEST_SECONDS):
            return known
        spare = len(self.lookups) < MAX_GUEST_LOOKUPS and now >= self.paused_until
        if user not in self.lookups and (rights_matter or spare):
            self.lookups[user] = asyncio.create_task(self._look_up(user))
        if lookup := self.lookups.get(user):
            patience = KNOWN_GUEST_PATIENCE if known and not rights_matter else PATIENCE
            await asyncio.wait([lookup], timeout=patience)
            if lookup.done() and (person := lookup.result()):
                return person
        return Person(known.name if known else "")

    def close(self) -> None:
        for lookup in self.lookups.values():
            lookup.cancel()

    async def _look_up(self, user: str) -> Person | None:
        try:
            person = await self.fetch(user)
        except TryLater as pause:
            self.paused_until = time.monotonic() + pause.seconds
        except Exception as error:
            log.warning("A user could not be looked up: %s", type(error).__name__)
        else:
            self.note(user, person)
            return person
        finally:
            del self.lookups[user]
        return None
