"""How the Discord and Slack adapters deliver a parcel."""

from functools import partial

import pytest

from bot.messages import Address, Button, File, OutboxItem, Reply
from bot.platforms import TryLater, Undeliverable
from tests.support.fakes.loopback import until

YES = (Button(label="Yes", command="/confirm 1"),)
POST = {"slack": "chat.postMessage", "discord": "/messages"}
LONG = "\n".join(f"{n}. Zoë_{n} & <co> 🎂 *table* {n}" for n in range(700))


async def commanded(rig):
    id = await rig.fake.command(rig.ana, "/host day")
    await until(lambda: id in rig.fake.acks)
    return await rig.heard()


async def pressed(rig, message):
    [seen] = await rig.answer(message, buttons=YES)
    await rig.fake.press(rig.ana, seen, "Yes")
    return await rig.heard()


async def mentioned(rig, text="hello"):
    await rig.fake.mention(rig.ana, text)
    return await rig.heard()


async def dmed(rig):
    await rig.fake.dm(rig.ana, "hello")
    return await rig.heard()


@pytest.mark.parametrize(
    ("start", "how"), [(mentioned, "public"), (commanded, "ephemeral"), (dmed, "dm")]
)
async def test_a_press_is_answered_where_its_button_was(rig, start, how):
    press = await pressed(rig, await start(rig))
    [seen] = await rig.answer(press)
    assert (press.text, bool(press.origin.channel)) == ("/confirm 1", how == "public")
    assert (seen.how, seen.user, seen.thread) == (how, rig.ana, rig.fake.seen[0].thread)


async def test_a_private_reply_is_never_public(rig):
    mention = await mentioned(rig)
    press = await pressed(rig, mention)
    replies = await rig.answer(mention, private=True) + await rig.answer(press, private=True)
    replies += await rig.answer(await mentioned(rig, "/host day"))
    assert [(seen.user, seen.how != "public") for seen in replies] == [(rig.ana, True)] * 3


async def test_a_private_file_reaches_only_the_caller(rig):
    replies = await rig.answer(await commanded(rig), files=[File(name="day.png", data=b"png")])
    assert {(seen.user, seen.how != "public") for seen in replies} == {(rig.ana, True)}
    assert replies[-1].files == {"day.png": b"png"}


async def test_an_expired_token_falls_back_to_a_dm_and_no_further(rig):
    message, rig.fake.token_seconds = await commanded(rig), 0
    assert [seen.how for seen in await rig.answer(message)] == ["dm"]
    rig.fake.closed_dms.add(rig.ana)
    with pytest.raises(Undeliverable):
        await rig.answer(message)
    assert len(rig.fake.seen) == 1


async def test_a_process_that_does_not_listen_can_answer(rig):
    other = await rig.open()
    for start in commanded, mentioned, dmed:
        await other.send(rig.item(await start(rig)))
    assert [seen.how for seen in rig.fake.seen] == ["ephemeral", "public", "dm"]


async def test_notices_go_to_a_channel_or_a_dm(rig):
    def notice(key, **to):
        reply = Reply(text="Hello", private=True)
        return OutboxItem(key=key, to=Address(platform=rig.fake.name, **to), reply=reply)

    await rig.adapter.send(notice("a", channel=rig.fake.staff_channel))
    await rig.adapter.send(notice("b", user=rig.ana))
    assert (await rig.fake.reply(rig.fake.staff_channel)).how == "public"
    assert (await rig.fake.reply(rig.ana)).how == "dm"
    with pytest.raises(Undeliverable):
        await rig.adapter.send(notice("c", channel="404"))


@pytest.mark.parametrize("start", [mentioned, commanded])
async def test_a_long_reply_arrives_whole_with_its_buttons_last(rig, start):
    buttons = [Button(label=f"{n} " + "x" * 90, command="/" + "y" * 89) for n in range(25)]
    replies = await rig.answer(await start(rig), f"{LONG}\n{LONG}", buttons=buttons)
    assert "\n".join(seen.text for seen in replies) == f"{LONG}\n{LONG}"
    assert [len(seen.buttons) for seen in replies[-2:]] == [0, 25]


async def test_a_retry_carries_on_from_the_part_that_failed(rig):
    item = rig.item(await dmed(rig), LONG)
    rig.fake.fail(POST[rig.fake.name], 503, after=1)
    with pytest.raises(ConnectionError):
        await rig.adapter.send(item)
    await rig.adapter.send(item)
    assert "\n".join(seen.text for seen in rig.fake.seen) == LONG


async def test_a_long_rate_limit_is_passed_on(rig):
    rig.fake.retry_after = 45
    rig.fake.fail(POST[rig.fake.name], 429)
    with pytest.raises(TryLater) as pause:
        await rig.answer(await dmed(rig))
    assert pause.value.seconds == 45


async def test_a_receipt_is_shown_once_and_kept_once_whatever_fails(rig):
    receipt = partial(rig.item, text="Booked", files=[File(name="A.ics", data=b"x")])
    item = receipt(await commanded(rig))
    rig.fake.fail(POST[rig.fake.name], 503)
    with pytest.raises(ConnectionError):
        await rig.adapter.send(item)
    await rig.adapter.send(item)
    late, rig.fake.token_seconds = receipt(await commanded(rig)), 0
    await rig.adapter.send(late)
    await rig.adapter.send(receipt(await dmed(rig)))
    assert [seen.how for seen in rig.fake.seen if seen.text] == ["ephemeral", "dm", "dm", "dm"]
