"""The terminal as a platform: a person at a prompt, or a script speaking JSON lines."""

from adapters.terminal.platform import STAFF, Line, Said, Terminal

__all__ = ["STAFF", "Line", "Said", "Terminal"]
