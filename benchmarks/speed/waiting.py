"""A full night in a 50-table room: what forty waiting parties cost everyone else."""

import time
from random import Random
from statistics import median

from tests.support.restaurant import Restaurant, venue

SEATS = [2] * 20 + [4] * 20 + [6] * 10
HOUSE = venue(tables=[{"name": f"T{n}", "seats": seats} for n, seats in enumerate(SEATS)])
TIMES = ["6pm", "6:30pm", "7pm", "7:30pm", "8pm", "8:30pm", "9pm"]
WAITING = 40


async def full_night(folder, options):
    random = Random(options.seed)
    async with Restaurant(HOUSE, str(folder / "book.db"), folder) as room:
        for number in range(600):
            at, party = random.choice(TIMES), random.choice([2, 2, 3, 4, 4, 5, 6])
            await room.host(f"add fri {at} {party} Party{'s' * (number % 9)}")
        alone = await _other_turns(room, "a", options.repeats)
        joining = 0
        for number in range(WAITING):
            at, party = random.choice(TIMES[2:5]), random.choice([3, 4, 4, 5, 6])
            user = f"waiter{number}"
            said = await room.say(f"{party} people on friday at {at}", user)
            assert "Join the waitlist" in said.buttons
            joining += await _cpu(room.say("waitlist me, an hour either way", user))
        beside = await _other_turns(room, "b", options.repeats)
    return [
        ["50 tables, CPU", "Nobody waiting", f"{WAITING} waiting", "Ratio"],
        *(
            [turn, f"{alone[turn]:.1f} ms", f"{ms:.1f} ms", f"{ms / alone[turn]:.2f}"]
            for turn, ms in beside.items()
        ),
        [f"All {WAITING} joins", "", f"{joining:.0f} ms", ""],
    ]


async def _other_turns(room, prefix, repeats):
    """A guest takes a late table on the same night, which nobody waiting can use."""
    ask = "2 people on friday at 11:30pm"
    turns = {
        "Summary": ask,
        "No": "no",
        "Summary again": ask,
        "Yes": "yes",
        "Cancel: summary": "cancel my booking",
        "Cancel: yes": "yes",
    }
    spent = {turn: [] for turn in turns}
    for number in range(repeats):
        for turn, text in turns.items():
            spent[turn].append(await _cpu(room.say(text, f"{prefix}{number}")))
    return {turn: median(spent[turn]) for turn in turns if turn != "Summary again"}


async def _cpu(turn):
    began = time.process_time()
    await turn
    return 1000 * (time.process_time() - began)
