"""Small grammars from a guest's phrase to a value. Each refuses what it does not wholly follow."""

from bot.phrases.calendar import days
from bot.phrases.clock import minutes, times, window
from bot.phrases.headcount import party

__all__ = ["days", "minutes", "party", "times", "window"]
