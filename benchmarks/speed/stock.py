"""Maitred beside the stock agent, both over the line protocol."""

import json
import shlex
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import mean, median

import psutil

from benchmarks import replay

HERE = Path(__file__).parent.parent
HALL, CHAT = HERE / "venues" / "hall.toml", HERE / "conversations" / "chat.jsonl"
MAITRED = Path(sys.executable).with_name("maitred")
AGENTS = shlex.join([str(MAITRED)]), shlex.join([sys.executable, str(HERE / "stock_agent.py")])
HEADING = ["Measure", "Maitred", "Stock agent", "Maitred ÷ stock"]


def row(measure, ours, theirs, unit):
    return [measure, f"{ours:,.2f} {unit}", f"{theirs:,.2f} {unit}", f"{ours / theirs:.3f}"]


def scripts(path, options):
    return [json.loads(line) for line in path.read_text().splitlines()[: options.first]]


def new_bot(agent, folder):
    return replay.Bot(agent, HALL, "none", Path(tempfile.mkdtemp(dir=folder)))


def timed(work, *arguments, **keywords):
    began = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - began


async def start_up(folder, options):
    first = {"user": "ana", "text": "table for 4 on friday at 7", "now": "2027-03-10T11:00"}
    seconds, megabytes = ([], []), ([], [])
    for _ in range(options.repeats):
        for side, agent in enumerate(AGENTS):
            began = time.perf_counter()
            bot = new_bot(agent, folder)
            bot.send(first)
            seconds[side].append(time.perf_counter() - began)
            bot.send(first | {"text": "yes"})
            megabytes[side].append(psutil.Process(bot.process.pid).memory_info().rss / 1e6)
            bot.stop()
    helps = [
        timed(subprocess.run, [MAITRED, "--help"], capture_output=True, check=True)
        for _ in range(options.repeats)
    ]
    return [
        HEADING,
        row("Start to first reply, new database", *map(median, seconds), "s"),
        row("Resident memory after a booking", *map(median, megabytes), "MB"),
        ["`--help`", f"{median(helps):.2f} s", "", ""],
    ]


async def turn_without_model(folder, options):
    sets = [scripts(path, options) for path in options.conversations]
    medians = [
        median(
            1000 * seconds
            for batch in sets
            for outcome in replay.replay(batch, agent, HALL, "none")
            for seconds in outcome.seconds
        )
        for agent in AGENTS
    ]
    return [HEADING, row("Median turn with no model", *medians, "ms")]


async def long_conversation(folder, options):
    """One guest who can't settle on a time. Each figure is the median of eleven turns."""
    early, late, disk = [], [], []
    for agent in AGENTS:
        bot, random, times = new_bot(agent, folder), Random(options.seed), []
        for turn in range(305):
            ask = f"{random.randint(2, 9)} people on friday at {random.randint(1, 9)}pm"
            now = datetime(2027, 3, 10, 11) + timedelta(seconds=20 * turn)
            line = {"user": "ana", "text": f"make it {ask}" if turn else ask}
            times.append(1000 * timed(bot.send, line | {"now": now.isoformat()}))
        database = Path(bot.options[-1])
        disk.append(sum(f.stat().st_size for f in database.parent.glob("bot.db*")) / 1e6)
        early.append(median(times[4:15]))
        late.append(median(times[294:]))
        bot.stop()
    return [
        HEADING,
        row("Turn 10", *early, "ms"),
        row("Turn 300", *late, "ms"),
        row("Turn 300 ÷ turn 10", late[0] / early[0], late[1] / early[1], "×"),
        row("Disk after 300 turns, while running", *disk, "MB"),
    ]


async def with_model(folder, options):
    """Each agent starts with the other's prompt in the model's cache, and is then timed warm."""
    maitred, stock = AGENTS
    files = options.conversations

    def replayed(agent):
        outcomes = {}
        for path in files:
            outcomes[path] = replay.replay(scripts(path, options), agent, HALL, options.model)
            print(path.stem, agent, replay.summary(outcomes[path]), file=sys.stderr)
        return outcomes

    theirs = replayed(stock)  # the replay's opening "hello" warms it
    cold = replayed(maitred)
    doctor = [MAITRED, "doctor", "--config", HALL, "--model", options.model]
    subprocess.run(doctor, cwd=folder, capture_output=True)  # it waits for the model's answer
    ours, rows = replayed(maitred), []
    for path in files:
        both = [replay.summary(side[path]) for side in (ours, theirs)]
        rows += [
            [f"{path.stem}: right", *(f"{result['success']:.1%}" for result in both), ""],
            [f"{path.stem}: wrong bookings", *(str(r["wrong_bookings"]) for r in both), ""],
        ]
    usual = mean(turns(theirs))
    rows.append(row("Mean reply", mean(turns(ours)), usual, "ms"))
    rows.append(row("Mean reply, model cold at the start", mean(turns(cold)), usual, "ms"))
    if asked := turns(ours, least_calls=1):
        measure = f"A turn that calls the model ({len(asked)} of {len(turns(ours))})"
        rows.append(row(measure, mean(asked), usual, "ms"))
    return [HEADING, *rows]


def turns(outcomes, least_calls=0):
    return [
        1000 * seconds
        for batch in outcomes.values()
        for outcome in batch
        for seconds, calls in zip(outcome.seconds, outcome.model_calls, strict=True)
        if calls >= least_calls
    ]
