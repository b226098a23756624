"""What both fakes have: a server, injected faults, and a record of what users saw."""

import asyncio
import itertools
import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aiohttp import web


@dataclass
class Seen:
    """A message from the bot."""

    text: str  # as it is displayed
    user: str = ""  # whom it is for; empty for a notice to a channel
    channel: str = ""
    thread: str = ""
    how: str = "public"  # or "ephemeral", or "dm"
    buttons: dict = field(default_factory=dict)  # by label
    files: dict = field(default_factory=dict)  # by name
    raw: object = None
    at: float = field(default_factory=time.monotonic)


@dataclass
class Member:
    name: str
    admin: bool = False
    roles: tuple = ()
    stranger: bool = False  # belongs to another server or workspace, and is an admin there


class Refused(Exception):
    """The platform's answer to a call that it does not accept."""


class Loopback:
    def __init__(self):
        self.members = {}  # by id; anyone else is a guest named after their id
        self.closed_dms = set()
        self.moved = {}  # where a file's path redirects to
        self.seen = []
        self.forms = defaultdict(asyncio.Queue)
        self.acks = {}  # seconds, by id
        self.calls = Counter()
        self.violations = []  # limits and rules that the bot broke
        self.delays = {}  # seconds, by a part of the path
        self.flakiness = 0.0  # the share of sends that get a 429 or a 500
        self.retry_after = 0.05
        self.token_seconds = 15 * 60
        self.sockets = []
        self._faults, self._blobs = [], {}
        self._unread = defaultdict(asyncio.Queue)
        self._numbers, self._random = itertools.count(1), random.Random(0)

    async def __aenter__(self):
        app = web.Application(client_max_size=30 * 2**20)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = f"{self.url}/api/"
        return self

    async def __aexit__(self, *error):
        await self.hang_up()
        await self._runner.cleanup()

    async def ready(self, sockets=1, timeout=30):
        await until(lambda: len(self.sockets) >= sockets, timeout)

    async def hang_up(self):
        for socket in list(self.sockets):
            await socket.close()

    async def reply(self, to, timeout=10):
        """The next message for this user, or the next notice in this channel."""
        async with asyncio.timeout(timeout):
            return await self._unread[to].get()

    def fail(self, path, status, times=1, after=0):
        """Let `after` calls whose path contains `path` through, then fail `times` of them."""
        self._faults.append((path, iter([0] * after + [status] * times)))

    def member(self, user):
        return self.members.get(user) or Member(f"Guest {user}")

    def _show(self, seen):
        self.seen.append(seen)
        self._unread[seen.user or seen.channel].put_nowait(seen)

    def _host(self, data):
        path = f"/files/{next(self._numbers)}"
        self._blobs[path] = data
        return self.url + path

    def _require(self, holds, rule):
        if not holds:
            self.violations.append(rule)
            raise self._invalid(rule)

    async def _handle(self, request):
        path = request.path
        for part, seconds in self.delays.items():
            if part in path:
                await asyncio.sleep(seconds)
        status = next(
            (s for part, left in self._faults if part in path and (s := next(left, 0))), 0
        )
        if not status and self._is_send(path) and self._random.random() < self.flakiness:
            status = self._random.choice([429, 500])
        if status:
            self.calls[status] += 1
            return self._fault(status)
        if path in self._blobs or path in self.moved:
            self.calls["download"] += 1
        if path in self.moved:
            return web.Response(status=302, headers={"Location": self.moved[path]})
        return await self._serve(request)


async def until(condition, timeout=10):
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.002)
