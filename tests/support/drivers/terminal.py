"""The driver for the terminal, which has no forms: there their fields are typed."""

from adapters.terminal import STAFF, InputLine, Terminal
from tests.support.drivers.base import Driver
from tests.support.fakes.loopback import Seen
from tests.support.rig import NAMES


class AtTheTerminal(Driver):
    name, staff, general, staff_channel = "terminal", (STAFF,), "general", STAFF.channel

    async def _build(self, world):
        self.ids, self.seen = {name: name for name in NAMES}, []

    async def _connect(self):
        self.terminal = Terminal(self.app, self.folder)
        await self.app.attach(self.terminal)
        send = self.terminal.send

        async def watching(item):
            to, reply = item.to, item.reply
            private = to.user and (reply.private or not to.channel)
            buttons = {button.label: button.command for button in reply.buttons}
            files = {file.name: file.data for file in reply.files}
            how = "dm" if private else "public"
            self.seen.append(Seen(reply.text, to.user, to.channel, "", how, buttons, files))
            await send(item)

        self.terminal.send = watching

    async def _line(self, user, text, **line):
        staff = user in ("boss", "waiter", "admin")
        await self.terminal.exchange(
            InputLine(user=user, name=user.title(), staff=staff, text=text, **line)
        )

    async def _dm(self, user, text):
        await self._line(user, text)

    async def _mention(self, user, text):
        await self._line(user, text, channel=self.general)

    async def _command(self, user, name, options):
        await self._line(user, " ".join([name, *(f"{k}:{v}" for k, v in options.items())]))

    async def _press(self, user, seen, label):
        await self._line(user, seen.buttons[label], channel=seen.channel)

    async def _upload(self, user, name, field, file):
        (path := self.folder / file[0]).write_bytes(file[1])
        await self._line(user, name, file=path)
