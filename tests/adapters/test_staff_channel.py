"""The staff channel gets phones and notes, so nobody but staff may be able to read it."""

from contextlib import suppress

import pytest

from bot.errors import SetupError
from bot.messages import Address, OutboxItem, Reply
from bot.platforms import TryLater, Undeliverable
from tests.adapters.test_discord import on_discord
from tests.adapters.test_setup import problems
from tests.adapters.test_slack import on_slack
from tests.support.fakes.discord_gateway import BOT_ROLE, MEMBER_ROLE, VIEW


def let_in(rig, *names):
    ids = [rig.ids[name] for name in names]
    if rig.fake.name == "slack":
        rig.fake.staff_members += ids
    else:
        rig.fake.viewers |= dict.fromkeys(ids, True)


def notice(rig, channel):
    to = Address(platform=rig.fake.name, channel=channel)
    return OutboxItem(key="a", to=to, reply=Reply(text="07700 900123"))


def open_up(rig, is_open):
    if rig.fake.name == "slack":
        rig.fake.staff_flags["is_ext_shared"] = is_open
    else:
        rig.fake.viewers[MEMBER_ROLE] = is_open


async def test_someone_who_was_invited_but_is_not_staff_is_named(idle_rig):
    let_in(idle_rig, "boss", "waiter", "admin", "ben")
    findings = await (await idle_rig.open()).examine()
    assert all(well for well, _ in findings)
    assert f"is read by Ben ({idle_rig.ids['ben']})." in str(findings)


async def test_notices_wait_while_it_is_open_to_others(rig):
    open_up(rig, True)
    for _ in range(2):
        with pytest.raises(TryLater):
            await rig.adapter.send(notice(rig, rig.fake.staff_channel))
    [explanation] = rig.fake.seen
    assert "900123" not in explanation.text
    open_up(rig, False)
    await rig.adapter.send(notice(rig, rig.fake.staff_channel))
    assert rig.fake.seen[-1].text == "07700 900123"


@on_discord
@pytest.mark.parametrize("by", ["an overwrite", "its own rights"])
async def test_a_role_that_can_read_it_must_be_a_staff_role(idle_rig, by):
    fake = idle_rig.fake
    fake.viewers |= {BOT_ROLE: True, fake.staff_role: True}
    assert await problems(idle_rig) == []
    if by == "an overwrite":
        fake.viewers[MEMBER_ROLE] = True
    else:
        del fake.viewers[fake.id]
        fake.rights |= {fake.id: fake.rights[fake.id] & ~VIEW, MEMBER_ROLE: VIEW}
    with pytest.raises(SetupError, match=rf"staff: the role Member \({MEMBER_ROLE}\)\."):
        await problems(idle_rig)
    assert await problems(idle_rig, staff_roles=[fake.staff_role, MEMBER_ROLE]) == []


@on_discord
async def test_threads_and_voice_channels_are_judged_too(idle_rig):
    fake = idle_rig.fake
    for public in fake.add_thread(fake.general), fake.add_voice_channel():
        with pytest.raises(SetupError, match="Everyone can read"):
            await problems(idle_rig, staff_channel=public)
    assert await problems(idle_rig, staff_channel=fake.add_thread(fake.staff_channel)) == []


@on_slack
@pytest.mark.parametrize("flag", ["is_ext_shared", "is_pending_ext_shared"])
async def test_one_shared_with_another_organisation_is_refused(idle_rig, flag):
    idle_rig.fake.staff_flags[flag] = True
    with pytest.raises(SetupError, match="shared with another organisation"):
        await problems(idle_rig)


@on_slack
async def test_an_archived_one_is_named(idle_rig):
    idle_rig.fake.staff_flags["is_archived"] = True
    assert ["Unarchive" in problem for problem in await problems(idle_rig)] == [True]


@on_slack
async def test_one_that_cannot_be_checked_gets_nothing(idle_rig):
    adapter = await idle_rig.open(staff_channel="#general")
    with suppress(Undeliverable):
        await adapter.send(notice(idle_rig, "#general"))
    assert idle_rig.fake.seen == []


@on_slack
@pytest.mark.parametrize("call", ["users.info", "usergroups.users.list"])
async def test_an_outage_is_not_taken_for_a_leak(idle_rig, call):
    let_in(idle_rig, "waiter", "admin")
    idle_rig.fake.fail(call, 503, after=int(call != "users.info"))
    with pytest.raises(ConnectionError):
        await problems(idle_rig)
