"""What the Discord and Slack adapters hand to the bot."""

import asyncio

import pytest

from adapters.common import directory, receiver
from bot.messages import MAX_UPLOAD_BYTES, File, Reply
from bot.wording import platform_text
from tests.support.fakes.loopback import Member, until
from tests.support.rig import listening

LOOKUP = {"slack": "/users.", "discord": "/members/"}


async def test_a_dm_has_no_channel_and_carries_the_display_name(rig):
    await rig.fake.dm(rig.ana, "fish & chips for <5, **please**")
    message = await rig.heard()
    assert (message.text, message.name) == ("fish & chips for <5, please", "Ana")
    assert (message.origin.user, message.origin.channel) == (rig.ana, "")


async def test_a_mention_has_a_channel_and_loses_the_bots_name(rig):
    await rig.fake.mention(rig.ana, "a table for 2")
    message = await rig.heard()
    assert (message.text, message.origin.channel) == ("a table for 2", rig.fake.general)


async def test_a_repeat_has_the_same_id_and_a_new_message_another(rig):
    id = await rig.fake.dm(rig.ana, "yes")
    await rig.fake.dm(rig.ana, "yes", id=id)
    await rig.fake.dm(rig.ana, "yes")
    first, repeat, other = [(await rig.heard()).id for _ in range(3)]
    assert first == repeat != other


async def test_bots_and_edits_are_ignored(rig):
    if rig.fake.name == "slack":
        await rig.fake.dm(rig.ana, "beep", bot_id="B2")
        await rig.fake.dm(rig.ana, "", subtype="message_changed")
        await rig.fake.mention(rig.ana, "edited", edited={"ts": "1"})
        await until(lambda: len(rig.fake.acks) == 3)
    else:
        author = {"id": "7", "username": "b", "discriminator": "0", "avatar": None, "bot": True}
        await rig.fake.dm(rig.ana, "beep", author=author)
        await rig.fake.dm(rig.ana, "", type=6)
        await rig.fake.mention(rig.ana, "all of you", mentions=[], mention_everyone=True)
    await rig.fake.dm(rig.ana, "hello")
    assert (await rig.heard()).text == "hello"


async def test_a_command_is_stored_before_it_is_acknowledged(rig):
    rig.notebook.writable.clear()
    id = await rig.fake.command(rig.ana, "/host day")
    await asyncio.sleep(0.1)
    assert id not in rig.fake.acks
    rig.notebook.writable.set()
    await until(lambda: id in rig.fake.acks)


async def test_a_message_that_cannot_be_stored_is_refused_by_the_adapter(rig):
    rig.notebook.refusal = Reply(text="Not now", private=True)
    await rig.fake.command(rig.ana, "/host day")
    seen = await rig.fake.reply(rig.ana)
    assert (seen.text, seen.how) == ("Not now", "ephemeral")


async def test_a_form_is_taken_by_a_process_that_did_not_open_it(idle_rig):
    rig, fake = idle_rig, idle_rig.fake
    async with listening(await rig.open(), fake):
        await fake.command(rig.boss, "/book")
        form = await asyncio.wait_for(fake.forms[rig.boss].get(), 5)
    await until(lambda: not fake.sockets)
    await rig.start()
    filled = {"day": "today", "party": "4", "notes": "*nuts* & <dairy>"}
    await fake.submit(rig.boss, form, **filled, sheet=("a.csv", b"x,y"))
    message = await rig.heard()
    assert (message.text, message.options) == ("/book", filled)
    assert message.upload == File(name="a.csv", data=b"x,y")
    assert [seen.how for seen in await rig.answer(message)] == ["ephemeral"]


async def test_a_file_is_fetched_unless_it_is_too_big(rig):
    await rig.fake.dm(rig.boss, "here", file=("book.csv", b"a,b"))
    assert (await rig.heard()).upload == File(name="book.csv", data=b"a,b")
    await rig.fake.dm(rig.boss, "here", file=("big.csv", bytes(MAX_UPLOAD_BYTES + 1)))
    message = await rig.heard()
    assert (message.upload, message.oversize) == (None, True)


async def test_a_slow_download_does_not_hold_up_the_acknowledgement(rig, monkeypatch):
    monkeypatch.setattr(f"adapters.{rig.fake.name}.incoming.ACK_SECONDS", 0.01)
    rig.fake.delays["/files/"] = 0.3
    await rig.fake.command(rig.boss, "/book")
    form = await asyncio.wait_for(rig.fake.forms[rig.boss].get(), 5)
    id = await rig.fake.submit(rig.boss, form, sheet=("a.csv", b"x"))
    await until(lambda: id in rig.fake.acks)
    assert rig.notebook.messages.empty()
    if rig.fake.name == "slack":
        assert platform_text.STILL_FETCHING in str(rig.fake.ack_payloads[id])
    assert (await rig.heard()).upload.data == b"x"


async def test_a_file_on_another_host_is_not_fetched(rig):
    async with type(rig.fake)() as elsewhere:
        elsewhere.fail("/files/", 500)  # counts any request
        file = elsewhere._file("a.csv", b"x")
        await rig.fake.dm(rig.boss, "here", files=[file], attachments=[file])
        assert (await rig.fake.reply(rig.boss)).text == platform_text.NO_DOWNLOAD.text
        assert not elsewhere.calls


async def test_a_guests_file_is_left_where_it_is_and_their_words_are_kept(rig):
    await rig.fake.dm(rig.ana, "a table for 2", file=("menu.pdf", b"%PDF"))
    message = await rig.heard()
    assert (message.text, message.upload, rig.fake.calls["download"]) == ("a table for 2", None, 0)


async def test_a_file_that_cannot_be_fetched_does_not_take_the_words_with_it(rig):
    rig.fake.fail("/files/", 404)
    await rig.fake.dm(rig.boss, "who is in tonight?", file=("a.csv", b"x"))
    assert (await rig.heard()).text == "who is in tonight?"
    assert (await rig.fake.reply(rig.boss)).text == platform_text.NO_DOWNLOAD.text


async def test_a_file_that_the_platform_would_rather_show_is_fetched(rig):
    await rig.fake.dm(rig.boss, "here", file=("book.pdf", b"%PDF"))
    assert (await rig.heard()).upload.data == b"%PDF"


@pytest.mark.parametrize(
    "url",
    [
        "http://files.slack.com/a",
        "https://notslack.com/a",
        "https://slack.com.example.org/a",
        "https://example.org\\@files.slack.com/a",
    ],
)
def test_a_host_that_only_looks_like_the_platforms_is_refused(url):
    receiver.require_own_host("https://files.slack.com/a", {"slack.com"}, "")
    with pytest.raises(PermissionError):
        receiver.require_own_host(url, {"slack.com"}, "")


async def staff_among(rig, ask):
    for id in rig.ids.values():
        await ask(id)
    messages = [await rig.heard() for _ in rig.ids]
    users = {message.origin.user for message in messages if message.staff}
    return {name for name, id in rig.ids.items() if id in users}


async def test_staff_are_the_listed_users_and_roles_and_our_own_admins(rig):
    staff = {"boss", "waiter", "admin"}
    assert await staff_among(rig, lambda id: rig.fake.command(id, "/host day")) == staff
    assert await staff_among(rig, lambda id: rig.fake.dm(id, "hello")) == staff


@pytest.mark.parametrize("id", ["", "42"], ids=["none", "another"])
async def test_outside_the_configured_place_only_listed_users_are_staff(idle_rig, id):
    rig = await idle_rig.start(id=id)
    assert await staff_among(rig, lambda id: rig.fake.command(id, "/host day")) == {"boss"}


async def test_a_failed_look_up_grants_nothing(idle_rig):
    idle_rig.fake.fail(LOOKUP[idle_rig.fake.name], 503, times=100)
    rig = await idle_rig.start()
    assert await staff_among(rig, lambda id: rig.fake.dm(id, "/host day")) == {"boss"}


async def test_a_change_of_rights_is_noticed(rig, monkeypatch):
    async def ask(id):
        await rig.fake.dm(id, "/host day")

    await staff_among(rig, ask)
    rig.fake.members[rig.ids["admin"]] = Member("Admin")
    rig.fake.members[rig.ana] = Member("Ana", admin=True)
    monkeypatch.setattr(directory, "STAFF_SECONDS", 0)
    assert await staff_among(rig, ask) == {"boss", "waiter", "ana"}


async def test_a_slow_turn_shows_that_the_bot_is_working(rig, monkeypatch):
    monkeypatch.setattr(receiver, "QUICK_SECONDS", 0)
    await rig.fake.dm(rig.ana, "hello")
    await until(lambda: rig.fake.calls["typing"] or rig.fake.calls["reactions.add"])
    await rig.answer(await rig.heard())
    assert rig.adapter.incoming.receiver.signs == {}


async def test_listening_can_stop_and_start_again(idle_rig):
    rig, adapter = idle_rig, await idle_rig.open()
    for word in "one", "two":
        async with listening(adapter, rig.fake):
            await rig.fake.dm(rig.ana, word)
            assert ((await rig.heard()).text, adapter.connected) == (word, True)
        await until(lambda: not rig.fake.sockets)
        assert not adapter.connected
