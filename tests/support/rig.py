"""An adapter on its loopback platform, before a reception that only takes notes."""

import asyncio
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from adapters.discord import Discord
from adapters.slack import Slack
from bot.config import PlatformSettings
from bot.messages import OutboxItem, Reply
from bot.platforms import Absence, Form, Option, Signature
from tests.support.fakes.loopback import Member

# Discord's ids are digits and Slack's start with a letter, so each platform puts its own in front.
NAMES = ("ana", "ben", "boss", "waiter", "admin", "rival")
FIELDS = (
    Option("day", "Day", choices=("today", "tomorrow")),
    Option("party", "How many", kind="number"),
    Option("notes", "Anything that we should know, such as an allergy or a birthday", kind="long"),
    Option("sheet", "A spreadsheet", kind="file"),
)


def cast(fake):
    """Two guests; staff by id, by role and as an admin; and the admin of somewhere else."""
    prefix = "U" if fake.name == "slack" else "10000000000000000"
    ids = {name: f"{prefix}{number}" for number, name in enumerate(NAMES, 1)}
    for name, id in ids.items():
        roles = (fake.staff_role,) * (name == "waiter")
        fake.members[id] = Member(name.title(), name == "admin", roles, name == "rival")
    return ids


def workplace(fake, ids):
    return {
        "id": fake.id,
        "staff_users": [ids["boss"]],
        "staff_roles": [fake.staff_role],
        "staff_channel": fake.staff_channel,
        "api_url": fake.api_url,
    }


def adapter_for(fake, settings):
    return (Slack if fake.name == "slack" else Discord)(settings, *fake.environment.values())


@asynccontextmanager
async def listening(adapter, fake):
    task = asyncio.create_task(adapter.listen())
    try:
        await fake.ready(len(fake.sockets) + 1, timeout=10)
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


class Notebook:
    signatures = (Signature("book", "Book", FIELDS), Signature("host day", "The day", FIELDS))

    def __init__(self):
        self.messages = asyncio.Queue()
        self.refusal = None
        self.writable = asyncio.Event()
        self.writable.set()

    async def receive(self, message):
        await self.writable.wait()
        self.messages.put_nowait(message)
        return self.refusal

    async def absence(self, platform):
        return Absence([], datetime.now(UTC))

    def form_for(self, command):
        return Form("Book a table", command, FIELDS) if command == "/book" else None


class Rig:
    def __init__(self, fake, stack):
        self.fake, self.stack, self.notebook, self.ids = fake, stack, Notebook(), cast(fake)
        self.ana, self.boss, self.keys = self.ids["ana"], self.ids["boss"], iter(range(10**6))

    async def open(self, **settings):
        """Another process, which can send but does not listen."""
        adapter = adapter_for(
            self.fake, PlatformSettings(**workplace(self.fake, self.ids) | settings)
        )
        self.stack.push_async_callback(adapter.close)
        await adapter.open(self.notebook)
        return adapter

    async def start(self, **settings):
        self.adapter = await self.open(**settings)
        await self.stack.enter_async_context(listening(self.adapter, self.fake))
        return self

    async def heard(self):
        return await asyncio.wait_for(self.notebook.messages.get(), 5)

    def item(self, message, text="Hello", **reply):
        """As it comes back out of the database."""
        key, reply = f"k{next(self.keys)}", Reply(text=text, **reply)
        item = OutboxItem(key=key, to=message.origin, reply=reply, answers=message.id)
        return OutboxItem.model_validate_json(item.model_dump_json())

    async def answer(self, message, text="Hello", **reply):
        before = len(self.fake.seen)
        await self.adapter.send(self.item(message, text, **reply))
        return self.fake.seen[before:]
