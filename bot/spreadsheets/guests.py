"""All that a line says about its guest. What has no column of ours goes in the staff notes."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.parsing import day_cells, yes_no
from bot.parsing.spelling import folded
from bot.spreadsheets import cell_values, statuses
from bot.spreadsheets.columns import HOUSEKEEPING, NEED, NOTES, meaning, words_of
from bot.spreadsheets.sheet_lines import SheetLine

MARKS = "pinned", "reconfirmed", "cancelled_late"
RECORDS = "source", "revision", "starts_utc", "made_utc", "seated_utc"


class Guest(NamedTuple):
    account: str
    name: str
    phone: str
    notes: str
    staff_notes: str


def account_of(user: str) -> str:
    return user if ":" in user or not user else f"terminal:{user}"


def guest_of(entry: SheetLine, *, exported: bool, unused: Collection[str]) -> Guest:
    """`unused` has those of "area" and "tables" that name something the venue does not have."""
    user = entry.cell("user")
    is_guest = exported or entry.layout.has_accounts or re.fullmatch(r"[a-z]+:\S+", user)
    account = account_of(user) if is_guest else ""
    phone = max((text for _, text in entry.each("phone")), key=cell_values.is_phone, default="")
    name = entry.exact("name") if exported else _name(entry)
    extras = list(_labelled(entry, name, phone))
    if not exported:
        spare = [*_unused(entry, unused), *([] if account else entry.each("user"))]
        extras += [_label(heading, text) for heading, text in spare]
    own, staffs = _remarks(entry, "notes"), _remarks(entry, "staff_notes")
    if exported:
        phone = entry.exact("phone")
        own[:1], staffs[:1] = [entry.exact("notes")], [entry.exact("staff_notes")]
    # Only staff can have written about a guest with no account, unless an export says otherwise.
    if not (account or (exported and "staff_notes" in entry.layout.headings)):
        own, staffs = [], [*own, *staffs]
    return Guest(account, name, phone, _joined(own), _joined([*staffs, *extras]))


def _name(entry: SheetLine) -> str:
    name, first, last = map(entry.cell, ("name", "first_name", "last_name"))
    if first and last:
        name = name or f"{first} {last}"
    elif first not in name or last not in name:  # "Name" beside "Surname", or "Nom" by "Prénom"
        name = f"{first} {name} {last}"
    return " ".join(name.split())


def _remarks(entry: SheetLine, column: str) -> list[str]:
    places, headings = entry.layout.places.get(column, []), entry.layout.headings
    return [
        entry.tidied[p]
        if meaning(headings[p]).column in NOTES
        else _label(headings[p], entry.tidied[p])
        for p in places
    ]


def _labelled(entry: SheetLine, name: str, phone: str) -> Iterator[str]:
    evidence = entry.layout.evidence
    for heading, text in entry.each("kept"):
        is_routine = HOUSEKEEPING.fullmatch(words_of(heading)) and not evidence.is_words(text)
        # "Allergies: no" says nothing, but "Can manage stairs: no" does.
        if not is_routine and (meaning(heading) != NEED or yes_no.is_marked(text)):
            yield _label(heading, text)
    words = evidence.words
    left_over = [
        *((h, text) for h, text in entry.each("first_name", "last_name") if not _is_in(text, name)),
        *((h, text) for h, text in entry.each("children") if yes_no.is_marked(text)),
        *((h, text) for h, text in entry.each("phone") if text != phone),
        *((h, text) for h, text in entry.each("status") if not statuses.status_of(text, words)),
        *((h, t) for h, t in entry.each("cancelled", "no_show") if yes_no.is_tick(t) is None),
    ]
    yield from (_label(heading, text) for heading, text in left_over)


def _unused(entry: SheetLine, unused: Collection[str]) -> Iterator[tuple[str, str]]:
    """Cells in our own columns that say more than the value that was read from them."""
    is_words = entry.layout.evidence.is_words
    if "area" in unused:
        yield from entry.each("area")
    if "tables" in unused:
        yield from ((h, text) for h, text in entry.each("tables") if is_words(text))
    for heading, text in entry.each(*MARKS, *RECORDS, "cancelled", "no_show"):
        if yes_no.mark_of(text) is None and is_words(text):
            yield heading, text
    for heading, text in entry.each("date", "time"):
        if all(parts := day_cells.split_time(text)) and any(map(is_words, parts)):
            yield heading, text


def _is_in(part: str, name: str) -> bool:
    return folded(part) in folded(name)


def _label(heading: str, text: str) -> str:
    if yes_no.is_blank(text):
        return ""
    return f"{heading}: {text}" if heading else text


def _joined(notes: list[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, notes)))
