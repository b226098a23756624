"""The CPU time of one whole turn, for the long messages that cost most.

    python -m benchmarks.speed.long_messages

Each figure is the worst of four states of a conversation, and the best of three tries.
"""

import asyncio
import tempfile
import time
import tomllib
from itertools import count
from pathlib import Path

from tests.support.restaurant import ROOT, Restaurant, venue

LENGTHS = 1000, 2000, 4000
TRIES = 3
TABLE = "table for 2 on friday at 7pm"
STATES = [], ["a table on friday"], [TABLE], [TABLE, "yes"]
# An opening, the unit that fills the message, and an ending.
MESSAGES = [
    ("what is ", "1+", "1"),
    ("", "7:30 ", ""),
    ("", "friday ", ""),
    ("", "tomorrow 7pm 4 people and ", ""),
    ("table for 4 friday at 7 ", "1", ""),
    ("table for me", ", @Ben", ""),
    ("is there parking? ", "👍", "?"),
    ("my son has a nut allergy ", "½", ""),
    ("", "nuts, ", ""),
    ("what can we do before dinner? ", "and ", ""),
    ("/plan ", "friday or ", ""),
    ("/book day: friday time: 7pm party: 2 notes: ", "a; ", ""),
]


def filled(message, length):
    opening, unit, ending = message
    return opening + unit * ((length - len(opening) - len(ending)) // len(unit)) + ending


async def milliseconds(restaurant, guest, state, text):
    for earlier in state:
        await restaurant.say(earlier, guest)
    began = time.process_time()
    await restaurant.say(text, guest)
    spent = 1000 * (time.process_time() - began)
    for leaving in "forget me", "yes":  # so that the room never fills
        await restaurant.say(leaving, guest)
    return spent


async def long_messages(folder, options=None):
    places = tomllib.loads((ROOT / "config.example.toml").read_text(encoding="utf-8"))["places"]
    guests = (f"guest{n}" for n in count())
    rows = [["One turn, CPU", *(f"{length:,} characters" for length in LENGTHS)]]
    # The bistro has no position, so no forecast is fetched.
    async with Restaurant(venue(places=places), str(folder / "long.db"), folder) as bistro:

        async def worst(message, length):
            # Each try differs, so that nothing is answered from a cache.
            texts = [filled(message, length - 30 * n) for n in range(TRIES)]
            tries = [
                [await milliseconds(bistro, next(guests), state, text) for text in texts]
                for state in STATES
            ]
            return f"{max(map(min, tries)):.0f} ms"

        for message in MESSAGES:
            label = "`{}` + `{}`…".format(*message).removeprefix("`` + ")
            rows.append([label, *[await worst(message, length) for length in LENGTHS]])
    return rows


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        heading, *figures = asyncio.run(long_messages(Path(scratch)))
    for row in heading, ["---"] * len(heading), *figures:
        print("|", " | ".join(row), "|")
