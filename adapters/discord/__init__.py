"""Discord, through discord.py's gateway client."""

from adapters.discord.platform import Discord

__all__ = ["Discord"]
