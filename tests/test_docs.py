"""The manual's examples are run, so that they stay true."""

import json
import re
import tomllib

import pytest

from adapters.terminal import InputLine
from bot import config
from bot.cli.agent import draw_graphs
from tests.support.restaurant import ROOT, venue

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE = re.compile(r"\b[A-Z][A-Z\d]{4}\d\b")


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


async def test_the_readmes_conversation_is_a_real_one(open_restaurant):
    example = await open_restaurant(config.load(config.EXAMPLE))
    [shown] = blocks("README.md", "text")
    turns = []
    for text in re.findall(r"you> (.*)", shown):
        turns.append(f"you> {text}\n{(await example.say(text)).text}\n")
    assert CODE.sub("CODE", "\n".join(turns)) == CODE.sub("CODE", shown)


def test_ci_runs_the_readmes_test_command():
    [command] = [block for block in blocks("README.md", "sh") if "pytest" in block]
    script = (ROOT / ".ci" / "run").read_text(encoding="utf-8")
    assert all(step.strip() in script for step in command.split("&&"))


async def test_the_smallest_config_takes_a_booking(open_restaurant):
    [smallest] = blocks("docs/configuration.md", "toml")
    chez_ana = await open_restaurant(config.Config.model_validate(tomllib.loads(smallest)))
    assert (await chez_ana.book("2 people on friday at 8pm")).tables == ("1",)


async def test_the_line_protocols_example(open_restaurant):
    example = await open_restaurant(config.load(config.EXAMPLE))
    [console] = blocks("docs/configuration.md", "console")
    command, shown = console.splitlines()
    said = await example.terminal.exchange(InputLine.model_validate_json(command.split("'")[1]))
    assert said.model_dump() == json.loads(shown)


@pytest.mark.parametrize(
    "part",
    [part for page in PAGES for part in blocks(page, "toml") if "[[tables]]" not in part],
    ids=lambda part: part.split()[0],
)
def test_each_part_of_a_config_is_valid(part):
    sections = tomllib.loads(part)
    assert sections.keys() <= venue(**sections).model_fields_set


async def test_the_architecture_page_shows_the_compiled_graphs(capsys):
    await draw_graphs(config.EXAMPLE)
    assert capsys.readouterr().out == "\n".join(blocks("docs/architecture.md", "mermaid"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_path_exists(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    paths = re.findall(r"`((?:bot|adapters|graphs|tests|benchmarks)/[\w./-]*)`", text)
    assert [path for path in [*links, *map(ROOT.joinpath, paths)] if not path.exists()] == []
