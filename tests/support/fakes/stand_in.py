"""A platform whose faults a test chooses."""

import asyncio
import itertools

from bot.messages import Address, Message
from bot.platforms import Capabilities

FRIDAY = "/book day:friday time:7pm party:2"
IDS = itertools.count()


def message(text, user="ana", platform="slack", id=None, **fields):
    origin = Address(platform=platform, user=user)
    return Message(id=id or str(next(IDS)), origin=origin, name=user.title(), text=text, **fields)


async def rows(restaurant, sql):
    async with restaurant.app.runtime.reading() as uow:
        return await uow.session.run(sql)


class StandIn:
    capabilities = Capabilities(buttons=True, forms=True, files=True)

    def __init__(self, name="slack", exclusive=False):
        self.name, self.exclusive, self.connected = name, exclusive, False
        self.sent, self.tried = [], []
        self.fault = lambda item: None  # the error for an item, if any
        self.open_faults, self.listen_faults = [], []
        self.unsafe = None

    def texts(self, user="ana"):
        return [item.reply.text for item in self.sent if item.to.user == user]

    async def open(self, bot):
        if self.open_faults:
            raise self.open_faults.pop()

    async def examine(self):
        if self.unsafe:
            raise self.unsafe
        return []

    async def listen(self):
        if self.listen_faults:
            raise self.listen_faults.pop()
        self.connected = True
        try:
            await asyncio.Future()
        finally:
            self.connected = False

    async def send(self, item):
        self.tried.append(item)
        if error := self.fault(item):
            raise error
        self.sent.append(item)

    async def close(self):
        pass
