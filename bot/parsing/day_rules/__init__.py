"""The grammar of days. Its rules read a phrase as `day_phrases` has respelt it."""

from bot.parsing.day_rules import choices, dates, offsets, pairs, weeks

# The first pattern that covers the whole phrase decides, so the loosest come last.
RULES = (*choices.rule, *weeks.rule, *dates.rule, *offsets.rule, *pairs.rule)
