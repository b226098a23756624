"""Small grammars from a guest's phrase to a value. Each refuses what it does not wholly follow."""

from bot.parsing.day_phrases import days
from bot.parsing.party_phrases import party
from bot.parsing.time_phrases import minutes, times, window

__all__ = ["days", "minutes", "party", "times", "window"]
