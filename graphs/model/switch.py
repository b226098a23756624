"""Which model is in use. Staff's choice is kept in the database, so every process follows it."""

import logging
from collections.abc import Callable

from bot.chat import SetupError
from bot.services import model_choice
from bot.services.model_choice import Choice
from bot.services.office import Office
from graphs.model.line import Line, Model
from graphs.model.prompt import Briefing

log = logging.getLogger(__name__)


class Switch:
    def __init__(self, find: Callable[[str], Model | None], briefing: Briefing) -> None:
        self.find, self.briefing = find, briefing
        self.line: Line | None = None
        self.seen: Choice | None = None

    async def start(self, office: Office, flag: str | None) -> None:
        """A `--model` flag outranks any choice made before the start."""
        self.seen = await _standing(office)
        if flag or not (self.seen and self._obey(office, self.seen)):
            self._use(office, flag or office.house.agent.model)

    async def follow(self, office: Office) -> Line | None:
        choice = await _standing(office)
        if choice and choice != self.seen:
            self.seen = choice
            self._obey(office, choice)
        return self.line

    def check(self, label: str) -> None:
        self.find(label)

    def status(self) -> str:
        return self.line.status() if self.line else "none"

    def _obey(self, office: Office, choice: Choice) -> bool:
        try:
            self._use(office, choice.label)
        except SetupError as problem:  # it was chosen in a process that had the key or library
            log.warning("%s", problem)
            return False
        return True

    def _use(self, office: Office, label: str) -> None:
        model = self.find(label)
        self.line = Line(model, office.house.agent) if model else None
        if self.line:
            self.line.warm(self.briefing)


async def _standing(office: Office) -> Choice | None:
    async with office.reading() as desk:
        return await model_choice.standing(desk)
