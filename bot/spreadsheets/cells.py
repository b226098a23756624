"""Keeping a guest's words as text: a spreadsheet runs a cell that starts like a formula."""

import re

# Apostrophes are counted in, so that text which already has one comes back with it.
RISKY = re.compile(r"'*[=+\-@\s]")


def guarded(text: str) -> str:
    return f"'{text}" if RISKY.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and RISKY.match(cell) else cell
