"""What the model is shown, and what is kept."""

import sqlite3
import subprocess
import sys
from contextlib import closing

from langsmith.utils import tracing_is_enabled

from tests.graphs.conftest import PUZZLING, until
from tests.support.fakes.ollama import calls


async def test_every_prompt_starts_as_the_warm_up_did(with_model, ollama):
    bistro = await with_model()
    await until(lambda: ollama.greetings)
    await bistro.say("table for 4 on friday")
    await bistro.say(PUZZLING)
    await bistro.say(PUZZLING, user="ben", channel="lobby", now="2027-03-10T09:00")
    starts = [(r["tools"], r["options"], r["messages"][:-1]) for r in ollama.requests]
    [warm_up] = ollama.greetings
    assert starts == [(warm_up["tools"], warm_up["options"], warm_up["messages"][:-1])] * 2


async def test_what_was_said_survives_a_restart(with_model, ollama):
    bistro = await with_model()
    await bistro.say(f"{PUZZLING} quux")
    await bistro.restart()
    await bistro.say(PUZZLING)
    assert "quux" in ollama.prompts[-1]


async def test_words_from_a_dm_never_reach_a_channels_prompt(with_model, ollama):
    bistro = await with_model(full_history=True)
    await bistro.say("table for 4 friday at 7pm under Okonkwo, phone 07700 900123, nut allergy")
    await bistro.say(PUZZLING)
    assert "Okonkwo" in ollama.prompts[-1]
    for _ in range(2):
        await bistro.say(PUZZLING, channel="lobby")
        assert not any(word in ollama.prompts[-1] for word in ("Okonkwo", "900123", "nut allergy"))


async def test_history_and_checkpoints_are_bounded(with_model, ollama, db):
    bistro = await with_model(full_history=True)
    ollama.says(calls("other", need="chat"))
    for _ in range(16):
        await bistro.say(PUZZLING * 30)
    assert len(ollama.prompts[9]) == len(ollama.prompts[15])
    with closing(sqlite3.connect(db)) as connection:
        [(size,)] = connection.execute("SELECT length(checkpoint) FROM checkpoints")
    assert size < 8000


async def test_tracing_stays_off_whatever_the_environment_says(open_restaurant, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    await open_restaurant()
    assert not tracing_is_enabled()


def test_no_providers_library_is_imported_at_start_up():
    code = "import sys, bot.cli.wiring; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"langgraph", "ollama", "openai", "anthropic"} & set(loaded) == {"langgraph"}
