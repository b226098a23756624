import asyncio

from bot.messages import Address, Reply
from bot.platforms import TryLater, Undeliverable
from bot.runtime import outbox_sender
from bot.store import outbox
from tests.support.fakes.loopback import until
from tests.support.fakes.stand_in import FRIDAY, StandIn, rows
from tests.support.restaurant import told, venue


async def enqueue(restaurant, *texts, to="slack:ana"):
    async with restaurant.app.runtime.transaction() as uow:
        for text in texts:
            await uow.tell(to, Reply(text=text))


async def test_an_outage_is_waited_out_in_order_and_stops_no_other_platform(any_db, bistro, slack):
    await bistro.app.attach(discord := StandIn("discord"))
    slack.fault = lambda item: (OSError(), TryLater(0.001))[len(slack.tried) % 2]
    await enqueue(bistro, "first", "second")
    while len(slack.tried) < 4 * outbox_sender.MAX_STRIKES:
        await enqueue(bistro, "hello", to="discord:ana")
    slack.fault = lambda item: None
    await bistro.app.idle()
    assert slack.texts() == ["first", "second"] and discord.sent
    assert len({item.key for item in slack.tried}) == 2
    assert not await rows(bistro, "SELECT * FROM outbox")


async def test_a_parcel_that_alone_keeps_failing_gives_way(any_db, bistro, slack):
    slack.fault = lambda item: item.reply.text == "cursed" and ValueError()
    await enqueue(bistro, "cursed", "next")
    async with asyncio.timeout(20):
        while not slack.texts():
            await enqueue(bistro, "hello", to="slack:ben")
    await bistro.app.idle()
    assert slack.texts() == ["next"] and "cursed" in told(await bistro.send(), "staff")[0]


async def test_it_gives_way_on_a_quiet_platform_too(bistro, slack):
    slack.connected, slack.fault = True, lambda item: item.reply.text == "cursed" and OSError()
    await enqueue(bistro, "cursed", "next")
    await until(lambda: slack.texts() == ["next"])
    assert len(slack.tried) > outbox_sender.MAX_ATTEMPTS


async def test_a_closed_dm_is_flagged_to_staff_and_counted(any_db, bistro, slack):
    slack.fault = lambda item: Undeliverable()
    await enqueue(bistro, "your table")
    await bistro.app.idle()
    said = await bistro.host("status")
    assert "your table" in told(said, "staff")[0] and "Undelivered messages: 1" in said.text


async def test_a_parcel_is_not_sent_again_while_it_cannot_be_marked(bistro, slack, monkeypatch):
    async def full(*arguments, **options):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "mark_sent", full)
        await enqueue(bistro, "once")
        for minute in range(1, 4):
            await bistro.send(now=f"2027-03-09T12:0{minute}")
    await bistro.send(now="2027-03-09T12:05")
    assert slack.texts() == ["once"] and not await rows(bistro, "SELECT * FROM outbox")


async def test_notices_for_a_platform_that_nobody_serves_do_not_pile_up(any_db, open_restaurant):
    bistro = await open_restaurant(venue(), staff=[Address(platform="discord", channel="1")])
    await bistro.book(FRIDAY)
    assert (await bistro.app.health()).backlog.unsent == 1
    await bistro.send(now="2027-03-10T13:00")
    assert (await bistro.app.health()).backlog.unsent == 0
