"""A 200-table restaurant with a busy fortnight ahead and, if wanted, years of history."""

import tomllib
from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random

from bot.cli.venue import open_database
from bot.config import EXAMPLE, Config, WeatherSettings
from bot.domain.booking import Action, Booking, Event, Status
from bot.domain.hours import seatings
from bot.store import bookings

SEATS = [2] * 85 + [4] * 75 + [6] * 30 + [8] * 10
DAYS_AHEAD = 14
FIRST_NAMES = ["Ana", "Bo", "Chen", "Dara", "Eze", "Farah", "Gwen", "Hugo", "Ines", "Jun", "Kofi"]
STEMS = ["Okon", "Silv", "Naka", "Fair", "Lind", "Ross", "Abe", "Kow"]
SURNAMES = [stem + ending for stem in STEMS for ending in ("a", "er", "son")]


NO_WEATHER = WeatherSettings(url="http://127.0.0.1:9")


def venue_text(weather=NO_WEATHER):
    example = EXAMPLE.read_text(encoding="utf-8")
    return "\n".join(
        [
            example[: example.index("# --- Hours")],
            '[[shifts]]\nname = "Dinner"\ndays = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]',
            'first_seating = "17:00"\nlast_seating = "21:30"\nevery_minutes = 15',
            *(f'[[tables]]\nname = "T{n}"\nseats = {seats}' for n, seats in enumerate(SEATS, 1)),
            example[example.index("# --- What the bot may say") : example.index("# --- Platforms")],
            f'[weather]\nurl = "{weather.url}"\ncontact = "{weather.contact}"',
        ]
    )


async def stock_up(db, history, regulars):
    """Two sittings on every table each past day, and one on half of them each day ahead."""
    house, random = Config.model_validate(tomllib.loads(venue_text())), Random(0)
    now = datetime.now(UTC)
    today = now.astimezone(house.venue.timezone).date()

    def sitting(code, day, slot, table, status):
        starts, who = seatings(house, day)[slot].starts, random.randrange(60_000)
        return Booking(
            code=code,
            guest=random.choice(regulars) if who < 1000 and day < today else f"slack:P{who}",
            name=f"{FIRST_NAMES[who % 11]} {SURNAMES[who // 11 % 24]}",
            phone=f"07700 9{who:05}" if who % 2 else "",
            notes="nut allergy" if who % 9 == 0 else "",
            day=day,
            starts=starts,
            ends=starts + timedelta(minutes=90),
            party=SEATS[table] - random.randrange(2),
            tables=(f"T{table + 1}",),
            status=status,
            made_at=min(starts, now) - timedelta(days=random.randrange(20)),
        )

    def ahead():
        for n in range(DAYS_AHEAD * 100):
            day = today + timedelta(days=1 + n // 100)
            yield sitting(f"A{n:05}", day, random.randrange(19), n % 100 * 2, Status.CONFIRMED)

    def past():
        ends = [Status.FINISHED] * 18 + [Status.NO_SHOW, Status.CANCELLED]
        for n in reversed(range(history)):
            day, slot = today - timedelta(days=1 + n // 400), n % 2 * 11 + random.randrange(6)
            yield sitting(f"P{n:06}", day, slot, n % 400 // 2, random.choice(ends))

    async with open_database(db) as database:
        for made in ahead(), past():
            while batch := list(islice(made, 20_000)):
                async with database.transaction() as session:
                    await bookings.add(session, batch)
                    events = (
                        Event(b.code, b.made_at, b.guest, b.name, Action.BOOKED) for b in batch
                    )
                    await bookings.record(session, events)
