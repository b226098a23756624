"""The project's own model-written conversations, replayed through the whole bot with no model."""

import json

import pytest

from bot.domain.booking import Status
from tests.support.restaurant import ROOT, venue

LINES = (ROOT / "benchmarks" / "conversations" / "regression.jsonl").read_text(encoding="utf-8")
SCRIPTS = [json.loads(line) for line in LINES.splitlines()]


@pytest.mark.parametrize("kind", sorted({script["kind"] for script in SCRIPTS}))
async def test_a_conversation_leaves_just_the_bookings_that_the_guest_meant(kind, open_restaurant):
    hall = await open_restaurant(venue("hall"))
    scripts = [script for script in SCRIPTS if script["kind"] == kind]
    for script in scripts:
        for turn in script["turns"]:
            turn = {"text": turn} if isinstance(turn, str) else turn
            user = script["id"] + turn.get("user", "")
            await hall.say(turn["text"], user, now=script["now"])

    wanted = [(script["id"], booking) for script in scripts for booking in script["expect"]]
    assert sorted(await hall.sheet()) == sorted(
        (user, f"{booking['date']} {booking['time']}", booking["party"]) for user, booking in wanted
    )
    standing = [b for b in await hall.bookings() if b.status is not Status.CANCELLED]
    by_user = {booking.guest.partition(":")[2]: booking for booking in standing}
    for user, booking in wanted:
        for key in booking.keys() & {"name", "notes"}:
            assert booking[key].lower() in getattr(by_user[user], key).lower()


async def test_a_yes_that_carries_a_change_brings_a_new_summary(bistro):
    await bistro.say("4 on friday at 7pm")
    assert "5 people" in (await bistro.say("yes but make it 5")).text
    assert await bistro.sheet() == []


async def test_two_answers_that_cannot_be_read_bring_the_form(bistro):
    await bistro.say("table on friday at 7pm")
    assert "Booking form" not in (await bistro.say("me and my family")).buttons
    assert "Booking form" in (await bistro.say("me and my family")).buttons
