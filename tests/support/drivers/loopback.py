"""Drivers that go through real sockets, to a loopback fake."""

import asyncio

from tests.support.drivers.base import Driver
from tests.support.fakes.discord import FakeDiscord
from tests.support.fakes.loopback import until
from tests.support.fakes.slack import FakeSlack
from tests.support.rig import adapter_for, cast, listening, workplace


class OverLoopback(Driver):
    def close_dms(self, user):
        self.fake.closed_dms.add(self.ids[user])

    async def _build(self, world):
        self.fake = fake = await world.enter_async_context(self.Fake())
        self.ids, self.seen = cast(fake), fake.seen
        self.general, self.staff_channel = fake.general, fake.staff_channel
        world.callback(self._check_the_limits_were_kept)
        return workplace(fake, self.ids)

    def _check_the_limits_were_kept(self):
        assert self.fake.violations == []

    async def _connect(self):
        await until(lambda: not self.fake.sockets)
        self.adapter = adapter_for(self.fake, getattr(self.house, self.name))
        await self.app.attach(self.adapter)
        await self.process.enter_async_context(listening(self.adapter, self.fake))
        self.taken, receive = 0, self.app.receive

        async def counting(message):
            refusal = await receive(message)
            self.taken += 1
            return refusal

        self.app.receive = counting

    async def _do(self, verb, user, /, *arguments, **options):
        """Waits until the bot has taken the message, or has opened a form in its place."""
        before, forms = self.taken, self.fake.forms[self.ids[user]]
        await verb(self.ids[user], *arguments, **options)
        await until(lambda: self.taken > before or not forms.empty())
        if forms.empty():
            return None
        return (form := forms.get_nowait()), self.fake.fields(form)

    async def _settle(self):
        await self.app.idle()
        await asyncio.gather(*self.adapter.incoming.receiver.tasks, return_exceptions=True)

    async def _dm(self, user, text):
        return await self._do(self.fake.dm, user, text)

    async def _mention(self, user, text):
        return await self._do(self.fake.mention, user, text)

    async def _command(self, user, name, options):
        return await self._do(self.fake.command, user, name, **options)

    async def _press(self, user, seen, label):
        return await self._do(self.fake.press, user, seen, label)

    async def _fill(self, user, form, values):
        return await self._do(self.fake.submit, user, form, **values)


class LoopbackDiscord(OverLoopback):
    name, Fake = "discord", FakeDiscord

    async def _upload(self, user, name, field, file):
        return await self._command(user, name, {field: file})


class LoopbackSlack(OverLoopback):
    name, Fake = "slack", FakeSlack

    async def _upload(self, user, name, field, file):
        """A slash command can't carry a file, so it opens a form that does."""
        form, _ = await self._command(user, name, {})
        return await self._fill(user, form, {field: file})
