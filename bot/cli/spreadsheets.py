"""`maitred export`."""

import csv
import sys
from datetime import date
from pathlib import Path

from bot.cli.venue import find_venue, open_database
from bot.domain.hours import local
from bot.store import bookings


async def export(config: Path | None, db: str | None) -> None:
    house, db = find_venue(config, db, example=True)
    async with open_database(db) as database, database.reading() as session:
        writer = csv.writer(sys.stdout)
        writer.writerow(
            ["code", "date", "time", "party", "name", "status", "tables", "user", "phone", "notes"]
        )
        for b in await bookings.between(session, date.min, date.max):
            wall = local(house, b.starts)
            writer.writerow(
                [
                    b.code,
                    wall.date(),
                    f"{wall:%H:%M}",
                    b.party,
                    b.name,
                    b.status,
                    "+".join(b.tables),
                    b.guest,
                    b.phone,
                    b.notes,
                ]
            )
