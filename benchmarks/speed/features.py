"""Each feature through each interface, in one room with no history and with years of it."""

import re
import shutil
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from random import Random
from statistics import median

from benchmarks.speed import big_room
from benchmarks.speed.interfaces import BOSS, INTERFACES, PREFIXES
from tests.support.fakes.weather import FakeMet


def script(random, guest):
    """Feature, verb, arguments, and words that the reply must have for the timing to count."""
    day = date.today() + timedelta(days=random.randint(1, 6))
    named = random.choice([f"{day:%A}", f"{day.day} {day:%B}", f"{day:%a} {day.day} {day:%b}"])
    party, hour = random.randint(1, 6), random.randint(6, 8)
    surname, bill = random.choice(big_room.SURNAMES), random.randint(4000, 30000) / 100
    said = [
        ("Free times", f"what times are free on {named} for {party} people?", ":"),
        ("Summary", f"{hour}:{random.choice([15, 30, 45])}pm please", "book it"),
        ("Book", "yes", "booked"),
        ("Question about the venue", "is there parking nearby?", "car park"),
        ("Change: summary", f"can we move it to {hour}pm", "make the change"),
    ]
    return [
        *((feature, "say", (guest, text), {}, expect) for feature, text, expect in said),
        ("Change: Confirm button", "press", (guest, "Confirm"), {}, "is now"),
        ("`/bookings`", "command", (guest, "/bookings"), {}, "Your bookings"),
        ("Outing", "say", (guest, "what can we do before dinner? no museums"), {}, "MET"),
        ("Sum", "say", (guest, f"split {bill} between {party + 1} with 12% tip"), {}, "tip"),
        ("Cancel: summary", "say", (guest, "cancel my booking"), {}, "cancel"),
        ("Cancel", "say", (guest, "yes"), {}, "cancelled"),
        ("`/host day`", "command", (BOSS, "/host day"), {"day": str(day)}, "covers"),
        ("`/host find`", "command", (BOSS, "/host find"), {"guest": surname}, surname),
        (
            "`/host add`",
            "command",
            (BOSS, "/host add"),
            {"day": str(day), "time": f"{hour}pm", "party": party, "name": "Quill"},
            "Quill",
        ),
        (
            "`/host edit`",
            "command",
            (BOSS, "/host edit"),
            {"booking": None, "time": "9pm"},
            "21:00",
        ),
        ("`/host cancel`", "command", (BOSS, "/host cancel"), {"booking": None}, "ancelled"),
        ("`/host pause`", "command", (BOSS, "/host pause"), {"day": str(day)}, "aused"),
        ("`/host resume`", "command", (BOSS, "/host resume"), {"day": str(day)}, ""),
        ("`/host waitlist`", "command", (BOSS, "/host waitlist"), {}, "wait"),
        ("`/host report`", "command", (BOSS, "/host report"), {}, "overs"),
        ("`/host status`", "command", (BOSS, "/host status"), {}, "odel"),
    ]


async def measure(person, guests, seed):
    random, times, code = Random(seed), defaultdict(list), ""
    for guest in guests:
        for feature, verb, arguments, options, expect in script(random, guest):
            options |= {"booking": code} if "booking" in options else {}
            times[feature].append(await getattr(person, verb)(*arguments, **options))
            assert expect in person.text, (feature, arguments, person.text)
            if feature == "`/host add`":
                code = re.search(r"\b[A-Z][A-Z\d]{4}\d\b", person.text)[0]
    return {feature: 1000 * median(seconds) for feature, seconds in times.items()}


async def every_feature(folder, options):
    guests = [str(2000 + n) for n in range(options.repeats)]
    regulars = [f"{name}:{prefix}{guest}" for name, prefix in PREFIXES.items() for guest in guests]
    results = {}
    for history in 0, options.history:
        stocked = folder / f"{history}.db"
        await big_room.stock_up(str(stocked), history, regulars)
        for name, interface in INTERFACES.items():
            (home := folder / "home").mkdir()
            db = shutil.copy(stocked, home / "book.db")
            async with FakeMet(lambda: datetime.now(UTC)) as met:
                venue = big_room.venue_text(met.settings)
                async with interface(home, str(db), venue) as person:
                    results[name, history] = await measure(person, guests, options.seed)
            shutil.rmtree(home)
    rows = [["Median ms: no history → with history", *map(str.title, INTERFACES), "Worst ratio"]]
    for feature in results["terminal", 0]:
        pairs = [(results[n, 0][feature], results[n, options.history][feature]) for n in INTERFACES]
        cells = [f"{new:.0f} → {old:.0f}" for new, old in pairs]
        rows.append([feature, *cells, f"{max(old / new for new, old in pairs):.2f}"])
    return rows
