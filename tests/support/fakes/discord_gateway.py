"""The loopback Discord's one server, and its gateway."""

import time
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.support.fakes.loopback import Loopback

BOT, OWNER, SERVER, OTHER_SERVER, GENERAL, STAFF_CHANNEL, STAFF_ROLE, ADMIN_ROLE = map(
    str, range(900_000_000_000_000_001, 900_000_000_000_000_009)
)
MEMBER_ROLE, BOT_ROLE = map(str, range(900_000_000_000_000_009, 900_000_000_000_000_011))
EPOCH_MS = 1_420_070_400_000
VIEW, EVERYDAY = 1 << 10, 1 << 10 | 1 << 11 | 1 << 15 | 1 << 38
WHEN = "2027-03-09T12:00:00+00:00"


class Gateway(Loopback):
    def __init__(self):
        super().__init__()
        self._sequence, self._recent = 0, deque(maxlen=1000)
        self.channels = {GENERAL: {"name": "general"}, STAFF_CHANNEL: {"name": "staff"}}
        self.rights = {SERVER: EVERYDAY, STAFF_ROLE: 0, ADMIN_ROLE: 8, MEMBER_ROLE: 0, BOT_ROLE: 0}
        self.viewers = {SERVER: False, BOT: True}  # the staff channel's overwrites

    # Payloads

    def _snowflake(self):
        """An id tells when it was made, to the millisecond: here, the next one."""
        return str((int(time.time() * 1000) + 1 - EPOCH_MS << 22) + next(self._numbers))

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
        overwrites = [
            {"id": who, "type": int(who not in self.rights)}
            | {"allow": str(VIEW * sees), "deny": str(VIEW * (not sees))}
            for who, sees in self.viewers.items()
            if id == STAFF_CHANNEL
        ]
        channel = {"id": id, "type": 0, "guild_id": SERVER, "name": "dm", "position": 0}
        return channel | {"permission_overwrites": overwrites} | self.channels.get(id, {})

    def add_thread(self, parent):
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN}
        thread = {"type": 11, "name": "thread", "parent_id": parent, "owner_id": OWNER}
        thread |= {"message_count": 0, "member_count": 0, "thread_metadata": state}
        self.channels[id := self._snowflake()] = thread
        return id

    def add_voice_channel(self):
        fmt = {"type": 2, "name": "lounge", "bitrate": 64000, "user_limit": 0}
        self.channels[id := self._snowflake()] = fmt
        return id

    def _server(self):
        more = {MEMBER_ROLE: {"name": "Member"}, BOT_ROLE: {"tags": {"bot_id": BOT}}}
        roles = [
            {"id": id, "name": id, "permissions": str(bits)} | more.get(id, {})
            for id, bits in self.rights.items()
        ]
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
