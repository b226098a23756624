"""Words to values, each kind in one place. A grammar refuses what it does not wholly follow.

`*_phrases` read chat, which is loose and relative to today. `*_cells` read spreadsheets, where a
date needs its year and nothing is guessed. Both rest on `calendar`, `clock` and `numbers`.
"""

from bot.parsing.day_phrases import days
from bot.parsing.holidays.names import holiday_spans
from bot.parsing.party_phrases import party
from bot.parsing.time_phrases import minutes, times, window

__all__ = ["days", "holiday_spans", "minutes", "party", "times", "window"]
