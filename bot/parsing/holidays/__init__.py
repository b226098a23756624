"""Holidays: `names` finds them in a text, and `feasts` and `public` say when they fall."""
