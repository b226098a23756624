"""A platform whose faults a test chooses."""

import asyncio
import itertools

from bot.chat import Address, Message

FRIDAY = "/book day:friday time:7pm party:2"
IDS = itertools.count()


def message(text, user="ana", platform="slack", id=None, **fields):
    origin = Address(platform=platform, user=user)
    return Message(id=id or str(next(IDS)), origin=origin, name=user.title(), text=text, **fields)


async def rows(restaurant, sql):
    async with restaurant.door.office.reading() as desk:
        return await desk.session.run(sql)


class StandIn:
    def __init__(self, name="slack", exclusive=False):
        self.name, self.exclusive, self.connected = name, exclusive, False
        self.sent, self.tried = [], []
        self.fault = lambda parcel: None  # the error for a parcel, if any
        self.open_faults, self.listen_faults = [], []
        self.unsafe = None

    def texts(self, user="ana"):
        return [parcel.reply.text for parcel in self.sent if parcel.to.user == user]

    async def open(self, reception):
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

    async def send(self, parcel):
        self.tried.append(parcel)
        if error := self.fault(parcel):
            raise error
        self.sent.append(parcel)

    async def close(self):
        pass
