"""The model that staff chose with `/host model`."""

import json
from typing import NamedTuple

from bot.domain.talk import new_token
from bot.services.desk import Desk
from bot.store import settings


class Choice(NamedTuple):
    label: str
    instead_of: str  # the config's model at the time
    token: str  # choosing the same model again is a new choice


async def choose(desk: Desk, label: str) -> None:
    choice = Choice(label, desk.house.agent.model, new_token())
    await settings.put(desk.session, "model", json.dumps(choice))


async def standing(desk: Desk) -> Choice | None:
    """The choice lapses when the owner names another model in the config."""
    stored = await settings.get(desk.session, "model")
    choice = Choice(*json.loads(stored)) if stored else None
    return choice if choice and choice.instead_of == desk.house.agent.model else None
