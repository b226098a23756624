"""How often the reader is sure, and how often it is sure and wrong, with no model.

python -m benchmarks.sureness CONVERSATIONS.jsonl... [--show N]
"""

import argparse
import asyncio
import json
import tempfile
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from adapters.terminal import InputLine
from benchmarks.replay import converse, judge
from bot.domain.booking import Status
from bot.domain.hours import local
from graphs import reader
from tests.support.restaurant import Restaurant, venue


class WatchedBot:
    """What `replay` drives, but in this process, where each reading can be seen."""

    def __init__(self, runner, restaurant):
        self.runner, self.restaurant, self.readings = runner, restaurant, []

    def read(self, text, context, read=reader.read):
        self.readings.append(read(text, context))
        return self.readings[-1]

    def send(self, message):
        line = InputLine(**message | {"now": datetime.fromisoformat(message["now"])})
        with patch.object(reader, "read", self.read):
            return self.runner.run(self.restaurant.terminal.exchange(line)).model_dump()

    def bookings(self):
        return [
            {"date": f"{wall:%Y-%m-%d}", "time": f"{wall:%H:%M}", "party": str(b.party)}
            | {"user": b.guest, "name": b.name, "notes": b.notes, "status": b.status.value}
            for b in self.runner.run(self.restaurant.bookings())
            for wall in [local(self.restaurant.house, b.starts)]
            if b.status is not Status.CANCELLED
        ]


def replayed(scripts):
    """Each conversation's outcome, with its readings."""
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        hall = Restaurant(venue("hall"), f"{folder}/bot.db", Path(folder))
        bot, results = WatchedBot(runner, runner.run(hall.__aenter__())), []
        for script in scripts:
            bot.readings = []
            results.append((converse(bot, script), bot.readings))
        bookings = bot.bookings()
        runner.run(hall.__aexit__())
    for outcome, _ in results:
        judge(outcome, bookings)
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("conversations", type=Path, nargs="+")
    parser.add_argument("--show", type=int, default=0, help="failed conversations to print")
    options = parser.parse_args()
    for path in options.conversations:
        lines = path.read_text(encoding="utf-8").splitlines()
        results = replayed([json.loads(line) for line in lines])
        failed = [(outcome, readings) for outcome, readings in results if outcome.faults]
        for outcome, readings in failed[: options.show]:
            print(outcome.script["id"], *outcome.transcript, *readings, *outcome.faults, sep="\n  ")
        sure = [reading.sure for _, readings in results for reading in readings]
        print(
            f"{path.stem}: {len(results)} conversations,"
            f" {1 - len(failed) / len(results):.1%} right,"
            f" {sum(outcome.wrong_booking for outcome, _ in failed)} wrong bookings,"
            f" {sum(all(r.sure for r in readings) for _, readings in failed)} failed while sure,"
            f" sure of {sum(sure) / len(sure):.1%} of turns"
        )


if __name__ == "__main__":
    main()
