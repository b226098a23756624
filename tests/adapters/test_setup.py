"""A mistake in setting a platform up is named, with its fix."""

import traceback

import pytest

from bot.errors import SetupError


@pytest.mark.parametrize("token", ["wrong-secret", "wrong\nsecret"])
async def test_a_bad_token_is_named_and_not_quoted(idle_rig, token):
    environment = idle_rig.fake.environment
    for variable, good in environment.items():
        environment[variable] = token
        with pytest.raises(SetupError, match=variable) as refusal:
            await idle_rig.open()
        assert "secret" not in "".join(traceback.format_exception(refusal.value))
        environment[variable] = good


async def test_signing_in_can_be_tried_again_after_an_outage(idle_rig):
    adapter = await idle_rig.open()
    fresh = type(adapter)(adapter.settings, *idle_rig.fake.environment.values())
    idle_rig.fake.fail("/api/", 503)
    with pytest.raises(Exception) as outage:
        await fresh.open(idle_rig.notebook)
    assert not isinstance(outage.value, SetupError)
    await fresh.open(idle_rig.notebook)
    await fresh.close()


async def problems(rig, **settings):
    return [text for fine, text in await (await rig.open(**settings)).examine() if not fine]


async def test_a_sound_setup_has_no_problem(idle_rig):
    assert await problems(idle_rig) == []


@pytest.mark.parametrize(
    ("key", "value"), [("id", ""), ("id", "42"), ("staff_roles", ["42"]), ("staff_channel", "42")]
)
async def test_a_wrong_setting_is_named(idle_rig, key, value):
    [problem] = await problems(idle_rig, **{key: value})
    assert f"{idle_rig.fake.name}.{key}" in problem


async def test_a_public_staff_channel_is_refused(idle_rig):
    with pytest.raises(SetupError, match="Everyone can read #general"):
        await problems(idle_rig, staff_channel=idle_rig.fake.general)
