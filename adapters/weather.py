"""Forecasts from MET Norway's Locationforecast, within https://api.met.no/doc/TermsOfService."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from bot.config import WeatherSettings
from bot.domain.house import Venue
from bot.domain.weather import SKIES, Forecast, NoForecast, Sky

log = logging.getLogger(__name__)

# CC BY asks for the source, the licence's address, and a sign that the data was reworked.
CREDIT = "Based on data from MET Norway, creativecommons.org/licenses/by/4.0"
TIMEOUT_SECONDS = 4.0
RETRY_AFTER = timedelta(minutes=2)
RETRY_AFTER_REFUSAL = timedelta(minutes=30)
USUAL_LIFETIME = timedelta(minutes=30)

# A symbol is a compound such as "lightrainshowersandthunder_day". The first match decides.
SYMBOLS: dict[str, Sky] = {
    "thunder": "storm",
    "snow": "snow",
    "sleet": "sleet",
    "rain": "rain",
    "fog": "fog",
    "cloudy": "cloudy",
    "fair": "clear",
    "clearsky": "clear",
}


@dataclass(frozen=True)
class Period:
    starts: datetime
    ends: datetime
    sky: Sky
    celsius: float


class MetNorway:
    """One cached forecast for the venue. The service learns its position and nothing else."""

    def __init__(
        self, settings: WeatherSettings, venue: Venue, now: Callable[[], datetime]
    ) -> None:
        self._settings, self._venue, self._now = settings, venue, now
        self._periods: list[Period] = []
        self._last_modified = ""
        self._ask_again: datetime | None = None
        self._answering = False
        self._one_request = asyncio.Lock()

    async def forecast(self, starts: datetime, ends: datetime) -> Forecast:
        if self._venue.latitude is None or self._venue.longitude is None:
            raise NoForecast("no_position")
        async with self._one_request:
            if self._ask_again is None or self._ask_again <= self._now():
                wait = await self._refresh()
                self._ask_again = self._now() + wait
        if not self._answering:
            raise NoForecast("unavailable")
        if ends > self._periods[-1].ends:
            raise NoForecast("too_far")
        during = [p for p in self._periods if p.starts < ends and starts < p.ends]
        if not during:
            raise NoForecast("unavailable")
        sky = max((period.sky for period in during), key=SKIES.index)
        return Forecast(sky, round(sum(p.celsius for p in during) / len(during)), CREDIT)

    async def _refresh(self) -> timedelta:
        """Ask the service, and say how long to leave it alone."""
        import httpx

        position = {"lat": f"{self._venue.latitude:.4f}", "lon": f"{self._venue.longitude:.4f}"}
        self._answering = False
        try:
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                httpx.AsyncClient(follow_redirects=True, headers=self._headers()) as client,
            ):
                response = await client.get(self._settings.url, params=position)
            if response.status_code != HTTPStatus.NOT_MODIFIED or not self._periods:
                self._keep(response.raise_for_status().json(), response.headers)
        except httpx.HTTPStatusError as error:
            log.warning("The weather service answered %d", error.response.status_code)
            return RETRY_AFTER_REFUSAL if error.response.is_client_error else RETRY_AFTER
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            log.warning("The weather service cannot be reached: %s", type(error).__name__)
            return RETRY_AFTER
        except (LookupError, TypeError, ValueError):
            log.warning("The weather service's answer is not a forecast")
            return RETRY_AFTER
        if response.status_code == HTTPStatus.NON_AUTHORITATIVE_INFORMATION:
            log.warning("MET Norway is retiring the version that weather.url names")
        self._answering = True
        return _lifetime(response.headers)

    def _headers(self) -> dict[str, str]:
        if not self._settings.contact and self._ask_again is None:
            log.warning("Set weather.contact: MET Norway may block a site that it cannot contact")
        who = quote(self._settings.contact or self._venue.name, safe=" @:/+")
        since = {"If-Modified-Since": self._last_modified} if self._last_modified else {}
        return {"User-Agent": f"Maitred {who}", **since}

    def _keep(self, document: Any, headers: Mapping[str, str]) -> None:
        if not (periods := list(_periods(document))):
            raise ValueError("no periods")
        self._periods, self._last_modified = periods, headers.get("Last-Modified", "")


def _periods(document: Any) -> Iterator[Period]:
    """Steps are hourly at first, then six-hourly. The last has no period after it."""
    for step in document["properties"]["timeseries"]:
        data, starts = step["data"], datetime.fromisoformat(step["time"])
        if hours := next((n for n in (1, 6) if f"next_{n}_hours" in data), None):
            symbol = data[f"next_{hours}_hours"]["summary"]["symbol_code"]
            sky, *_ = (sky for part, sky in SYMBOLS.items() if part in symbol)
            celsius = float(data["instant"]["details"]["air_temperature"])
            yield Period(starts, starts + timedelta(hours=hours), sky, celsius)


def _lifetime(headers: Mapping[str, str]) -> timedelta:
    """Measured on the server's own clock, as ours may be wrong or set for a rehearsal."""
    try:
        left = parsedate_to_datetime(headers["Expires"]) - parsedate_to_datetime(headers["Date"])
    except (KeyError, TypeError, ValueError):
        return USUAL_LIFETIME
    return max(left, RETRY_AFTER)
