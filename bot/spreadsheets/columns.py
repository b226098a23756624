"""What people call the columns of a booking sheet."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.spreadsheets.writing import COLUMNS

# Where a sheet has two names for one column, the earlier in its list is read.
USUAL = {
    "date": "visit date, arrival date, dining date, date, reservation date, res date, booking date,"
    " date of booking, date of reservation, date of visit, date time, date and time, when, day,"
    " data, fecha, datum",
    "time": "visit time, arrival time, time, reservation time, res time, booking time, start time,"
    " start, starts, arrival, seating, sitting, time slot, slot, hour, hora, horario, heure, ora,"
    " uhrzeit, zeit",
    "party": "party size, covers, size, pax, guests, people, persons, party, ppl, diners, heads,"
    " headcount, guest count, group size, seats, pessoas, personas, personnes, couverts, personen,"
    " coperti, how many, how many people, in party, table size, table for, adults",
    "children": "children, kids, child",
    "name": "guest name, name, full name, customer name, client name, booking name, party name,"
    " reservation name, contact name, diner name, guest, customer, client, diner, booked under,"
    " who, nome, nombre, nom, cliente",
    "first name": "first name, guest first name, given name, forename, first",
    "last name": "last name, guest last name, surname, family name, last",
    "phone": "phone, telephone, tel, mobile, mobile phone, mob, cell, cell phone, guest phone,"
    " customer phone, contact phone, contact, telefone, telefono, telefon",
    "tables": "tables, table, table s, table name, tbl, mesa, tisch, tavolo",
    "status": "status, booking status, reservation status, visit status, state, estado, statut",
    "notes": "notes, note, comments, comment, remarks, remark, requests, request, special requests,"
    " special request, special requirements, requirements, guest requests, visit notes,"
    " guest notes, booking notes, reservation notes, notes requests, details, info, observacoes,"
    " obs, notas, bemerkung, bemerkungen",
    "needs": "allergies, allergy, allergens, dietary, diet, dietary requirements, dietary notes,"
    " dietary restrictions, dietary needs, occasion, access, accessibility",
    "cancelled": "cancelled, canceled, cxl",
    "code": "code, booking code, confirmation code",
    "minutes": "minutes, mins, duration, length",
    "area": "area, section, dining area, seating area, room",
}
REQUIRED = ("date", "time", "party", "name")
SEVERAL = ("notes", "needs", "phone")  # every such column is read
FILLER = {"no", "nr", "num", "number", "of", "de"}  # as in "No. of guests" and "Phone number"

# A heading that is in no list may still say what it holds. An allergy must not go unread.
QUALIFIERS = re.compile(r"^(?:reservation|booking|visit|guest|customer|diner|total)")
NEEDS = re.compile(r"allerg|diet|intoleran|occasion")
NOTES = re.compile(r"(?:note|comment|request|remark)s?$")
LAST = 100  # a rank below every usual name


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Words without their case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare))


def _key(heading: str) -> str:
    words = plain(re.sub(r"\(.*\)|\[.*\]", "", heading[:80])).split()
    return "".join(word for word in words if word not in FILLER).removesuffix("number")


KNOWN = {_key(column): (column, 0) for column in COLUMNS} | {
    _key(name): (column, rank)
    for column, names in USUAL.items()
    for rank, name in enumerate(names.split(","))
}


def _column(key: str) -> tuple[str, int] | None:
    if key in KNOWN:
        return KNOWN[key]
    column, _ = KNOWN.get(QUALIFIERS.sub("", key), ("", 0))
    if column in ("date", "time", "party", "name", "phone", "tables"):
        return column, LAST
    return ("needs", 0) if NEEDS.search(key) else ("notes", 0) if NOTES.search(key) else None


def columns_named(headings: Sequence[str]) -> dict[str, list[int]]:
    """Where each column is. It has several places only if their names are equally good."""
    found: dict[str, dict[int, list[int]]] = {}
    for place, key in enumerate(map(_key, headings)):
        if known := _column(key):
            column, rank = known
            rank = 0 if column in SEVERAL else rank
            found.setdefault(column, {}).setdefault(rank, []).append(place)
    return {column: ranks[min(ranks)] for column, ranks in found.items()}


def lacking(columns: dict[str, list[int]], headings: Sequence[str]) -> list[str]:
    have = set(columns)
    if have & {"first name", "last name"}:
        have.add("name")
    if any(re.search("time|when", _key(headings[place])) for place in columns.get("date", [])):
        have.add("time")
    return [column for column in REQUIRED if column not in have]
