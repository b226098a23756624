"""Sums, outings and figures, as they reach the sender."""

from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from bot.cli.agent import draw_graphs
from bot.messages import Reply
from tests.graphs.conftest import PUZZLING
from tests.support.fakes.ollama import calls
from tests.support.restaurant import venue

FRIDAY = "table for 4 on friday at 7pm"
PARK = {"name": "Elm Park", "kind": "park", "indoors": False, "latitude": 51.5, "longitude": -0.121}
NEARBY = {
    "venue": {"latitude": 51.5, "longitude": -0.12},
    "weather": {"url": "http://127.0.0.1:9"},
    "places": [PARK, PARK | {"name": "Clock Museum", "kind": "museum", "indoors": True}],
}


async def test_plain_sums_need_no_model(with_model):
    bistro = await with_model()
    said = await bistro.say("what is 144 multiplied by 2? And 4 multiplied by 5?")
    assert ("288" in said.text, "20" in said.text, said.model_calls) == (True, True, 0)


@pytest.mark.parametrize("text", [f"{FRIDAY}. What is 12 * 12?", f"{FRIDAY}, and what's 12 * 12"])
async def test_a_sum_beside_booking_details_loses_neither(bistro, text):
    said = await bistro.say(text)
    assert "144" in said.text
    assert "Confirm" in said.buttons


async def test_the_models_sums_are_worked_by_the_tool_in_one_call(rehearsal, ollama):
    ollama.says(
        calls("calculate", expression="37 * 3")
        + calls("split_bill", amount=90, people=3)
        + calls("calculate", expression="1000 + 1")
    )
    said = await rehearsal.say("3 of us had the 37 menu, and 90 of wine to share: the damage?")
    assert ("111" in said.text, "30.00" in said.text, "1,001" in said.text) == (True, True, False)
    assert said.model_calls == 1


async def test_an_outing_is_planned_around_the_booking_and_its_wishes_drop_nothing(open_restaurant):
    bistro = await open_restaurant(venue(**NEARBY))
    await bistro.book(FRIDAY)
    await bistro.say("another table for 2 on sunday at 8pm")
    said = await bistro.say("What can we do before dinner on Friday? No museums")
    assert "Elm Park" in said.text
    assert "Clock Museum" not in said.text
    assert "19:00" in said.text
    assert "Confirm" in said.buttons


async def test_an_outing_beside_booking_details_loses_neither(open_restaurant):
    bistro = await open_restaurant(venue(**NEARBY))
    said = await bistro.say(f"{FRIDAY}. What can we do before dinner?")
    assert "Elm Park" in said.text
    assert "Confirm" in said.buttons


async def test_plan_takes_a_day_and_a_model_may_greet(with_model, ollama):
    bistro = await with_model(NEARBY, greet_outings=True)
    ollama.says("Enjoy a delightful day!")
    said = await bistro.say("/plan saturday, no parks")
    assert said.text.startswith("Enjoy a delightful day!")
    assert "Saturday 13 March" in said.text
    assert "Elm Park" not in said.text


async def test_the_model_is_offered_only_what_the_sender_and_the_config_call_for(
    with_model, ollama
):
    bistro = await with_model()
    await bistro.say(PUZZLING)
    for_guests = ollama.offered()
    await bistro.say(PUZZLING, "boss", staff=True)
    assert ollama.offered() - for_guests == {"fetch_figures", "draw_chart"}
    assert "plan_outing" not in for_guests


async def test_one_tool_fetches_figures_and_a_second_draws_them(with_model, ollama):
    bistro = await with_model()
    await bistro.book(FRIDAY)
    ollama.says(calls("fetch_figures", period="last month"), calls("draw_chart", measure="covers"))
    said = await bistro.say(
        "Plot covers per day for last month", "boss", staff=True, now="2027-04-02T12:00"
    )
    assert '\\"covers\\": 4' in ollama.prompts[-1]
    assert "Covers: 4" in said.text
    assert Path(said.files[0]).read_bytes().startswith(b"\x89PNG")
    assert said.model_calls == 2


@pytest.mark.parametrize(
    "script",
    [
        [calls("fetch_figures", period="last week"), "Here is your chart."],
        [calls("fetch_figures", period="last week") + calls("draw_chart"), calls("draw_chart")],
        [calls("fetch_figures", period="last week"), 500],
    ],
)
async def test_a_chart_that_was_asked_for_is_drawn_once(with_model, ollama, script):
    bistro = await with_model()
    ollama.says(*script)
    said = await bistro.say("chart the no-shows for last week", "boss", staff=True)
    assert len(said.files) == 1


@pytest.mark.parametrize(
    "fumble", [500, "Sure!", calls("draw_chart"), calls("fetch_figures", period="yesterday")]
)
async def test_a_chart_is_drawn_for_the_period_asked_whatever_the_model_does(
    with_model, ollama, fumble
):
    bistro = await with_model()
    await bistro.book(FRIDAY)
    ollama.says(fumble, "Done.")
    said = await bistro.say(
        "Plot covers for last month", "boss", staff=True, now="2027-04-02T12:00"
    )
    assert ("Covers: 4" in said.text, len(said.files)) == (True, 1)


async def test_a_chart_needs_no_model(bistro):
    await bistro.book(FRIDAY)
    said = await bistro.say(
        "graph the covers in March, please", "boss", staff=True, now="2027-04-02T12:00"
    )
    assert ("Covers: 4" in said.text, len(said.files)) == (True, 1)


async def test_staff_get_a_direct_answer_and_get_it_privately(with_model, ollama):
    bistro = await with_model()
    ollama.says("A cover is one guest served.")
    bistro.terminal.send = sent = AsyncMock(wraps=bistro.terminal.send)
    await bistro.say("what do we mean by covers?", "boss", staff=True, channel="lobby")
    assert sent.call_args.args[0].reply == Reply(text="A cover is one guest served.", private=True)


async def test_a_staff_question_that_fits_no_tool_is_asked_again_without_any(with_model, ollama):
    bistro = await with_model(rehearse=True)
    ollama.says(calls("other", need="advice"), "Apologise, and offer a drink.")
    said = await bistro.say("how do I tell a guest to wait?", "boss", staff=True)
    assert (said.text, said.model_calls) == ("Apologise, and offer a drink.", 2)


async def test_with_no_model_staff_are_pointed_to_the_report_and_can_still_book(bistro):
    said = await bistro.say("how many covers on friday?", "boss", staff=True)
    assert (said.text.count("/host report"), said.buttons, said.notices) == (1, [], [])
    said = await bistro.say(f"{FRIDAY}, they will report to the bar", "boss", staff=True)
    assert "Confirm" in said.buttons


async def test_both_graphs_are_drawn(capsys):
    await draw_graphs(None)
    drawn = capsys.readouterr().out
    assert "tools -.-> model" in drawn
    assert "pick -.-> fallback" in drawn
