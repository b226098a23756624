"""What is particular to Slack."""

import asyncio
import json

import pytest

from adapters.common import directory
from adapters.slack import manifest, people, platform
from adapters.slack.markup import escape, plain
from bot.config import EXAMPLE, load
from bot.messages import Button
from tests.support.fakes.loopback import Member, until
from tests.support.fakes.slack import BOT, FakeSlack
from tests.support.restaurant import ROOT

on_slack = pytest.mark.parametrize("idle_rig", [FakeSlack], indirect=True, ids=["slack"])


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (f"<@{BOT}>, *yes* :+1::skin-tone-3:", "yes 👍"),
        ("ring <tel:07700900123|07700 900123>", "ring 07700 900123"),
        (
            "<mailto:a_b_c@d.e|a_b_c@d.e> <https://f.g/?h=1&amp;i=2>",
            "a_b_c@d.e https://f.g/?h=1&i=2",
        ),
        ("<!here> in <#C1|general> with <@U2|ben>", "the group in #general with @ben"),
        ("&lt;b&gt; &amp;lt; ~7pm~ 2*3*4", "<b> &lt; ~7pm~ 2*3*4"),
    ],
)
def test_markup_becomes_what_the_sender_saw(sent, meant):
    assert plain(sent, BOT) == meant


def test_an_emoji_is_read_from_the_messages_blocks():
    emoji = {"type": "emoji", "name": "birthday", "unicode": "1f382"}
    assert (
        plain(":birthday: 7:30:", BOT, [{"type": "rich_text", "elements": [emoji]}]) == "🎂 7:30:"
    )


def test_outgoing_text_holds_no_tag_or_address():
    escaped = escape("<!channel> <https://a.b|c> www.d.e")
    assert not any(mark in escaped for mark in ("<", "://", "www."))


async def test_the_shipped_manifest_is_the_one_that_the_bot_prints(bistro):
    shipped = json.loads((ROOT / "docs" / "slack-manifest.json").read_text(encoding="utf-8"))
    assert shipped == manifest(bistro.app.signatures, load(EXAMPLE).venue.name)


@on_slack
async def test_a_mention_starts_a_thread_or_stays_in_its_own(rig):
    ts = await rig.fake.mention(rig.ana, "hello")
    await rig.fake.mention(rig.ana, "again", thread_ts=ts)
    for _ in range(2):
        assert [seen.thread for seen in await rig.answer(await rig.heard())] == [ts]


@on_slack
async def test_an_event_that_was_not_stored_comes_again(rig, caplog):
    async def broken(message):
        del rig.notebook.receive
        raise RuntimeError(message.text)

    rig.notebook.receive, rig.fake.ack_seconds = broken, 0.05
    await rig.fake.dm(rig.ana, "07700 900123")
    assert (await rig.heard()).text == "07700 900123"
    assert rig.fake.calls["redelivered"] and caplog.text and "900123" not in caplog.text


@on_slack
@pytest.mark.parametrize("cut", [FakeSlack.hang_up, FakeSlack.ask_to_reconnect])
async def test_nothing_is_lost_across_a_reconnection(rig, cut):
    await cut(rig.fake)
    id = await rig.fake.dm(rig.ana, "hello")
    await until(lambda: id in rig.fake.acks)
    assert (await rig.heard()).text == "hello"


@on_slack
async def test_a_socket_that_cannot_connect_is_given_a_new_address(idle_rig, monkeypatch):
    monkeypatch.setattr(platform, "STALLED_SECONDS", 0.2)
    idle_rig.fake.fail("/socket", 403)
    await idle_rig.start()
    assert idle_rig.fake.calls["apps.connections.open"] >= 3  # to sign in, in vain, and again


@on_slack
async def test_a_form_that_is_too_late_to_open_is_sent_as_its_command(rig):
    rig.fake.trigger_seconds = 0
    await rig.fake.command(rig.ana, "/book")
    assert (await rig.heard()).text == "/book"


@on_slack
async def test_a_crowd_is_named_without_a_look_up_each(idle_rig):
    crowd = {f"UC{number}": Member(f"Guest {number}") for number in range(600)}
    idle_rig.fake.members |= crowd
    rig = await idle_rig.start()
    await asyncio.gather(*(rig.fake.dm(id, "hello") for id in crowd))
    assert {(await rig.heard()).name for _ in crowd} == {guest.name for guest in crowd.values()}
    assert rig.fake.calls["users.info"] == 0


@on_slack
async def test_a_newcomer_is_named_when_no_look_up_is_left(rig):
    rig.fake.lookups_left = 0
    id = await rig.fake.join("UNEW", Member("Zoë", admin=True))
    await until(lambda: id in rig.fake.acks)
    await rig.fake.command("UNEW", "/host day")
    message = await rig.heard()
    assert (message.name, message.staff) == ("Zoë", False)


@on_slack
async def test_a_name_that_came_with_a_message_is_kept_for_the_next(rig):
    rig.fake.lookups_left = 0
    await rig.fake.dm("UNEW", "hello", user_profile={"display_name": "", "real_name": "Zoë"})
    [seen] = await rig.answer(await rig.heard(), buttons=[Button(label="Yes", command="/yes")])
    await rig.fake.press("UNEW", seen, "Yes")
    assert (await rig.heard()).name == "Zoë"


@on_slack
@pytest.mark.parametrize(("status", "times"), [(503, 1), (429, 40)])
async def test_the_member_list_is_asked_for_until_it_comes(idle_rig, monkeypatch, status, times):
    monkeypatch.setattr(people, "OUTAGE_SECONDS", 0)
    idle_rig.fake.lookups_left = idle_rig.fake.retry_after = 0
    idle_rig.fake.fail("users.list", status, times)
    rig = await idle_rig.start()
    await until(lambda: rig.fake.calls["users.list"])
    await rig.fake.dm(rig.ana, "hello")
    assert (await rig.heard()).name == "Ana"


@on_slack
async def test_a_sound_start_warns_of_nothing(idle_rig, monkeypatch, caplog):
    monkeypatch.setenv("SLACK_BOT_TOKEN", idle_rig.fake.environment["SLACK_BOT_TOKEN"])
    await idle_rig.start()
    assert caplog.text == ""


@on_slack
async def test_a_missing_scope_is_named(idle_rig):
    idle_rig.fake.scopes = idle_rig.fake.scopes.replace("files:write,", "")
    findings = await (await idle_rig.open()).examine()
    assert ["files:write" in text for fine, text in findings if not fine] == [True]


@on_slack
async def test_text_keeps_its_lines_and_stays_text(rig):
    text = "*Fish* & <chips> :smile:\n\n<!channel> &amp; https://a.b"
    await rig.fake.dm(rig.ana, "hello")
    assert [seen.text for seen in await rig.answer(await rig.heard(), text)] == [text]


@on_slack
async def test_a_download_follows_a_redirect_only_within_slack(rig):
    async with FakeSlack() as elsewhere:
        rig.fake.moved = {"/near": rig.fake._host(b"near"), "/far": elsewhere._host(b"far")}
        rig.fake.moved["/loop"] = "/loop"
        uploads = []
        for path in rig.fake.moved:
            urls = dict.fromkeys(["url_private", "url_private_download"], rig.fake.url + path)
            await rig.fake.dm(rig.boss, "here", files=[{"name": "a.csv", "size": 4} | urls])
            uploads.append((await rig.heard()).upload)
        assert [upload and upload.data for upload in uploads] == [b"near", None, None]
        assert not elsewhere.calls


@on_slack
async def test_a_message_with_a_slow_file_is_not_acknowledged_until_it_is_stored(rig, monkeypatch):
    monkeypatch.setattr("adapters.slack.incoming.ACK_SECONDS", 0)
    rig.notebook.writable.clear()
    rig.fake.ack_seconds = 0.1
    id = await rig.fake.dm(rig.boss, "/host import", file=("a.csv", b"x"))
    await until(lambda: id in rig.fake.acks or rig.fake.calls["redelivered"] > 1)
    await until(lambda: rig.fake.calls["download"])
    assert (id in rig.fake.acks, rig.fake.calls["download"]) == (False, 1)
    rig.notebook.writable.set()
    await until(lambda: id in rig.fake.acks)


@on_slack
async def test_an_id_never_stands_in_for_a_name(rig):
    rig.fake.lookups_left = 0
    await rig.fake.dm("UNEW", "a table for 2")
    assert (await rig.heard()).name == "Guest"


@on_slack
async def test_a_stranger_is_waited_for_longer_than_a_guest_whose_name_is_known(rig, monkeypatch):
    monkeypatch.setattr(directory, "PATIENCE", 60, raising=False)
    rig.fake.members["UNEW"], rig.fake.delays["users.info"] = Member("Zoë", stranger=True), 0.5
    await rig.fake.dm("UNEW", "a table for 2")
    assert (await rig.heard()).name == "Zoë"
