"""How long `maitred import` and `export` take, and how long an import keeps another writer waiting.

python -m benchmarks.importing [--rows 50000] [--export-rows 500000]
"""

import argparse
import csv
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path

import psutil

from bot import config
from bot.domain.hours import Timetable, local

ROOT = Path(__file__).parent.parent
MAITRED = Path(sys.executable).with_name("maitred")
EXAMPLE, HALL = ROOT / "config.example.toml", ROOT / "benchmarks/venues/hall.toml"
HEADER = ["Date", "Time", "Name", "Covers", "Phone", "Table", "Notes"]
# A name, a venue, bookings a day and the kind of file.
CASES = [
    ("an ordinary book", EXAMPLE, 30, "csv"),
    ("the same as xlsx", EXAMPLE, 30, "xlsx"),
    ("overbooked", EXAMPLE, 90, "csv"),
    ("1,000 a day", HALL, 1000, "csv"),
]


def diary(venue: Path, a_day: int):
    """Rows from tomorrow on. A third name a table, which may be taken."""
    house, rng = config.load(venue), random.Random(1)
    for n in count(1):
        times = Timetable(house, date.today() + timedelta(days=n)).times
        for guest in range(a_day if times else 0):
            wall, party = local(house, rng.choice(times)), rng.choice([1, 2, 2, 2, 3, 4, 4, 6])
            table = rng.choice(house.tables).name if guest % 3 == 0 else ""
            phone = f"07700 {rng.randrange(10**6):06}"
            yield [f"{wall:%F}", f"{wall:%H:%M}", f"Guest {n}-{guest}", party, phone, table, "Cake"]


def save(path: Path, rows) -> None:
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([HEADER, *rows])
        return
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [HEADER, *rows]:
        sheet.append(row)
    book.save(path)


def run(*words, venue: Path, db: Path) -> str:
    """Times a command, while this process takes the write lock twenty times a second."""
    output, started, wait, peak = db.with_suffix(".out"), time.perf_counter(), 0.0, 0
    with output.open("w") as out:
        child = subprocess.Popen([MAITRED, *words, "--config", venue, "--db", db], stdout=out)
    process = psutil.Process(child.pid)
    while child.poll() is None:
        peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        if db.with_suffix(".db-wal").exists():
            with closing(sqlite3.connect(db, timeout=60)) as other:
                asked = time.perf_counter()
                other.execute("BEGIN IMMEDIATE")
                wait = max(wait, time.perf_counter() - asked)
        time.sleep(0.05)
    took = time.perf_counter() - started
    with output.open() as out:
        said = out.readline().strip() if words[0] == "import" else f"{sum(1 for _ in out):,} rows."
    return f"{took:5.1f} s ({cpu:4.1f} CPU), {peak >> 20:3} MB, longest wait {wait:.2f} s. {said}"


def grow(db: Path, rows: int) -> None:
    """Copies of the bookings under new codes, up to this many."""
    with closing(sqlite3.connect(db)) as book, book:
        book.execute("CREATE TEMP TABLE copy AS SELECT * FROM bookings")
        while (missing := rows - book.execute("SELECT count(*) FROM bookings").fetchone()[0]) > 0:
            book.execute("UPDATE copy SET code = code || 'X'")
            book.execute("INSERT INTO bookings SELECT * FROM copy LIMIT ?", [missing])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--export-rows", type=int, default=500_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for n, (name, venue, a_day, kind) in enumerate(CASES):
            file, db = Path(folder, f"{n}.{kind}"), Path(folder, f"{n}.db")
            save(file, islice(diary(venue, a_day), options.rows))
            print(f"{name:18}", run("import", file, venue=venue, db=db), flush=True)
        file, db = Path(folder, "0.csv"), Path(folder, "0.db")
        print(f"{'the first again':18}", run("import", file, venue=EXAMPLE, db=db), flush=True)
        print(f"{'export':18}", run("export", venue=EXAMPLE, db=db), flush=True)
        grow(db, options.export_rows)
        print(f"{'export':18}", run("export", venue=EXAMPLE, db=db))


if __name__ == "__main__":
    main()
