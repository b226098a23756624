"""The quick reader alone, on every message of the conversations."""

import time
from datetime import date
from statistics import mean, quantiles

from benchmarks.speed.stock import HALL, scripts
from bot import config
from graphs import reader
from tests.support.encoder import ENCODER


async def each_message(folder, options):
    context = reader.ReaderContext(
        config.load(HALL), date(2027, 3, 10), "", "", frozenset(), 1, False, encoder=ENCODER
    )
    reader.read("hello", context)  # loads the trained files
    spent = []
    for path in options.conversations:
        for turn in (turn for script in scripts(path, options) for turn in script["turns"]):
            began = time.process_time()
            reader.read(turn if isinstance(turn, str) else turn["text"], context)
            spent.append(1000 * (time.process_time() - began))
    figures = mean(spent), quantiles(spent, n=100)[-1], max(spent)
    return [
        ["The quick reader, CPU", "Mean", "99th percentile", "Worst"],
        [f"{len(spent)} messages", *(f"{ms:.2f} ms" for ms in figures)],
    ]
