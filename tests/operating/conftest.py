import pytest

from bot import switchboard
from bot.services.post import courier
from tests.operating.stand_in import StandIn


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(courier, "FIRST_BACKOFF_SECONDS", 0.001)
    monkeypatch.setattr(courier, "MAX_BACKOFF_SECONDS", 0.005)
    monkeypatch.setattr(switchboard, "FIRST_RETRY_SECONDS", 0.001)
    monkeypatch.setattr(switchboard, "STANDBY_SECONDS", 0.02)


@pytest.fixture
async def slack(bistro):
    await bistro.send()  # sets the clock
    await bistro.door.attach(platform := StandIn())
    return platform
