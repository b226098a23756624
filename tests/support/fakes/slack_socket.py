"""The loopback Slack's Socket Mode: envelopes, their acknowledgements and redelivery."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support.fakes.loopback import Loopback


class SocketMode(Loopback):
    def __init__(self):
        super().__init__()
        self.ack_seconds = 3  # an event without an ack by then is sent again
        self.unacked, self.ack_payloads = {}, {}

    async def __aenter__(self):
        self._retrying = asyncio.create_task(self._retry())
        return await super().__aenter__()

    async def __aexit__(self, *error):
        self._retrying.cancel()
        await super().__aexit__()

    async def ask_to_reconnect(self):
        for socket in list(self.sockets):
            await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    async def _push(self, kind, payload, id):
        envelope = {"type": kind, "envelope_id": id, "payload": payload, "retry_attempt": 0}
        await self._deliver(envelope)
        return id

    async def _deliver(self, envelope):
        socket = self._random.choice(self.sockets) if self.sockets else None
        self.unacked[envelope["envelope_id"]] = envelope, socket, time.monotonic()
        if socket is not None:
            with suppress(ConnectionError):
                await socket.send_json(envelope)

    async def _retry(self):
        """Only events come again: sooner than from Slack, and until they are acknowledged."""
        while True:
            await asyncio.sleep(0.05)
            for id, (envelope, socket, sent) in list(self.unacked.items()):
                overdue = time.monotonic() - sent > self.ack_seconds
                if id not in self.unacked or (socket in self.sockets and not overdue):
                    continue
                if envelope["type"] != "events_api":
                    del self.unacked[id]
                    self.calls["lost"] += 1  # the user is shown an error
                elif self.sockets:
                    self.calls["redelivered"] += 1
                    await self._deliver(envelope | {"retry_attempt": envelope["retry_attempt"] + 1})

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.sockets.append(socket)
        try:
            async for frame in socket:
                id = frame.json()["envelope_id"] if frame.type is WSMsgType.TEXT else None
                if waiting := self.unacked.pop(id, None):
                    self.acks[id] = time.monotonic() - waiting[2]
                    self.ack_payloads[id] = frame.json().get("payload")
        finally:
            self.sockets.remove(socket)
        return socket
