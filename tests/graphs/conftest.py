import asyncio
import sys
from pathlib import Path

import langchain_ollama  # noqa: F401  (a slow import would pass for a model that is loading)
import pytest

from tests.support.fakes.ollama import FakeOllama
from tests.support.restaurant import venue

MAITRED = Path(sys.executable).with_name("maitred")
PUZZLING = "zxqv blorp wug"  # the reader makes nothing of this, so it goes to the model


@pytest.fixture
async def ollama(monkeypatch):
    async with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.url)
        yield fake


@pytest.fixture
def with_model(open_restaurant, ollama):
    """Opens the bistro on the scripted model. Keywords are settings of [agent]."""

    async def opener(sections=None, **agent):
        return await open_restaurant(venue(agent=agent, **sections or {}), model="ollama:scripted")

    return opener


@pytest.fixture
async def rehearsal(with_model):
    """Every message but a yes goes to the scripted model."""
    return await with_model(rehearse=True)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)
