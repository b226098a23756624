"""A long run, to see memory and disk level off."""

import itertools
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
