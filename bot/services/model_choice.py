"""The model that staff chose with `/host model`."""

import json
from typing import NamedTuple

from bot.domain.ids import new_token
from bot.services.unit_of_work import UnitOfWork
from bot.store import settings


class ModelChoice(NamedTuple):
    label: str
    instead_of: str  # the config's model at the time
    token: str  # choosing the same model again is a new choice


async def choose(uow: UnitOfWork, label: str) -> None:
    choice = ModelChoice(label, uow.house.agent.model, new_token())
    await settings.put(uow.session, "model", json.dumps(choice))


async def standing(uow: UnitOfWork) -> ModelChoice | None:
    """The choice lapses when the owner names another model in the config."""
    stored = await settings.get(uow.session, "model")
    choice = ModelChoice(*json.loads(stored)) if stored else None
    return choice if choice and choice.instead_of == uow.house.agent.model else None
