"""The terminal as a platform: a person at a prompt, or a script speaking JSON lines."""

from adapters.terminal.platform import STAFF, InputLine, OutputLine, Terminal

__all__ = ["STAFF", "InputLine", "OutputLine", "Terminal"]
