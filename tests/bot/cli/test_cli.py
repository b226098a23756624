"""The command line, as a new owner meets it."""

import asyncio
import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.fakes.discord import FakeDiscord
from tests.support.fakes.slack import FakeSlack
from tests.support.postgres import free_port
from tests.support.processes import Fleet
from tests.support.restaurant import VENUES

MAITRED = Path(sys.executable).with_name("maitred")
SETTINGS = "DISCORD_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "DATABASE_URL", "MAITRED_CONFIG"


@pytest.fixture
def maitred(tmp_path):
    """Runs it in an empty folder, with no token and no Ollama."""
    clean = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    clean |= {"OLLAMA_HOST": f"127.0.0.1:{free_port()}", "TMPDIR": str(tmp_path)}

    def run(*arguments, typed="", **environment):
        return subprocess.run(
            [MAITRED, *arguments],
            input=typed,
            cwd=tmp_path,
            env=clean | environment,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


def test_chat_books_a_table_with_no_config_token_or_model(maitred):
    chat = maitred("chat", typed="zxqv blorp\nwug fnord\ntable for 4 tomorrow at 8pm\n")
    chat_again = maitred("chat", typed="hello\n#1\n")
    assert "You're booked" in chat_again.stdout
    assert chat.stderr.count("ollama pull") == 1
    assert "Traceback" not in chat.stderr
    [row] = csv.DictReader(maitred("export").stdout.splitlines())
    assert (row["time"], row["party"], row["status"]) == ("20:00", "4", "confirmed")


def test_every_line_of_the_protocol_gets_exactly_one_back(maitred):
    odd = [
        "",
        "nonsense",
        "[]",
        '{"text": "hi"}',
        '{"now": "9999-12-31T23:59"}',
        '{"user": "a", "press": "?"}',
    ]
    lines = [*odd, '{"user": 7, "text": "hi", "staff": null}']
    out = maitred("chat", "--json", "--model", "none", typed="\n".join(lines) + "\n").stdout
    replies = [json.loads(line)["text"] for line in out.splitlines()]
    assert len(replies) == len(lines)
    assert all(replies)
    assert "welcome" in replies[-1]


def test_init_writes_a_config_and_never_overwrites_one(maitred, tmp_path):
    assert maitred("init").returncode == 0
    config = tmp_path / "config.toml"
    config.write_text(mine := config.read_text().replace("Tastes of Brazil", "Chez Ana"))
    assert "exists already" in maitred("init").stderr
    assert config.read_text() == mine


def test_doctor_names_the_fix_for_each_thing_missing(maitred, tmp_path):
    assert "maitred init" in maitred("doctor").stdout
    (tmp_path / "maitred.db").write_text("not a database")
    doctor = maitred("doctor", "--config", VENUES / "bistro.toml")
    config, database, model, tokens = doctor.stdout.splitlines()
    assert doctor.returncode == 1
    assert config.startswith("ok")
    assert all(line.startswith("FIX") for line in (database, model, tokens))
    assert "ollama pull llama3.1:8b" in model
    assert "DISCORD_TOKEN" in tokens


async def test_doctor_signs_in_to_both_platforms(maitred, tmp_path, db):
    async with FakeDiscord() as discord, FakeSlack() as slack:
        fleet = Fleet(tmp_path, db, [discord, slack])
        arguments = "doctor", "--config", fleet.config, "--model", "none"
        well = await asyncio.to_thread(maitred, *arguments, **fleet.environment)
        wrong = fleet.environment | {"SLACK_BOT_TOKEN": "xoxb-wrong-secret"}
        unwell = await asyncio.to_thread(maitred, *arguments, **wrong)
    assert (well.returncode, unwell.returncode) == (0, 1), well.stdout
    assert "discord.com/oauth2/authorize" in well.stdout
    assert "SLACK_BOT_TOKEN" in unwell.stdout
    assert "secret" not in well.stdout + well.stderr + unwell.stdout + unwell.stderr


def test_a_config_mistake_is_a_line_and_no_traceback(maitred, tmp_path):
    (tmp_path / "config.toml").write_text("[venue]\nname = 'Chez Ana'\n")
    chat = maitred("chat")
    assert chat.returncode == 1
    assert "venue.timezone is missing" in chat.stderr
    assert "Traceback" not in chat.stderr
