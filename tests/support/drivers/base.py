"""What every driver does alike. A subclass supplies the platform and its `_verbs`."""

from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import datetime

from bot.cli.wiring import open_bot
from bot.config import PlatformSettings
from bot.services.clock import Clock
from tests.support.encoder import ENCODER
from tests.support.restaurant import Restaurant


@dataclass
class Said:
    """Everything that one action brought to the user who took it."""

    text: str = ""
    buttons: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    public: bool = False
    form: list = field(default_factory=list)  # the fields of a form that opened


class Driver:
    name: str
    staff = ()  # staff addresses beyond those in the config
    seen: list  # of `Seen`, oldest first
    ids: dict  # users' ids, by name
    general: str
    staff_channel: str

    def __init__(self, house, folder, db=None, model="none"):
        self.house, self.folder, self.model = house, folder, model
        self.db = db or str(folder / "maitred.db")
        self.clock = Clock(datetime(2027, 3, 9, 12, tzinfo=house.venue.timezone))
        self.forms = {}

    async def __aenter__(self):
        async with AsyncExitStack() as world:
            if settings := await self._build(world):
                self.house = self.house.model_copy(update={self.name: PlatformSettings(**settings)})
            self.process = await world.enter_async_context(AsyncExitStack())
            await self._start()
            self.world = world.pop_all()
        return self

    async def __aexit__(self, *error):
        await self.world.aclose()

    async def restart(self):
        await self.process.aclose()
        await self._start()

    async def at(self, now):
        """Move the clock, and run what is due."""
        self.clock.fixed = datetime.fromisoformat(now).replace(tzinfo=self.house.venue.timezone)
        await self.app.run_due()
        await self._settle()

    async def dm(self, user, text):
        return await self._turn(user, self._dm(user, text))

    async def mention(self, user, text):
        return await self._turn(user, self._mention(user, text))

    async def command(self, user, name, /, **options):
        """Such as `command("boss", "/host day", day="friday")`."""
        return await self._turn(user, self._command(user, name, options))

    async def press(self, user, label, on=None):
        """The latest such button that the user can see, or that on a reply to someone else."""
        whose = (self.ids[on or user], "")
        seen = [s for s in self.seen if label in s.buttons and s.user in whose]
        assert seen, f"no {label} button after {self.told(on or user)}"
        return await self._turn(user, self._press(user, seen[-1], label))

    async def fill(self, user, /, **values):
        return await self._turn(user, self._fill(user, self.forms.pop(user), values))

    async def upload(self, user, name, filename, data):
        """Give a file to the command `name`, in the way that is usual on this platform."""
        [field] = [o.name for o in self.app.commands.find(name)[0].options if o.kind == "file"]
        return await self._turn(user, self._upload(user, name, field, (filename, data)))

    def told(self, user):
        return [seen.text for seen in self.seen if seen.user == self.ids[user]]

    @property
    def staff_feed(self):
        return [seen for seen in self.seen if seen.channel == self.staff_channel and not seen.user]

    @property
    def in_public(self):
        return [s.text for s in self.seen if (s.channel, s.how) == (self.general, "public")]

    bookings = Restaurant.bookings

    async def sheet(self):
        """What stands in the book, as (user, local time, party)."""
        names = {id: name for name, id in self.ids.items()}
        return [(names.get(id, id), *rest) for id, *rest in await Restaurant.sheet(self)]

    async def _start(self):
        bot = open_bot(
            self.house,
            self.db,
            model=self.model,
            encoder=ENCODER,
            clock=self.clock,
            staff=self.staff,
        )
        self.app = await self.process.enter_async_context(bot)
        await self._connect()

    async def _settle(self):
        await self.app.idle()

    async def _turn(self, user, action):
        before = len(self.seen)
        form = await action
        await self._settle()
        if form:
            self.forms[user], fields = form
            return Said(form=fields)
        mine = [seen for seen in self.seen[before:] if seen.user == self.ids[user]]
        return Said(
            text="\n".join(seen.text for seen in mine if seen.text),
            buttons=[label for seen in mine for label in seen.buttons],
            files={name: data for seen in mine for name, data in seen.files.items()},
            public=any(seen.how == "public" for seen in mine),
        )
