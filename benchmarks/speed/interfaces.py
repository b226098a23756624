"""A person at each interface. Every verb returns the seconds until the whole reply was there."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

from benchmarks.speed.stock import MAITRED
from bot.wording.platform_text import WORKING
from tests.support.fakes.discord import FakeDiscord
from tests.support.fakes.loopback import Member
from tests.support.fakes.slack import FakeSlack
from tests.support.processes import Fleet

BOSS = "1000"
QUIET_SECONDS = 0.08  # a reply in several parts is over after this long


class AtTerminal:
    def __init__(self, process):
        self.process, self.text = process, ""

    async def say(self, user, text):
        return await self._send(user, text=text)

    async def press(self, user, label):
        return await self._send(user, press=label)

    async def command(self, user, name, /, **options):
        words = [name, *(f"{key}:{value}" for key, value in options.items())]
        return await self._send(user, text=" ".join(words))

    async def _send(self, user, **line):
        began = time.monotonic()
        line |= {"user": user, "staff": user == BOSS}
        self.process.stdin.write(json.dumps(line).encode() + b"\n")
        self.text = json.loads(await self.process.stdout.readline())["text"]
        return time.monotonic() - began


class AtPlatform:
    def __init__(self, fake, prefix):
        self.fake, self.prefix, self.latest, self.text = fake, prefix, {}, ""

    async def say(self, user, text):
        return await self._wait(user, self.fake.dm(self.prefix + user, text))

    async def press(self, user, label):
        return await self._wait(user, self.fake.press(self.prefix + user, self.latest[user], label))

    async def command(self, user, name, /, **options):
        return await self._wait(user, self.fake.command(self.prefix + user, name, **options))

    async def _wait(self, user, action):
        began = time.monotonic()
        await action
        parts = []
        while not parts or parts[0].text == WORKING:  # a sign of work, not the reply
            parts = [await self.fake.reply(self.prefix + user, timeout=120)]
        try:
            while True:
                parts.append(await self.fake.reply(self.prefix + user, QUIET_SECONDS))
        except TimeoutError:
            self.text = "\n".join(part.text for part in parts)
        self.latest[user] = next((part for part in parts if part.buttons), parts[0])
        return parts[-1].at - began


@asynccontextmanager
async def terminal(folder, db, venue):
    (config := folder / "venue.toml").write_text(venue, encoding="utf-8")
    arguments = ["chat", "--json", "--model", "none", "--config", config, "--db", db]
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        MAITRED, *arguments, stdin=pipe, stdout=pipe, limit=2**24
    )
    try:
        yield AtTerminal(process)
    finally:
        process.stdin.close()
        await process.wait()


def platform(kind, prefix):
    @asynccontextmanager
    async def interface(folder, db, venue):
        async with kind() as fake:
            fake.members[prefix + BOSS] = Member("Boss", admin=True)
            with Fleet(folder, db, [fake], venue=venue) as fleet:
                fleet.start()
                await fake.ready(timeout=120)
                yield AtPlatform(fake, prefix)
            assert not fake.violations, fake.violations

    return interface


PREFIXES = {"terminal": "", "discord": "", "slack": "U"}
INTERFACES = {
    "terminal": terminal,
    "discord": platform(FakeDiscord, PREFIXES["discord"]),
    "slack": platform(FakeSlack, PREFIXES["slack"]),
}
