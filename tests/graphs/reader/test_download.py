"""Each start is a process of its own, because the hub's client reads its settings on import."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot import config
from bot.errors import SetupError
from graphs.reader.download import load_encoder
from tests.graphs.conftest import MAITRED
from tests.support.encoder import ENCODER
from tests.support.fakes.hub import FakeHub
from tests.support.postgres import free_port
from tests.support.restaurant import VENUES

LOAD = "from graphs.reader.download import load_encoder; print(bool(load_encoder()), end='')"
WARNING = "could not be downloaded"


@pytest.fixture
async def hub():
    async with FakeHub() as fake:
        yield fake


@pytest.fixture
def start(hub, tmp_path):
    """Runs a command, or else just loads the encoder, with a cache that begins empty."""

    async def run(*command, typed="", **more):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        environment |= {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "hf"), **more}
        return await asyncio.to_thread(
            subprocess.run,
            command or [sys.executable, "-c", LOAD],
            input=typed,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


async def test_it_is_downloaded_once_and_again_only_if_corrupt(hub, start, tmp_path):
    first = await start(HF_TOKEN="hf_secret")
    assert (first.stdout, "100%" in first.stderr) == ("True", True)
    assert hub.downloads == ["model_quantized.onnx", "tokenizer.json"]
    assert not any("Authorization" in request.headers for request in hub.requests)
    assert not any("agent/" in request.headers["User-Agent"] for request in hub.requests)

    hub.requests.clear()
    second = await start()
    assert (second.stdout, second.stderr, hub.requests) == ("True", "", [])

    next(tmp_path.rglob("tokenizer.json")).write_text("{")
    assert (await start()).stdout == "True"
    assert hub.downloads == ["tokenizer.json"]


async def test_a_download_with_the_wrong_checksum_is_not_used(hub, start):
    right, hub.files["tokenizer.json"] = hub.files["tokenizer.json"], b"{}"
    spoilt = await start()
    assert (spoilt.stdout, spoilt.stderr.count("checksum is wrong")) == ("False", 1)
    hub.files["tokenizer.json"] = right
    assert (await start()).stdout == "True"


async def test_a_hub_that_is_down_is_asked_only_once(hub, start):
    hub.fail("", 503, times=100)
    down = await start()
    assert (down.stdout, hub.calls[503]) == ("False", 1)
    [line] = down.stderr.splitlines()
    assert WARNING in line


async def test_a_hub_that_hangs_is_given_up_on(hub, start):
    hub.delays[""] = 100
    assert WARNING in (await start(HF_HUB_ETAG_TIMEOUT="1")).stderr


async def test_offline_the_bot_says_so_once_and_still_books(start):
    nowhere = f"http://127.0.0.1:{free_port()}"
    typed = "table for 4 tomorrow at 8pm\nyes\n"
    chat = await start(MAITRED, "chat", "--model", "none", typed=typed, HF_ENDPOINT=nowhere)
    assert chat.stderr.count(WARNING) == 1
    assert "You're booked" in chat.stdout


async def test_commands_that_read_no_message_fetch_nothing(hub, start):
    assert (await start(MAITRED, "manifest", "--config", VENUES / "bistro.toml")).stdout
    assert hub.requests == []


@pytest.mark.parametrize("flat", [True, False])
def test_a_folder_beside_the_config_stands_in_for_the_hub(hub, tmp_path, flat):
    for name, data in hub.files.items():
        path = tmp_path / "encoder" / (Path(name).name if flat else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    bistro = (VENUES / "bistro.toml").read_text(encoding="utf-8")
    (tmp_path / "config.toml").write_text(f'{bistro}\n[agent]\nencoder_folder = "encoder"')
    encoder = load_encoder(config.load(tmp_path / "config.toml").agent.encoder_folder)
    assert (encoder.embed("hello") == ENCODER.embed("hello")).all()


def test_a_wrong_folder_names_the_file_and_the_fix(tmp_path):
    with pytest.raises(SetupError, match=r"absent has no model_quantized\.onnx\. Save it there"):
        load_encoder(tmp_path / "absent")
    (tmp_path / "model_quantized.onnx").write_text("a pointer to the file")
    with pytest.raises(SetupError, match=r"agent\.encoder_folder: .* has the wrong checksum"):
        load_encoder(tmp_path)
