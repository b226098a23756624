import pytest

from bot.runtime import connections, outbox_sender
from tests.support.fakes.stand_in import StandIn


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(outbox_sender, "FIRST_BACKOFF_SECONDS", 0.001)
    monkeypatch.setattr(outbox_sender, "MAX_BACKOFF_SECONDS", 0.005)
    monkeypatch.setattr(connections, "FIRST_RETRY_SECONDS", 0.001)
    monkeypatch.setattr(connections, "STANDBY_SECONDS", 0.02)


@pytest.fixture
async def slack(bistro):
    await bistro.send()  # sets the clock
    await bistro.app.attach(platform := StandIn())
    return platform
