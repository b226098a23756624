"""Which model is in use. Staff's choice is kept in the database, so every process follows it."""

import logging
from collections.abc import Callable

from bot.errors import SetupError
from bot.services import model_choice
from bot.services.model_choice import ModelChoice
from bot.services.venue_runtime import VenueRuntime
from graphs.model.client import Model, ModelClient
from graphs.prompts import Briefing

log = logging.getLogger(__name__)


class ModelSelector:
    def __init__(self, find: Callable[[str], Model | None], briefing: Briefing) -> None:
        self.find, self.briefing = find, briefing
        self.client: ModelClient | None = None
        self.seen: ModelChoice | None = None

    async def start(self, runtime: VenueRuntime, flag: str | None) -> None:
        """A `--model` flag outranks any choice made before the start."""
        self.seen = await _standing(runtime)
        if flag or not (self.seen and self._obey(runtime, self.seen)):
            self._use(runtime, flag or runtime.house.agent.model)

    async def follow(self, runtime: VenueRuntime) -> ModelClient | None:
        choice = await _standing(runtime)
        if choice and choice != self.seen:
            self.seen = choice
            self._obey(runtime, choice)
        return self.client

    def check(self, label: str) -> None:
        self.find(label)

    def status(self) -> str:
        return self.client.status() if self.client else "none"

    def _obey(self, runtime: VenueRuntime, choice: ModelChoice) -> bool:
        try:
            self._use(runtime, choice.label)
        except SetupError as problem:  # it was chosen in a process that had the key or library
            log.warning("%s", problem)
            return False
        return True

    def _use(self, runtime: VenueRuntime, label: str) -> None:
        model = self.find(label)
        self.client = ModelClient(model, runtime.house.agent) if model else None
        if self.client:
            self.client.warm(self.briefing)


async def _standing(runtime: VenueRuntime) -> ModelChoice | None:
    async with runtime.reading() as uow:
        return await model_choice.standing(uow)
