"""Failures of things that are tried again and again. Each is logged once, until it mends."""

import logging

from bot import errors
from bot.store.database import Database

log = logging.getLogger(__name__)


class FailureLog:
    def __init__(self, database: Database, heading: str) -> None:
        self.database, self.heading = database, heading
        self.failing: set[object] = set()

    def failed(self, what: object, error: Exception) -> None:
        if what not in self.failing:
            describe = errors.kind if self.database.is_outage(error) else errors.trace
            log.error("%s: %s", self.heading, describe(error))
        self.failing.add(what)

    def worked(self, what: object) -> None:
        self.failing.discard(what)
