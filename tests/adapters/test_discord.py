"""What is particular to Discord."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.common.text import split, width
from adapters.discord import controls
from adapters.discord.markup import escape
from bot.errors import SetupError
from bot.messages import File
from bot.platforms import TryLater
from bot.wording import platform_text
from tests.support.fakes.discord import FakeDiscord, displayed
from tests.support.fakes.discord_gateway import BOT_ROLE
from tests.support.fakes.discord_limits import command_fault, form_fault

on_discord = pytest.mark.parametrize("idle_rig", [FakeDiscord], indirect=True, ids=["discord"])


@pytest.mark.parametrize(
    "text",
    [
        *["**a**", "_a_", "~~a~~", "||a||", "`a`", "# a", " -# a", "> a", "- a", "1. a"],
        *["<@123>", "<#123>", "<t:1:R>", "@everyone", ":smile:"],
        *["[a](b)", "https://a.b", "discord.gg/abc"],
    ],
)
def test_outgoing_text_cannot_format_ping_or_link(text):
    live = re.sub(r"\\.", "x", escape(text))
    assert not re.search(r"[*_~|`<\[]|^\s*(#|-|>|\d\. )|@everyone|:[a-z]+:|://|gg/", live)
    assert displayed(escape(text))[1] == text


@given(st.text("a🎂*\\ \n", max_size=200), st.integers(4, 30))
def test_splitting_keeps_to_the_limit_and_loses_only_blank_space(text, limit):
    pieces = list(split(text, limit, escape))
    assert all(0 < width(piece) <= limit for piece in pieces)
    assert "".join("".join(displayed(piece)[1] for piece in pieces).split()) == "".join(
        text.split()
    )


async def test_every_command_and_form_is_within_discords_limits(bistro):
    app = bistro.app
    forms = filter(None, (app.form_for(f"/{name}") for name in app.commands.by_name))
    assert set(map(command_fault, controls.commands(app.signatures))) == {""}
    assert {form_fault(controls.modal(form).to_dict()) for form in forms} == {""}


@on_discord
async def test_a_parcel_sent_again_after_a_crash_appears_once(rig):
    await rig.fake.dm(rig.ana, "hello")
    item = rig.item(await rig.heard(), "word " * 500)
    await rig.adapter.send(item)
    await (await rig.open()).send(item)
    assert len(rig.fake.seen) == 2  # its two parts


@on_discord
async def test_a_reply_that_is_ready_before_the_acknowledgement_waits_for_it(rig):
    rig.fake.delays["/callback"] = 0.3
    other = await rig.open()
    await rig.fake.command(rig.ana, "/host day")
    message = await rig.heard()
    with pytest.raises(TryLater):
        await other.send(rig.item(message))
    assert [seen.how for seen in await rig.answer(message)] == ["ephemeral"]


@on_discord
async def test_a_file_above_the_limit_arrives_in_pieces(rig):
    await rig.fake.dm(rig.ana, "hello")
    file = File(name="all.csv", data=b"0123456789a" * 2**20)
    replies = await rig.answer(await rig.heard(), files=[file])
    assert b"".join(data for seen in replies for data in seen.files.values()) == file.data


@on_discord
async def test_a_mention_of_the_bots_role_is_explained(rig):
    await rig.fake.mention(rig.ana, "", content="", mentions=[], mention_roles=[BOT_ROLE])
    assert (await rig.fake.reply(rig.ana)).text == platform_text.NOT_THE_ROLE.text


@on_discord
async def test_a_name_in_place_of_an_id_is_refused_at_the_start(idle_rig):
    with pytest.raises(SetupError, match=r"discord\.staff_roles: 'Waiters'"):
        await idle_rig.open(staff_roles=["Waiters"])
