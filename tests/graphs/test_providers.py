"""Any model, and switching between them."""

import subprocess

import pytest

from adapters import models
from bot.cli.agent import examine_model
from bot.errors import SetupError
from tests.graphs.conftest import MAITRED, PUZZLING
from tests.support.fakes.anthropic import KEY, FakeAnthropic
from tests.support.fakes.ollama import calls
from tests.support.restaurant import VENUES, Restaurant, venue

BOOK = calls("book", day="friday", time="7pm", party="4")


def named(provider, url, **more):
    return {"ours": {"provider": provider, "name": "big", "url": url, **more}}


async def test_an_openai_compatible_server_books_and_is_not_sent_openais_key(
    open_restaurant, ollama, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    house = venue(agent={"rehearse": True}, models=named("openai", f"{ollama.url}/v1"))
    bistro = await open_restaurant(house, model="ours")
    ollama.says(BOOK)
    assert (await bistro.book("friday at 7pm for 4")).party == 4
    assert "secret" not in ollama.headers["Authorization"]


async def test_anthropic_books_and_goes_round_the_tool_loop(open_restaurant, monkeypatch):
    monkeypatch.setenv("OUR_KEY", KEY)
    async with FakeAnthropic() as anthropic:
        ours = named("anthropic", anthropic.url, key_env="OUR_KEY")
        bistro = await open_restaurant(venue(agent={"rehearse": True}, models=ours), model="ours")
        anthropic.says(BOOK, calls("fetch_figures", period="this week"), "Four covers.")
        assert (await bistro.book("friday at 7pm for 4")).party == 4
        assert (await bistro.say("covers this week?", "boss", staff=True)).text == "Four covers."


async def test_doctor_names_the_key_that_was_refused(monkeypatch):
    monkeypatch.setenv("OUR_KEY", "stale")
    async with FakeAnthropic() as anthropic:
        house = venue(models=named("anthropic", anthropic.url, key_env="OUR_KEY"))
        well, finding = await examine_model(house, "ours")
    assert not well
    assert "OUR_KEY" in finding


async def test_doctor_tries_the_model(ollama):
    assert await examine_model(venue(), None) == (True, "ollama:llama3.1:8b, ready")
    ollama.says(404)
    well, finding = await examine_model(venue(), "ollama:mistral:7b")
    assert not well
    assert "ollama pull mistral:7b" in finding


@pytest.mark.parametrize(
    ("label", "fix"),
    [("llama3.2", "ollama:NAME"), ("ollama:", "ollama:NAME"), ("openai:big", "OPENAI_API_KEY")],
)
def test_a_model_that_cannot_work_is_refused_with_the_fix(monkeypatch, label, fix):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(SetupError, match=fix):
        models.find_model(venue(), label)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(SetupError, match=r"maitred\[anthropic\]"):
        models.find_model(venue(), "anthropic:big")


async def test_a_conversation_carries_on_across_a_switch(with_model, ollama):
    bistro = await with_model(rehearse=True)
    ollama.says(calls("book", day="friday", party="4"), calls("book", time="7pm"))
    await bistro.say("friday for 4")
    await bistro.host("model ollama:other")
    assert "ollama:other" in (await bistro.host("model")).text
    assert (await bistro.book("7pm")).party == 4
    assert [request["model"] for request in ollama.requests] == ["scripted", "other"]


async def test_a_bad_switch_changes_nothing_and_a_guest_cannot_switch(with_model):
    bistro = await with_model()
    assert "not a model" in (await bistro.host("model gpt")).text
    await bistro.say("/host model none")
    assert "Model: ollama:scripted" in (await bistro.host("model")).text


async def test_every_process_follows_a_switch(with_model, ollama, db, tmp_path):
    bistro = await with_model()
    async with Restaurant(venue(), db, tmp_path) as other:
        await other.host("model none")
    assert (await bistro.say(PUZZLING)).model_calls == 0


@pytest.mark.parametrize(
    ("flag", "configured", "used"),
    [
        (None, "ollama:llama3.1:8b", "ollama:chosen"),
        ("ollama:flagged", "ollama:llama3.1:8b", "ollama:flagged"),
        (None, "ollama:edited", "ollama:edited"),
    ],
)
async def test_a_switch_outlasts_a_restart_but_not_a_flag_or_a_new_config(
    with_model, open_restaurant, flag, configured, used
):
    await (await with_model()).host("model ollama:chosen")
    later = await open_restaurant(venue(agent={"model": configured}), model=flag)
    assert f"Model: {used}," in (await later.host("model")).text


async def test_even_a_one_line_chat_is_told_how_to_get_ollama(ollama, db):
    await ollama.stop()
    command = [MAITRED, "chat", "--config", VENUES / "bistro.toml", "--db", db]
    done = subprocess.run(command, input="hello\n", text=True, capture_output=True, check=True)
    assert done.stderr.count("ollama pull llama3.1:8b") == 1
    assert "welcome" in done.stdout
