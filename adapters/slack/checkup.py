"""What `maitred doctor`, and each start, asks of Slack."""

from collections.abc import AsyncIterator

from adapters.slack.app_manifest import SCOPES
from adapters.slack.web import Web, refusals
from bot.chat import SetupError, Undeliverable
from bot.config import Workplace
from bot.wording import platforms as say


async def findings(web: Web, settings: Workplace) -> AsyncIterator[tuple[bool, str]]:
    with refusals():
        me = await web.api.auth_test()
    fix = f'Set it to "{me["team_id"]}".'
    if settings.id == me["team_id"]:
        yield True, f"Slack workspace: {me['team']}"
    elif settings.id:
        yield False, f"slack.id is not {me['team']}, where the app is installed. {fix}"
    else:
        problem = f"slack.id is not set, so admins and user groups are not staff. {fix}"
        yield bool(settings.staff_users) and not settings.staff_roles, problem
    granted = me.headers.get("x-oauth-scopes", "").replace(" ", "").split(",")
    if missing := ", ".join(scope for scope in SCOPES if scope not in granted):
        yield (
            False,
            f"The Slack app lacks {missing}. Paste in `maitred manifest`, and reinstall it.",
        )
    for group in settings.staff_roles:
        try:
            with refusals():
                await web.api.usergroups_users_list(usergroup=group)
        except Undeliverable:
            yield (
                False,
                f"slack.staff_roles: {group} can't be read. Use the group's ID, like S0123.",
            )
    if settings.staff_channel:
        yield await _staff_channel(web, settings.staff_channel)


async def _staff_channel(web: Web, id: str) -> tuple[bool, str]:
    try:
        with refusals():
            channel = (await web.api.conversations_info(channel=id))["channel"]
    except Undeliverable:
        return False, "The bot can't see slack.staff_channel. Check the ID, and /invite the bot."
    name = channel.get("name", id)
    if not channel.get("is_private"):
        raise SetupError(say.public_staff_channel(name))
    return True, f"Slack staff channel: #{name}, private"
