"""Times every feature through every interface, and the stock agent in the same run.

    python -m benchmarks.speed [--model ollama:NAME --conversations FILE ...] [--only PART ...]

Run it on a quiet machine. It prints Markdown tables.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks.speed import crowd, features, long_messages, reading, stock, waiting

PARTS = {
    "start": stock.start_up,
    "reader": reading.each_message,
    "messages": long_messages.long_messages,
    "turn": stock.turn_without_model,
    "long": stock.long_conversation,
    "features": features.every_feature,
    "waiting": waiting.full_night,
    "crowd": crowd.five_hundred_at_once,
    "model": stock.with_model,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--model", help="the model for both agents; without it, that part is left out"
    )
    parser.add_argument("--conversations", nargs="+", type=Path, default=[stock.CHAT])
    parser.add_argument("--first", type=int, default=40, help="conversations from each file")
    parser.add_argument("--history", type=int, default=500_000, help="past bookings")
    parser.add_argument("--repeats", type=int, default=9, help="of each feature")
    parser.add_argument("--guests", type=int, default=500, help="in the crowd")
    parser.add_argument("--seed", type=int, default=0, help="another seed gives other inputs")
    options = parser.parse_args()
    for part in options.only:
        if part == "model" and not options.model:
            continue
        with tempfile.TemporaryDirectory() as folder:
            heading, *rows = asyncio.run(PARTS[part](Path(folder), options))
        for row in heading, ["---"] * len(heading), *rows:
            print("|", " | ".join(row), "|")
        print(flush=True)


if __name__ == "__main__":
    main()
