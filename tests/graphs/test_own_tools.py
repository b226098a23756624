"""The owner's own tools."""

import json
import re
import subprocess
from asyncio import to_thread

import pytest

from bot.errors import SetupError
from tests.graphs.conftest import MAITRED, PUZZLING
from tests.support.fakes.ollama import calls
from tests.support.restaurant import ROOT, VENUES

TROUBLE = '''
import asyncio, sys, time
from langchain_core.tools import tool

@tool
def raises() -> str:
    """Fails."""
    raise KeyError("secret")

@tool
def exits() -> str:
    """Quits."""
    sys.exit(1)

@tool
def blocks() -> str:
    """Hangs."""
    time.sleep(3600)

@tool
async def blocks_the_loop() -> str:
    """Hangs."""
    time.sleep(3600)

@tool(return_direct=True)
async def soup() -> str:
    """The soup of the day."""
    await asyncio.sleep(0)
    return "Caldo verde"
'''


@pytest.fixture
def tools(tmp_path):
    def write(code):
        path = tmp_path / "tools.py"
        path.write_text(code, encoding="utf-8")
        return path

    return write


@pytest.fixture
def menu(tools):
    page = (ROOT / "docs" / "models.md").read_text(encoding="utf-8")
    return tools(re.search(r"```python\n(.*?)```", page, re.S)[1])


async def test_the_manuals_menu_look_up_answers_a_guest(with_model, ollama, menu):
    bistro = await with_model(guest_tools=menu)
    ollama.says(calls("look_up_dish", dish="moqueca"), "The moqueca is £21.")
    said = await bistro.say("how much is the moqueca?")
    assert "fish stew" in ollama.prompts[-1]
    assert (said.text, said.notices) == ("The moqueca is £21.", [])


async def test_a_question_goes_to_staff_if_the_model_cannot_word_the_result(
    with_model, ollama, menu
):
    bistro = await with_model(guest_tools=menu)
    ollama.says(calls("look_up_dish", dish="moqueca"), 500)
    said = await bistro.say("how much is the moqueca?")
    assert [notice.user for notice in said.notices] == ["staff"]


async def test_a_guest_cannot_run_a_staff_tool(with_model, ollama, tools):
    bistro = await with_model(staff_tools=tools(TROUBLE))
    ollama.says(calls("soup"))
    assert "Caldo" not in (await bistro.say(PUZZLING)).text
    assert "soup" not in ollama.offered()
    assert "Caldo" in (await bistro.say(PUZZLING, "boss", staff=True)).text


@pytest.mark.parametrize("name", ["raises", "exits", "blocks", "blocks_the_loop"])
async def test_a_failing_tool_spoils_only_its_own_call(with_model, ollama, tools, name, caplog):
    bistro = await with_model(guest_tools=tools(TROUBLE), tool_timeout_seconds=0.5)
    ollama.says(calls(name) + calls("soup"))
    said = await bistro.say(PUZZLING)
    assert said.text == "Sorry, I couldn't look that up just now.\n\nCaldo verde"
    assert name in caplog.text
    assert "secret" not in caplog.text


async def test_a_hanging_tool_does_not_block_exit(ollama, tools, tmp_path, db):
    config = tmp_path / "config.toml"
    agent = f'[agent]\nguest_tools = "{tools(TROUBLE).name}"\ntool_timeout_seconds = 0.1\n'
    config.write_text(f"{(VENUES / 'bistro.toml').read_text()}\n{agent}")
    ollama.says(calls("blocks"))
    command = [MAITRED, "chat", "--json", "--config", config]
    line = json.dumps({"user": "ana", "text": PUZZLING})
    said = await to_thread(
        subprocess.check_output, [*command, "--db", db], input=line.encode(), timeout=60
    )
    assert "couldn't look that up" in json.loads(said)["text"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def (", "SyntaxError"),
        ("import no_such_library", "no_such_library"),
        ("x = 1", "no @tool function"),
        (TROUBLE.replace("def soup", "def book"), "already named book"),
    ],
)
async def test_a_bad_file_is_refused_at_start(with_model, tools, code, cause):
    with pytest.raises(SetupError, match=f"tools.py.*{cause}"):
        await with_model(guest_tools=tools(code))


async def test_a_clipped_word_is_looked_up_whole_and_an_unworded_result_is_shown(
    with_model, ollama, menu
):
    bistro = await with_model(guest_tools=menu, rehearse=True)
    ollama.says(calls("look_up_dish", dish="moquec"), calls("look_up_dish", dish="moquec"))
    said = await bistro.say("what is the moqueca?")
    assert "coconut fish stew" in said.text
