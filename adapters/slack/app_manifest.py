"""The manifest from which an owner creates the Slack app."""

from collections.abc import Sequence
from typing import Any

from adapters.common.text import clip
from bot.platforms import Signature
from bot.wording import platform_text

SCOPES = (
    "app_mentions:read",
    "channels:read",
    "chat:write",
    "commands",
    "files:read",
    "files:write",
    "groups:read",
    "im:history",
    "im:write",
    "reactions:write",
    "usergroups:read",
    "users:read",
)


def manifest(signatures: Sequence[Signature], venue_name: str) -> dict[str, Any]:
    commands = {}
    for signature in signatures:
        root, _, leaf = signature.name.partition(" ")
        help = platform_text.group_help(root) if leaf else clip(signature.help, 100)
        commands[root] = {"command": f"/{root}", "description": help, "should_escape": True}
    return {
        "display_information": {
            "name": clip(venue_name, 35),
            "description": platform_text.APP_DESCRIPTION,
        },
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "bot_user": {"display_name": "maitred", "always_online": True},
            "slash_commands": list(commands.values()),
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": ["app_mention", "message.im", "team_join"]},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "token_rotation_enabled": False,
        },
    }
