"""No message makes much work. The time that this takes is in benchmarks/speed/long_messages.py."""

import pytest

from bot import parsing
from tests.support.fakes.ollama import calls


@pytest.fixture
def readings(monkeypatch):
    """The phrases that were put to a grammar."""
    asked = []

    def counting(grammar):
        return lambda phrase, *args, **keys: asked.append(phrase) or grammar(phrase, *args, **keys)

    for name in "days", "times", "party":
        monkeypatch.setattr(parsing, name, counting(getattr(parsing, name)))
    return asked


@pytest.mark.parametrize(
    "text",
    ["what is " + "1+" * 1990 + "1", "7:30 " * 800, "/plan " + "friday or " * 390],
    ids=["sum", "times", "outing"],
)
async def test_a_long_message_is_put_to_the_grammars_only_so_often(bistro, readings, text):
    assert (await bistro.say(text)).text
    assert len(readings) < 600


async def test_a_sum_of_any_length_is_refused_as_a_sum(bistro):
    assert "too long" in (await bistro.say("what is " + "1+" * 1990 + "1")).text


@pytest.mark.parametrize("unit", ["1+", "friday ", "7pm blah blah ", "me and "])
async def test_a_models_answer_is_checked_with_bounded_work(rehearsal, ollama, readings, unit):
    ollama.says(calls("book", day="sunday", time="9pm", party="999"))
    said = await rehearsal.say(unit * (800 // len(unit)))
    assert (said.model_calls, "Confirm" in said.buttons) == (1, False)
    assert len(readings) < 600
