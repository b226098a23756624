"""A long run, to see memory and disk level off.

    python -m benchmarks.soak [--turns 100000]

New guests keep coming, one regular never stops talking, and each turn moves the clock on by two
minutes, so 100,000 turns are 139 days. Only the bookings and their history should keep growing.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tests.support.soak import soak


async def main(turns):
    headings = "resident MB", "checkpoints", "not the book", "the book", "WAL"
    print(f"{'turns':>8}" + "".join(f"{heading:>13}" for heading in headings))
    with tempfile.TemporaryDirectory() as folder:
        async for sample in soak(Path(folder), turns, every=turns // 10):
            print(sample, flush=True)
    print(f"{time.process_time() / turns * 1000:.1f} ms of CPU a turn")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=100_000)
    asyncio.run(main(parser.parse_args().turns))
