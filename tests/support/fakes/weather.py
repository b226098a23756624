"""MET Norway's Locationforecast 2.0 on loopback. It refuses what the service's terms forbid."""

import asyncio
import re
from datetime import UTC, timedelta
from email.utils import format_datetime

from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.config import WeatherSettings

PATH = "/weatherapi/locationforecast/2.0/compact"
HOUR = timedelta(hours=1)
LIFETIME = timedelta(minutes=30)


class FakeMet:
    """`symbol` is a symbol code, or a function from a UTC time to one."""

    def __init__(self, now, symbol="clearsky_day", celsius=12.0):
        self.now, self.symbol, self.celsius = now, symbol, celsius
        self.status, self.body, self.delay = 200, None, 0
        self.updated = now().astimezone(UTC)
        self.expires = None
        self.requests, self.answers, self.breaches = [], [], []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get(PATH, self.serve)
        self.server = TestServer(app, host="127.0.0.1")
        await self.server.start_server()
        self.settings = WeatherSettings(
            url=str(self.server.make_url(PATH)), contact="owner@example.com"
        )
        return self

    async def __aexit__(self, *error):
        await self.server.close()
        assert not self.breaches

    async def serve(self, request):
        self.requests.append(request)
        await asyncio.sleep(self.delay)
        response = self.answer(request)
        self.answers.append(response.status)
        return response

    def answer(self, request):
        now = self.now().astimezone(UTC)
        if breach := self.breach(request, now):
            self.breaches.append(breach)
            return web.Response(status=403, text=breach)
        if self.status >= 400 or self.body is not None:
            return web.Response(status=self.status, text=self.body)
        self.expires = now + LIFETIME
        times = {"Date": now, "Expires": self.expires, "Last-Modified": self.updated}
        headers = {name: format_datetime(at, usegmt=True) for name, at in times.items()}
        if request.headers.get("If-Modified-Since") == headers["Last-Modified"]:
            return web.Response(status=304, headers=headers)
        return web.json_response(self.document(request), status=self.status, headers=headers)

    def breach(self, request, now):
        if re.match(r"$|python|curl|wget", request.headers.get("User-Agent", ""), re.I):
            return "the User-Agent identifies nobody"
        if not {"lat", "lon"} <= set(request.query) <= {"lat", "lon", "altitude"}:
            return "the parameters are lat, lon and altitude"
        if not all(re.fullmatch(r"-?\d+(\.\d{1,4})?", n) for n in request.query.values()):
            return "more than four decimals"
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return "clients must accept gzip"
        if self.expires and now < self.expires:
            return "asked again before Expires"
        return None

    def document(self, request):
        """Hourly for two and a half days, then six-hourly to the ninth."""
        first = self.updated.replace(minute=0, second=0, microsecond=0)
        hourly = 60 + -(first.hour + 60) % 6
        steps = [self.step(first + n * HOUR, (1, 6, 12)) for n in range(hourly)]
        steps += [self.step(first + n * HOUR, (6, 12)) for n in range(hourly, hourly + 156, 6)]
        steps.append(self.step(first + (hourly + 156) * HOUR, ()))
        position = [float(request.query["lon"]), float(request.query["lat"]), 10]
        units = {"air_temperature": "celsius", "precipitation_amount": "mm"}
        meta = {"updated_at": f"{self.updated:%FT%TZ}", "units": units}
        return {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": position},
            "properties": {"meta": meta, "timeseries": steps},
        }

    def step(self, at, spans):
        symbol = self.symbol(at) if callable(self.symbol) else self.symbol
        ahead = {
            "summary": {"symbol_code": symbol},
            "details": {"precipitation_amount": 1.2 if "rain" in symbol else 0.0},
        }
        data = {"instant": {"details": {"air_temperature": self.celsius}}}
        return {"time": f"{at:%FT%TZ}", "data": data | {f"next_{n}_hours": ahead for n in spans}}
