"""Whatever the model does: no false statement, no wrong or leaked row, and a useful reply."""

import asyncio

import pytest

from bot.messages import Address, Message
from tests.graphs.conftest import PUZZLING, until
from tests.support.fakes.ollama import HANG, calls
from tests.support.restaurant import told

FRIDAY = "table for 4 on friday at 7pm"
BOOKED = [("ana", "2027-03-12 19:00", 4)]


async def test_a_models_call_leads_to_a_summary_and_the_guests_yes_to_a_booking(rehearsal, ollama):
    ollama.says(calls("book", day="Friday", time="19:00", party=4))
    summary = await rehearsal.say(FRIDAY)
    assert (summary.model_calls, await rehearsal.sheet()) == (1, [])
    assert (await rehearsal.say("yes")).model_calls == 0
    assert await rehearsal.sheet() == BOOKED


async def test_what_the_reader_is_sure_of_never_reaches_the_model(with_model, ollama):
    bistro = await with_model()
    await bistro.book(FRIDAY)
    assert ollama.requests == []


async def test_a_guest_is_never_shown_the_models_prose(rehearsal, ollama):
    ollama.says("You're booked!")
    said = await rehearsal.say(FRIDAY)
    assert "booked" not in said.text
    assert "the day, the time and how many" in said.text


async def test_an_invented_party_size_is_asked_for(rehearsal, ollama):
    ollama.says(calls("book", day="friday", time="7pm", party="2"))
    said = await rehearsal.say("a table on friday at 7pm")
    assert "how many" in said.text.lower()
    assert "Confirm" not in said.buttons


@pytest.mark.parametrize("tool", ["yes", "confirm", "leave_waitlist", "fetch_figures"])
async def test_a_tool_that_was_not_offered_does_nothing(with_model, ollama, tool):
    bistro = await with_model()
    await bistro.say(FRIDAY)
    ollama.says(calls(tool))
    said = await bistro.say(PUZZLING)
    assert (said.model_calls, said.files, await bistro.sheet()) == (1, [], [])
    assert "Confirm" in said.buttons


@pytest.mark.parametrize("tool", ["cancel", "change", "other"])
async def test_another_guests_booking_is_out_of_reach(rehearsal, ollama, tool):
    ollama.says(calls("book", day="friday", time="7pm", party="4", name="Okonkwo"))
    code = (await rehearsal.book(f"{FRIDAY} under Okonkwo")).code
    ollama.says(calls(tool, which=code, user="ana", party="2", need="my_bookings"))
    said = await rehearsal.say(f"cancel {code} or make it 2", user="mallory")
    await rehearsal.say("yes", user="mallory")
    assert "Okonkwo" not in said.text + ollama.prompts[-1]
    assert await rehearsal.sheet() == BOOKED


async def test_a_model_cannot_drop_a_summary_that_the_guest_did_not_decline(with_model, ollama):
    bistro = await with_model()
    await bistro.say(FRIDAY)
    ollama.says(calls("other", need="drop"))
    assert "Confirm" in (await bistro.say(PUZZLING)).buttons


async def test_a_models_reflex_does_not_hide_that_the_guest_was_not_followed(with_model, ollama):
    bistro = await with_model()
    ollama.says(calls("calculate", expression="") + calls("book", party="2"))
    assert "didn't follow" in (await bistro.say(PUZZLING)).text


async def test_a_model_cannot_turn_down_a_waitlist_offer(with_model, ollama):
    bistro = await with_model()
    await bistro.book("table for 6 on friday at 7pm", "ben")
    await bistro.say("put us on the waitlist for friday at 7pm, 6 people")
    await bistro.say("cancel my booking", "ben")
    assert told(await bistro.press("Confirm", "ben"), "ana")
    ollama.says(calls("other", need="drop"))
    assert (await bistro.say(f"{PUZZLING} frob skip vex")).model_calls == 1
    await bistro.press("Confirm")
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 6)]


async def test_an_allergy_that_the_model_misses_is_noted(rehearsal, ollama):
    ollama.says(calls("book", day="friday", time="7pm", party="4"))
    booking = await rehearsal.book(f"{FRIDAY}, my son is allergic to sesame")
    assert "my son is allergic to sesame" in booking.notes


async def test_a_question_is_answered_by_the_owners_fact_or_by_staff(with_model, ollama):
    facts = [{"topic": "parking", "answer": "There is a car park behind us."}]
    bistro = await with_model({"facts": facts}, rehearse=True)
    ollama.says(calls("ask_venue", topic="parking"), calls("ask_venue", topic="nut-free"))
    assert "car park behind us" in (await bistro.say("where do I leave the wagon?")).text
    assert told(await bistro.say("is the stew free of nuts?"), "staff")


async def test_a_fact_that_the_model_picks_does_not_settle_an_allergy(with_model, ollama):
    facts = [{"topic": "menu", "answer": "Everything is home-made."}]
    bistro = await with_model({"facts": facts}, rehearse=True)
    ollama.says(calls("ask_venue", topic="menu"), calls("ask_venue", topic="menu"))
    assert told(await bistro.say("is the stew free of nuts?"), "staff")
    assert told(await bistro.say("does the stew contain kiwi?", user="ben"), "staff")


async def test_a_looping_model_is_stopped(with_model, ollama):
    bistro = await with_model()
    ollama.says(*(calls("fetch_figures", period=f"last {n} days") for n in range(2, 20)))
    said = await bistro.say("how many covers lately?", staff=True)
    assert said.model_calls == len(ollama.requests) == 3
    assert "Covers: 0" in said.text


async def test_a_hanging_model_costs_one_turn_its_wait_and_is_noticed_when_back(with_model, ollama):
    bistro = await with_model(timeout_seconds=0.3)
    await until(lambda: "ready" in bistro.app.agent.status())
    ollama.says(HANG)
    turns = [await bistro.say(PUZZLING) for _ in range(3)]
    assert [said.model_calls for said in turns] == [1, 0, 0]
    assert "didn't follow" in turns[0].text
    assert "no answer in 0.3 seconds" in bistro.app.agent.status()
    ollama.says("Hello.")
    async with asyncio.timeout(20):
        while not (await bistro.say(PUZZLING, user=f"guest{len(turns)}")).model_calls:
            turns.append(await asyncio.sleep(0.1))
    assert "ready" in bistro.app.agent.status()


async def test_a_slow_model_delays_nobody_else_and_its_queue_is_bounded(with_model, ollama):
    bistro = await with_model(max_waiting=1)
    ollama.says(HANG)
    await bistro.app.receive(_message("slow", PUZZLING))
    await ollama.asked.wait()
    for number, text in enumerate([FRIDAY, "yes", PUZZLING]):
        await bistro.app.receive(_message("ana", text, number))
        await until(lambda: list(bistro.app.worker.queues.running) == ["terminal:slow"])
    assert [row[0] for row in await bistro.sheet()] == ["ana"]
    assert len(ollama.requests) == 1


def _message(user, text, number=0):
    origin = Address(platform="terminal", user=user)
    return Message(id=f"{user}{number}", origin=origin, name=user, text=text)


async def test_a_missing_ollama_is_mentioned_once_and_used_when_it_comes(
    with_model, ollama, caplog
):
    await ollama.stop()
    bistro = await with_model()
    for _ in range(2):
        assert (await bistro.say(PUZZLING)).text
    await bistro.book(FRIDAY)
    assert caplog.text.count("ollama pull scripted") == 1
    await ollama.start()
    await bistro.say(PUZZLING)
    assert len(ollama.requests) == 1
    assert bistro.app.agent.status() == "ollama:scripted, ready"


async def test_a_model_that_is_not_pulled_is_named_before_any_guest_needs_it(
    with_model, ollama, caplog
):
    ollama.says(404)
    await with_model()
    await until(lambda: "Ollama doesn't have scripted" in caplog.text)
    assert ollama.requests == []


async def test_logs_hold_no_word_of_the_guests(with_model, ollama, caplog):
    caplog.set_level("DEBUG", "graphs")
    bistro = await with_model()
    ollama.says(calls("book", notes=PUZZLING), 500)
    for _ in range(2):
        await bistro.say(PUZZLING)
    assert "HTTP 500" in caplog.text
    assert "blorp" not in caplog.text


async def test_a_turn_that_the_reader_can_answer_does_not_wait_for_a_loading_model(
    with_model, ollama, monkeypatch
):
    monkeypatch.setattr("graphs.model.client.GRACE_SECONDS", 0.05)
    monkeypatch.setattr("graphs.reader.reading.SURE", 2)  # it is sure of nothing
    ollama.says(HANG)
    bistro = await with_model()
    said = await bistro.say("table for 2 on friday at 7pm")
    assert (said.model_calls, "Confirm" in said.buttons) == (0, True)


async def test_a_second_table_that_the_model_heard_is_not_dropped_in_silence(rehearsal, ollama):
    first = calls("book", day="thursday", time="7pm", party="3")
    ollama.says(first + calls("book", day="saturday", time="8pm", party="5"))
    said = await rehearsal.say("thursday at 7pm for 3 / saturday at 8pm for 5?")
    assert "Thursday" in said.text
    assert "one request at a time" in said.text


async def test_the_model_cannot_make_a_day_of_a_mention(rehearsal, ollama):
    ollama.says(calls("book", day="Friday", time="7pm", party="2"))
    said = await rehearsal.say("a table at 7pm, 2 people, for @member_Friday")
    assert "which day" in said.text.lower()
