"""Against a real Ollama. Set MAITRED_TEST_MODEL to a model, such as ollama:llama3.1:8b.

The smoke tests ask only that the wire works, so any model that takes tools passes them.
"""

import os

import pytest

from bot.cli.agent import examine_model
from tests.support.restaurant import venue

MODEL = os.environ.get("MAITRED_TEST_MODEL", "")
pytestmark = pytest.mark.skipif(not MODEL, reason="MAITRED_TEST_MODEL names no model")


@pytest.fixture
def house():
    address = os.environ.get("OLLAMA_HOST", "127.0.0.1:11434").removeprefix("http://")
    v1 = {"provider": "openai", "name": MODEL.partition(":")[2], "url": f"http://{address}/v1"}
    return venue(agent={"rehearse": True, "timeout_seconds": 300}, models={"v1": v1})


@pytest.fixture(params=[MODEL, "v1"], ids=["native", "openai_compatible"])
def model(request):
    return request.param


async def test_the_models_own_tool_call_leads_to_a_booking(open_restaurant, house, model):
    bistro = await open_restaurant(house, model=model)
    summary = await bistro.say("Could we have a table for 4 people on Friday at 8pm?")
    await bistro.say("yes")
    assert summary.model_calls == 1
    assert await bistro.sheet() == [("ana", "2027-03-12 20:00", 4)]


async def test_smoke_the_model_answers_a_turn(open_restaurant, house, model):
    bistro = await open_restaurant(house, model=model)
    said = await bistro.say("a table for 4 on Friday at 8pm")
    assert said.model_calls == 1
    assert bistro.app.agent.status() == f"{model}, ready"
    assert await bistro.sheet() == []


async def test_smoke_a_model_that_is_not_pulled_is_named(house):
    well, finding = await examine_model(house, "ollama:no-such-model")
    assert not well
    assert "ollama pull no-such-model" in finding
