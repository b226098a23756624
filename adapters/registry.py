"""The platforms that `maitred run` can serve. A new one is an adapter and an entry here."""

import os
from dataclasses import dataclass
from pkgutil import resolve_name

from bot.config import Config, PlatformSettings
from bot.errors import SetupError
from bot.platforms import Platform


@dataclass(frozen=True)
class Registration:
    name: str  # also that of its section in the config, if it has one
    adapter: str  # imported only when it is used; called with its settings and its tokens
    tokens: tuple[str, ...]  # environment variables
    hint: str = ""  # which token is which

    def settings(self, house: Config) -> PlatformSettings:
        return getattr(house, self.name, PlatformSettings())


PLATFORMS = [
    Registration("discord", "adapters.discord:Discord", ("DISCORD_TOKEN",)),
    Registration(
        "slack",
        "adapters.slack:Slack",
        ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"),
        "They start with xoxb- and xapp-.",
    ),
]


def platforms(house: Config) -> list[Platform]:
    """Those whose tokens are in the environment. Raises SetupError if there are none."""
    found: list[Platform] = []
    for entry in PLATFORMS:
        tokens = [os.environ.get(variable) for variable in entry.tokens]
        if tokens and all(tokens):
            found.append(resolve_name(entry.adapter)(entry.settings(house), *tokens))
        elif any(tokens):
            needed = " and ".join(entry.tokens)
            raise SetupError(f"{entry.name.title()} needs {needed}. {entry.hint}".strip())
    if not found:
        choices = ", or ".join(" and ".join(entry.tokens) for entry in PLATFORMS)
        raise SetupError(f"Set {choices}, or all of them.")
    return found
