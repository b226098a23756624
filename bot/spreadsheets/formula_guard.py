"""Keeping a guest's words as text: a spreadsheet would run a formula."""

import re

# Apostrophes are counted in, so that text which already has one comes back with it.
RISKY = re.compile(r"'*[=+\-@\s]")
# A reader that splits at another separator ignores our quotation marks, and starts a cell here.
BREAK = r'([,;|\t\r\n][ "]*)'
INNER, INNER_GUARDED = (re.compile(rf"{BREAK}{mark}(?='*[=+\-@])") for mark in ("", "'"))


def guarded(text: str) -> str:
    text = INNER.sub(r"\1'", text)
    return f"'{text}" if RISKY.match(text) else text


def unguarded(cell: str) -> str:
    if "'" not in cell:
        return cell
    return INNER_GUARDED.sub(r"\1", cell[1:] if cell[0] == "'" and RISKY.match(cell) else cell)
