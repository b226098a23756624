"""An address for a monitor to poll: 200 while all is well, and 503 while it is not."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict

from aiohttp import web

from bot.domain.health import Health
from bot.errors import SetupError

PATIENCE_SECONDS = 3


@asynccontextmanager
async def health_endpoint(
    status: Callable[[], Awaitable[Health]], host: str, port: int
) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        try:
            now = await asyncio.wait_for(status(), PATIENCE_SECONDS)
        except Exception:
            return web.json_response({"healthy": False, "database": False}, status=503)
        report = {"healthy": now.healthy, "database": now.storing, "platforms": now.platforms}
        return web.json_response(report | asdict(now.backlog), status=200 if now.healthy else 503)

    app = web.Application()
    app.router.add_get("/health", health)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(f"operating.health_port: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()
