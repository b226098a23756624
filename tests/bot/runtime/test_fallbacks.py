"""A platform that can show only text needs an adapter, a registration and nothing else."""

import pytest

from adapters import registry
from bot.errors import SetupError
from bot.platforms import Capabilities
from tests.support.fakes.stand_in import StandIn, message
from tests.support.restaurant import venue


class Pager(StandIn):
    capabilities = Capabilities()

    def __init__(self, settings, token):
        super().__init__("pager")


@pytest.fixture
async def page(any_db, bistro, monkeypatch):
    entry = registry.Registration("pager", f"{__name__}:Pager", ("PAGER_TOKEN",))
    monkeypatch.setattr(registry, "PLATFORMS", [entry])
    monkeypatch.setenv("PAGER_TOKEN", "x")
    [pager] = registry.platforms(bistro.house)
    await bistro.send()
    await bistro.app.attach(pager)

    async def send(text, user="ana", **fields):
        await bistro.app.receive(message(text, user, "pager", **fields))
        await bistro.app.idle()
        reply = next(item.reply for item in reversed(pager.sent) if item.to.user == user)
        assert not reply.buttons and not reply.files
        return reply.text

    return send


async def test_a_guest_books_by_numbered_choices(bistro, page):
    assert "[#4 Fri 12 Mar]" in await page("I'd like to book a table")
    assert "[#2 2]" in await page("#4")
    assert "[#3 19:00]" in await page("2")
    assert "[#1 Confirm]" in await page("#3")
    assert (await page("confirm")).endswith("See you then!")
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 2)]


async def test_a_number_picks_only_from_the_senders_own_latest_list(bistro, page):
    await page("2 people on friday at 7pm")
    await page("#1", "ben")
    for near_miss in "#9", "#1 please":
        assert "isn't one of the choices" in await page(near_miss)
    assert await bistro.sheet() == []
    await page("#1")
    assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 2)]
    assert "out of date" not in await page("never mind")


async def test_a_private_reply_goes_by_dm_rather_than_into_a_channel(bistro, page):
    asked = message("/host day", "boss", "pager", staff=True)
    origin = asked.origin.model_copy(update={"channel": "general"})
    await bistro.app.receive(asked.model_copy(update={"origin": origin}))
    await bistro.app.idle()
    assert [item.to for item in bistro.app.platforms["pager"].sent] == [asked.origin]


async def test_a_form_becomes_a_line_to_type(page):
    await page("a table on friday")
    assert "/amend day: … time: … party: …" in await page("Fill in a form")
    assert "19:00, 9 people" in await page("/amend time: 7pm party: 9")


async def test_a_file_that_cannot_be_sent_is_named(page):
    assert "can't attach bookings-2027-03-09.csv" in await page("/host export", "boss", staff=True)


def test_half_of_a_platforms_tokens_is_a_mistake(monkeypatch):
    monkeypatch.delenv("SLACK_APP_TOKEN", raising=False)
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-1")
    with pytest.raises(SetupError, match="Slack needs SLACK_BOT_TOKEN and SLACK_APP_TOKEN"):
        registry.platforms(venue())
