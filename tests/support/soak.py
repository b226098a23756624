"""A long run, to see memory and disk level off.

    python -m tests.support.soak [--turns 100000]

New guests keep coming, one regular never stops talking, and each turn moves the clock on by two
minutes, so 100,000 turns are 139 days. Only the bookings and their history should keep growing.
"""

import argparse
import asyncio
import itertools
import tempfile
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import psutil

from bot.wording.intake_text import SET_ASIDE, TOO_FAST
from tests.support.restaurant import Restaurant, venue

BOOK = "'bookings', 'events'"


@dataclass
class Sample:
    turns: int
    resident: int
    checkpoints: int
    other: int  # every table but the bookings and their history
    book: int
    wal: int

    def __str__(self):
        sizes = self.resident, self.checkpoints, self.other, self.book, self.wal
        return f"{self.turns:>8,}" + "".join(f"{size / 1e6:>13.2f}" for size in sizes)


def chatter():
    for number in itertools.count():
        guest = f"guest{number}"
        yield guest, f"a table for {2 + number % 4} tomorrow"
        yield guest, f"{1 + number % 8}pm"
        yield guest, "yes" if number % 4 == 0 else "never mind"
        yield guest, "thanks"
        yield "regular", ("hello", "what are my bookings?")[number % 2]


async def measure(restaurant, turns):
    async with restaurant.app.runtime.reading() as uow:
        [sizes] = await uow.session.run(
            "SELECT total(pgsize) FILTER (WHERE tbl_name IN ('checkpoints', 'writes')) AS memory,"
            f" total(pgsize) FILTER (WHERE tbl_name NOT IN ({BOOK})) AS other,"
            f" total(pgsize) FILTER (WHERE tbl_name IN ({BOOK})) AS book"
            " FROM dbstat JOIN sqlite_master USING (name)"
        )
    wal = Path(f"{restaurant.db}-wal").stat().st_size
    return Sample(turns, psutil.Process().memory_info().rss, *map(int, sizes.values()), wal)


async def soak(folder, turns, every, step=timedelta(minutes=2)):
    now = datetime(2027, 3, 9, 12)
    async with Restaurant(venue("hall"), str(folder / "soak.db"), folder) as restaurant:
        for turn, (guest, text) in enumerate(itertools.islice(chatter(), turns), 1):
            said = await restaurant.say(text, guest, now=(now + turn * step).isoformat())
            assert said.text not in ("", SET_ASIDE.text, TOO_FAST.text), (text, said.text)
            for file in said.files:
                file.unlink()
            if turn % every == 0:
                yield await measure(restaurant, turn)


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
