import asyncio
from datetime import timedelta

import pytest

from adapters import weather
from adapters.weather import MetNorway
from bot.domain.weather import NoForecast
from tests.support.london import NOW, london

HOUR = timedelta(hours=1)


@pytest.fixture
def ask(met, clock):
    service = MetNorway(met.settings, london().venue, clock.now)
    return lambda hours=6: service.forecast(NOW + hours * HOUR, NOW + (hours + 2) * HOUR)


@pytest.mark.parametrize(
    ("symbol", "sky", "wet"),
    [
        ("fair_night", "clear", False),
        ("partlycloudy_day", "cloudy", False),
        ("lightrainshowers_day", "rain", True),
        ("heavysnow", "snow", True),
        ("lightssleetshowersandthunder_day", "storm", True),
    ],
)
async def test_symbols_are_read_hourly_and_six_hourly(met, ask, symbol, sky, wet):
    met.symbol = symbol
    for forecast in await ask(), await ask(hours=150):
        assert (forecast.sky, forecast.wet, forecast.celsius) == (sky, wet, 12)


async def test_the_credit_names_the_source_and_where_its_licence_is(ask):
    credit = (await ask()).credit
    assert "MET Norway" in credit and "creativecommons.org/licenses/by/4.0" in credit


async def test_only_the_hours_asked_about_count(met, ask):
    met.symbol = lambda at: "rain" if at.hour == 18 else "fair_day"
    assert [(await ask(hours)).wet for hours in (4, 5, 6, 7)] == [False, True, True, False]


async def test_callers_share_one_request_until_it_expires_and_then_revalidate(met, ask, clock):
    assert not met.requests
    await asyncio.gather(*(ask() for _ in range(20)))
    clock.fixed += timedelta(minutes=29)
    await ask()
    clock.fixed += timedelta(minutes=1)
    assert not (await ask()).wet
    clock.fixed += HOUR
    met.symbol, met.updated = "rain", clock.fixed
    assert (await ask()).wet
    assert met.answers == [200, 304, 200]


async def test_the_service_is_told_the_position_and_the_owners_contact(met, ask):
    await ask()
    assert dict(met.requests[0].query) == {"lat": "51.5045", "lon": "-0.0910"}
    assert met.requests[0].headers["User-Agent"] == "Maitred owner@example.com"


async def test_a_venue_with_no_contact_is_identified_by_its_name(met, clock):
    settings = met.settings.model_copy(update={"contact": ""})
    await MetNorway(settings, london(name="Café Nº1").venue, clock.now).forecast(NOW, NOW + HOUR)
    assert "Caf%C3%A9" in met.requests[0].headers["User-Agent"]


@pytest.mark.parametrize(
    ("status", "body"),
    [(503, None), (200, "<html>"), (200, "[]"), (200, '{"properties": {"timeseries": []}}')],
)
async def test_a_failure_is_remembered_briefly(met, ask, clock, status, body):
    met.status, met.body = status, body
    for _ in range(3):
        with pytest.raises(NoForecast, match="unavailable"):
            await ask()
    met.status, met.body = 200, None
    clock.fixed += weather.RETRY_AFTER
    assert (await ask()).sky == "clear"
    assert len(met.requests) == 2


async def test_a_throttled_client_stays_away_longer(met, ask, clock):
    met.status = 429
    for _ in range(2):
        with pytest.raises(NoForecast):
            await ask()
        clock.fixed += weather.RETRY_AFTER
    assert len(met.requests) == 1


async def test_a_slow_service_is_given_up_on(met, ask, monkeypatch):
    monkeypatch.setattr(weather, "TIMEOUT_SECONDS", 0.05)
    met.delay = 0.5
    with pytest.raises(NoForecast, match="unavailable"):
        await ask()


async def test_a_version_being_retired_still_works_and_warns(met, ask, caplog):
    met.status = 203
    assert (await ask()).sky == "clear"
    assert "retiring" in caplog.text
