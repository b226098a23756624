"""All that a line says about its guest. What has no column of ours goes in the staff notes."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.spreadsheets import statuses, values
from bot.spreadsheets.columns import NEED, NOTES, meaning, plain
from bot.spreadsheets.entries import Entry


class Guest(NamedTuple):
    account: str
    name: str
    phone: str
    notes: str
    staff_notes: str


def guest_of(entry: Entry, *, exported: bool, area: str) -> Guest:
    """`area` is the one that the booking was given."""
    user = entry.cell("user")
    account = user if ":" in user or not user else f"terminal:{user}"
    phone = max((text for _, text in entry.each("phone")), key=values.is_phone, default="")
    name = entry.exact("name") if exported else _name(entry)
    extras = list(_labelled(entry, name, phone, area))
    own, staffs = _remarks(entry, "notes"), _remarks(entry, "staff_notes")
    if exported:
        phone = entry.exact("phone")
        own[:1], staffs[:1] = [entry.exact("notes")], [entry.exact("staff_notes")]
    # Only staff can have written about a guest with no account, unless an export says otherwise.
    if not (account or (exported and "staff_notes" in entry.layout.headings)):
        own, staffs = [], [*own, *staffs]
    return Guest(account, name, phone, _joined(own), _joined([*staffs, *extras]))


def _name(entry: Entry) -> str:
    name, first, last = map(entry.cell, ("name", "first_name", "last_name"))
    if first and last:
        name = name or f"{first} {last}"
    elif first not in name or last not in name:  # "Name" beside "Surname", or "Nom" by "Prénom"
        name = f"{first} {name} {last}"
    return " ".join(name.split())


def _remarks(entry: Entry, column: str) -> list[str]:
    places, headings = entry.layout.places.get(column, []), entry.layout.headings
    return [
        entry.tidied[p]
        if meaning(headings[p]).column in NOTES
        else _label(headings[p], entry.tidied[p])
        for p in places
    ]


def _labelled(entry: Entry, name: str, phone: str, area: str) -> Iterator[str]:
    for heading, text in entry.each("kept"):
        # "Allergies: no" says nothing, but "Can manage stairs: no" does.
        if meaning(heading) != NEED or values.is_marked(text):
            yield _label(heading, text)
    words = entry.layout.evidence.words
    left_over = [
        *((h, text) for h, text in entry.each("first_name", "last_name") if not _is_in(text, name)),
        *((h, text) for h, text in entry.each("children") if values.is_marked(text)),
        *((h, text) for h, text in entry.each("phone") if text != phone),
        *((h, text) for h, text in entry.each("area") if not area),
        *((h, text) for h, text in entry.each("status") if not statuses.status_of(text, words)),
        *((h, t) for h, t in entry.each("cancelled", "no_show") if values.is_tick(t) is None),
    ]
    yield from (_label(heading, text) for heading, text in left_over)


def _is_in(part: str, name: str) -> bool:
    return plain(part) in plain(name)


def _label(heading: str, text: str) -> str:
    if values.is_blank(text):
        return ""
    return f"{heading}: {text}" if heading else text


def _joined(notes: list[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, notes)))
