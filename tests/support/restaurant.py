"""The real bot behind the terminal adapter, with a clock that the test sets."""

import tomllib
from contextlib import AsyncExitStack
from datetime import date, datetime
from pathlib import Path

from adapters.terminal import STAFF, InputLine, Terminal
from bot.cli.wiring import open_bot
from bot.config import Config
from bot.domain.booking import Status
from bot.domain.hours import local
from bot.store import bookings
from tests.support.encoder import ENCODER

ROOT = Path(__file__).parents[2]
VENUES = ROOT / "benchmarks" / "venues"


def venue(name="bistro", **sections):
    """A benchmark venue. A dict adds keys to a section; anything else replaces it."""
    document = tomllib.loads((VENUES / f"{name}.toml").read_text(encoding="utf-8"))
    for key, value in sections.items():
        document[key] = document.get(key, {}) | value if isinstance(value, dict) else value
    return Config.model_validate(document)


class Restaurant:
    def __init__(self, house, db, folder, now="2027-03-09T12:00", model="none", **options):
        self.house, self.db, self.folder = house, db, folder
        self.now = now
        self.options = {"model": model, "encoder": ENCODER, "staff": [STAFF], **options}

    async def __aenter__(self):
        self.stack = AsyncExitStack()
        bot = open_bot(self.house, self.db, **self.options)
        self.app = await self.stack.enter_async_context(bot)
        self.terminal = Terminal(self.app, self.folder)
        await self.app.attach(self.terminal)
        return self

    async def __aexit__(self, *error):
        await self.stack.aclose()

    async def restart(self):
        await self.__aexit__()
        await self.__aenter__()

    async def reopen_as(self, house):
        """Start again on an edited config. Returns what went out on starting."""
        self.house = house
        await self.restart()
        return await self.send()

    async def send(self, now=None, **line):
        self.now = now or self.now
        return await self.terminal.exchange(InputLine(now=datetime.fromisoformat(self.now), **line))

    async def say(self, text, user="ana", **line):
        return await self.send(text=text, user=user, **{"name": user.title(), **line})

    async def press(self, label, user="ana", **line):
        return await self.send(press=label, user=user, **{"name": user.title(), **line})

    async def host(self, command, **line):
        return await self.say(f"/host {command}", user="boss", staff=True, **line)

    async def book(self, text, user="ana"):
        """Ask, confirm, and return the new booking."""
        before = {booking.code for booking in await self.bookings()}
        await self.say(text, user)
        said = await self.press("Confirm", user)
        new = [booking for booking in await self.bookings() if booking.code not in before]
        assert len(new) == 1, said.text
        return new[0]

    async def bookings(self):
        async with self.app.runtime.database.reading() as session:
            return await bookings.between(session, date.min, date.max)

    async def sheet(self):
        """What stands in the book, as (user, local time, party)."""
        return [
            (b.guest.partition(":")[2], f"{local(self.house, b.starts):%Y-%m-%d %H:%M}", b.party)
            for b in await self.bookings()
            if b.status is not Status.CANCELLED
        ]


class Manager:
    """Shorthand for what staff do at a `Restaurant`."""

    def __init__(self, restaurant: Restaurant):
        self.restaurant = restaurant

    async def add(self, line, command="add", **more):
        """Run a command that must make one booking, and return it."""
        before = {booking.code for booking in await self.restaurant.bookings()}
        said = await self.restaurant.host(f"{command} {line}", **more)
        new = [b for b in await self.restaurant.bookings() if b.code not in before]
        assert len(new) == 1, said.text
        return new[0]

    async def press(self, label, **more):
        return await self.restaurant.press(label, "boss", staff=True, **more)

    async def now(self, booking):
        """The booking as it stands."""
        return next(b for b in await self.restaurant.bookings() if b.code == booking.code)

    async def refused(self, line, **more):
        """Run a command that must change no booking, and return the reply's text."""
        before = await self.restaurant.bookings()
        said = await self.restaurant.host(line, **more)
        assert await self.restaurant.bookings() == before, said.text
        return said.text


def told(said, user):
    """The notices that went to one user, or to "staff"."""
    return [notice.text for notice in said.notices if notice.user == user]
