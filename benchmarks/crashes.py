"""`kill -9` at random moments, while guests book and change through the Slack and Discord fakes.

    python -m benchmarks.crashes [--kills 200] [--postgres]

One send in ten gets a 429 or a 500, and messages are delivered again. With --postgres, three
processes share a server of the benchmark's own, which is also crashed and restarted.
"""

import argparse
import asyncio
import logging
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.crashes import FAULTS, storm
from tests.support.postgres import Server


async def main(kills, postgres):
    began = time.monotonic()
    logging.getLogger("aiohttp.server").disabled = True  # the fakes see each kill as an error
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Server()) if postgres else None
        db = server.url if server else str(folder / "crashes.db")
        tally = await storm(folder, db, kills, processes=3 if server else 1, server=server)
    for name, number in tally.items():
        print(f"{number:>8,} {name}")
    print(f"{time.monotonic() - began:>8,.0f} seconds")
    return any(tally[fault] for fault in FAULTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true")
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
