"""The loopback Discord's one server, and its gateway."""

from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.fakes.loopback import Loopback

BOT, OWNER, SERVER, OTHER_SERVER, GENERAL, STAFF_CHANNEL, STAFF_ROLE, ADMIN_ROLE = map(
    str, range(900_000_000_000_000_001, 900_000_000_000_000_009)
)
VIEW, EVERYDAY = 1 << 10, 1 << 10 | 1 << 11 | 1 << 15
WHEN = "2027-03-09T12:00:00+00:00"


class Gateway(Loopback):
    def __init__(self):
        super().__init__()
        self._sequence, self._recent = 0, deque(maxlen=1000)

    # Payloads

    def _snowflake(self):
        return str(10**18 + next(self._numbers))

    def _file(self, name, data):
        url = self._host(data)
        file = {"id": self._snowflake(), "filename": name, "size": len(data)}
        return file | {"url": url, "proxy_url": url}

    def _user(self, id):
        user = {"id": id, "username": self.member(id).name, "discriminator": "0", "avatar": None}
        return user | {"bot": id == BOT}

    def _member(self, id):
        roles = [*self.member(id).roles, *[ADMIN_ROLE] * self.member(id).admin]
        return {"user": self._user(id), "roles": roles, "joined_at": WHEN, "flags": 0}

    def _message(self, channel, author, content, id=None):
        message = {"id": id or self._snowflake(), "channel_id": channel, "author": author}
        message |= {"content": content, "type": 0, "timestamp": WHEN, "edited_timestamp": None}
        message |= dict.fromkeys(["tts", "pinned", "mention_everyone"], False)
        return message | {key: [] for key in ("mentions", "mention_roles", "attachments", "embeds")}

    def _channel(self, id):
        hidden = [
            {"id": SERVER, "type": 0, "allow": "0", "deny": str(VIEW)},
            {"id": BOT, "type": 1, "allow": str(VIEW), "deny": "0"},
        ]
        name, overwrites = ("staff", hidden) if id == STAFF_CHANNEL else ("general", [])
        channel = {"id": id, "type": 0, "guild_id": SERVER, "name": name, "position": 0}
        return channel | {"permission_overwrites": overwrites}

    def _server(self):
        rights = {SERVER: EVERYDAY, STAFF_ROLE: 0, ADMIN_ROLE: 8}
        roles = [{"id": id, "name": id, "permissions": str(bits)} for id, bits in rights.items()]
        return {"id": SERVER, "name": "Bistro", "owner_id": OWNER, "roles": roles}

    # The gateway

    async def _dispatch(self, kind, data):
        self._sequence += 1
        self._recent.append(frame := {"op": 0, "t": kind, "s": self._sequence, "d": data})
        for socket in list(self.sockets):
            with suppress(ConnectionError):
                await socket.send_json(frame)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                op, data = frame.json()["op"], frame.json()["d"]
                if op == 1:
                    await socket.send_json({"op": 11})
                elif op in (2, 6):
                    self.calls["identify" if op == 2 else "resume"] += 1
                    missed = [f for f in self._recent if op == 6 and f["s"] > (data["seq"] or 0)]
                    for event in self._welcome() if op == 2 else missed:
                        await socket.send_json({"op": 0, "s": self._sequence} | event)
                    self.sockets.append(socket)
        finally:
            with suppress(ValueError):
                self.sockets.remove(socket)
        return socket

    def _welcome(self):
        ready = {"user": self._user(BOT), "session_id": "session", "guilds": []}
        ready["resume_gateway_url"] = self._gateway_url()
        server = self._server() | {"members": [self._member(BOT)]}
        server["channels"] = [self._channel(GENERAL), self._channel(STAFF_CHANNEL)]
        return [{"t": "READY", "d": ready}, {"t": "GUILD_CREATE", "d": server}]

    def _gateway_url(self):
        return self.url.replace("http", "ws") + "/gateway"
