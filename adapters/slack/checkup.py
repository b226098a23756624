"""What `maitred doctor`, and each start, asks of Slack."""

from collections.abc import AsyncIterator
from contextlib import suppress

from adapters.slack.app_manifest import SCOPES
from adapters.slack.people import is_admin, name_in
from adapters.slack.web import Web, refusals
from bot.config import PlatformSettings
from bot.errors import SetupError
from bot.platforms import Undeliverable
from bot.wording import platform_text

MAX_NAMED = 10  # of those in the staff channel who are not staff
UNSEEN = "The bot can't see slack.staff_channel. Check the ID, and /invite the bot."


async def findings(web: Web, settings: PlatformSettings) -> AsyncIterator[tuple[bool, str]]:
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
        try:
            yield await staff_channel(web, settings)
            with refusals():
                if readers := await _others(web, settings, me["user_id"]):
                    yield True, platform_text.invited(readers)
        except Undeliverable:
            yield False, UNSEEN


async def staff_channel(web: Web, settings: PlatformSettings) -> tuple[bool, str]:
    """Raises SetupError if others can read it, and Undeliverable if that can't be told."""
    with refusals():
        channel = (await web.api.conversations_info(channel=settings.staff_channel))["channel"]
    name = channel.get("name", settings.staff_channel)
    if channel.get("is_ext_shared") or channel.get("is_pending_ext_shared"):
        raise SetupError(platform_text.shared_staff_channel(name))
    if not channel.get("is_private"):
        raise SetupError(platform_text.public_staff_channel(name))
    if channel.get("is_archived"):
        return False, f"#{name} is archived, so staff get no notices. Unarchive it."
    return True, f"Slack staff channel: #{name}, private"


async def _others(web: Web, settings: PlatformSettings, bot: str) -> list[str]:
    """Asked afresh, and an outage is an error: it must not pass for a member who is not staff."""
    listed, found = {bot, *settings.staff_users}, []
    for group in settings.staff_roles:
        with suppress(Undeliverable), refusals():
            listed.update((await web.api.usergroups_users_list(usergroup=group))["users"])
    pages = await web.api.conversations_members(channel=settings.staff_channel, limit=200)
    for id in [id async for page in pages for id in page["members"] if id not in listed]:
        user = (await web.api.users_info(user=id))["user"]
        if not (user.get("deleted") or is_admin(user, settings.id)):
            found.append(f"{name_in(user)} ({id})")
        if len(found) == MAX_NAMED:
            break
    return found
