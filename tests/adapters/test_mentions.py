"""Whoever a guest mentions is one person, whatever they call themselves."""

import pytest

from tests.adapters.test_discord import on_discord
from tests.support.drivers import PLATFORMS
from tests.support.fakes.loopback import Member
from tests.support.fakes.slack import Tagged
from tests.support.restaurant import venue


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Cat", "@Cat"),
        ("Zoë de la Cruz", "@Zoë_de_la_Cruz"),
        ("2", "@someone"),
        ("Noon", "@member_Noon"),
        ("/cancel friday at 7pm, *yes*", "@cancel_friday_at_pm_yes"),
    ],
)
async def test_a_mention_reaches_the_bot_as_one_word(idle_rig, name, word):
    ben, other = idle_rig.ids["ben"], idle_rig.ids["waiter"]
    idle_rig.fake.members[other] = Member(name)
    rig = await idle_rig.start()
    for speak in rig.fake.mention, rig.fake.dm:
        await speak(rig.ana, Tagged(f"<@{other}><@{ben}> and me,<@{other}>7pm"))
        assert (await rig.heard()).text == f"{word} @Ben and me,{word} 7pm"


async def test_a_group_is_not_one_person(rig):
    groups = {"slack": "<!subteam^S1|@friday> or <!here>", "discord": "<@&77> or @here"}
    await rig.fake.mention(rig.ana, Tagged(f"me and {groups[rig.fake.name]}"))
    assert (await rig.heard()).text == "me and the group or the group"


@on_discord
async def test_a_mention_in_a_commands_option_is_a_person_too(rig):
    await rig.fake.command(rig.ana, "/book", notes=f"me and <@{rig.ids['ben']}>")
    assert (await rig.heard()).options == {"notes": "me and @someone"}


@pytest.mark.parametrize("platform", ["discord-wire", "slack"])
async def test_a_guest_and_two_mentions_are_a_party_of_three(platform, tmp_path):
    async with PLATFORMS[platform](venue(), tmp_path) as place:
        friday, two = place.ids["ben"], place.ids["waiter"]
        place.fake.members |= {friday: Member("Friday"), two: Member("2")}
        await place.restart()
        words = f"a table tomorrow at 7pm for me, <@{friday}> and <@{two}>"
        await place.mention("ana", Tagged(words))
        await place.dm("ana", "yes")
        assert await place.sheet() == [("ana", "2027-03-10 19:00", 3)]
