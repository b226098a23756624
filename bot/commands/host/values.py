"""From a command's options to values. What can't be read is `Mistyped`, and nothing is written."""

import re
from dataclasses import replace
from datetime import date, datetime

from bot import phrases
from bot.chat import Option
from bot.commands.command import Mistyped, Options
from bot.commands.host import dates, words
from bot.domain.booking import Booking
from bot.domain.hours import local, moment_on
from bot.domain.notes import MAX_NOTES, outgrows, with_note
from bot.domain.wish import Wish
from bot.services.desk import Desk
from bot.services.guests import drafting
from bot.services.staff import search
from bot.services.staff.staff_fit import Instructions
from bot.wording import usage as say

BOOKING = Option("booking", "The booking's code", kind="booking", required=True)
TABLES = Option("tables", "A table, or several such as T1+T2", kind="table")
REASON = Option("reason", "Why, for the history; needed to set a house rule aside")
MAX_MINUTES, CANDIDATES = 720, 8
BLANK = "-"  # clears the phone, the notes or the area
INSTEAD = "="  # before a note that replaces the others


async def booking(desk: Desk, options: Options) -> Booking:
    typed = options["booking"]
    if found := await search.by_code(desk, typed):
        return found
    candidates = await search.expected(desk, typed, CANDIDATES)
    raise Mistyped(say.which_booking(desk.voice, typed, candidates))


def tables(desk: Desk, options: Options) -> tuple[str, ...]:
    typed = options.get("tables", "")
    found = words.tables(typed, desk.house)
    if typed and not found:
        raise Mistyped(say.unknown("table", typed, [table.name for table in desk.house.tables]))
    return found


def minutes(options: Options) -> int | None:
    if "length" not in options:
        return None
    length = phrases.minutes(options["length"])
    if not (length and 10 <= length <= MAX_MINUTES):
        raise Mistyped(say.unread("length of 10 minutes to 12 hours", options["length"]))
    return length


def instructions(desk: Desk, options: Options, current: Booking | None = None) -> Instructions:
    staff_notes = _noted(current.staff_notes if current else "", options.get("notes", ""))
    reason = options.get("reason", "")
    return Instructions(
        tables(desk, options), minutes(options), reason, staff_notes if "notes" in options else None
    )


def when(desk: Desk, options: Options, current: Booking | None = None) -> tuple[date, datetime]:
    """The service day and the moment. What is not given stays as in `current`."""
    at = local(desk.house, current.starts).time() if current else None
    phrase, typed = options.get("day", ""), options.get("time", "")
    if current and not (phrase or typed):
        return current.day, current.starts
    if current and not phrase:
        day = current.day
    else:
        day = dates.one(desk, phrase, dates.coming(desk, phrase, current.day if current else None))
    now = local(desk.house, desk.now).time()
    times = phrases.times(typed, current=at, now=now) if typed or not at else [at]
    times = drafting.in_hours(desk, day, times)
    if len(times) != 1:
        readings = [desk.voice.time(reading) for reading in times]
        raise Mistyped(say.either(readings) if times else say.unread("time", typed))
    day = drafting.still_tonight(desk, phrase, day, times)
    if not (starts := moment_on(desk.house, day, times[0])):
        raise Mistyped(say.skipped(desk.voice, times[0]))
    return day, starts


def described(desk: Desk, options: Options, wish: Wish) -> Wish:
    """A wish with whichever of the party, name, phone, guest's notes and area were given."""
    party = wish.party
    if "party" in options:
        party = phrases.party(options["party"].replace("×", "x"), current=party) or 0
        if not 0 < party <= drafting.MAX_PARTY:
            raise Mistyped(say.unread("party size", options["party"]))
    limits = {"name": drafting.MAX_NAME, "phone": drafting.MAX_PHONE}
    for option, limit in limits.items():
        if len(options.get(option, "")) > limit:
            raise Mistyped(say.too_long(option, limit))
    phone, area = (
        "" if options.get(option) == BLANK else options.get(option, getattr(wish, option))
        for option in ("phone", "area")
    )
    # Words after a labelled phone would be kept as part of it, and an allergy missed.
    wordy = re.search(r"(?i)\b(?!ext\b)[^\W\d]{3}", phone)
    if phone and "phone" in options and (wordy or sum(map(str.isdigit, phone)) < 5):
        raise Mistyped(say.unread("phone number", phone))
    if area and "area" in options and not (area := words.area(area, desk.house)):
        raise Mistyped(say.unknown("area", options["area"], desk.house.areas))
    if wish.guest and re.search(r"[,;(]| - ", options.get("name", "")):  # the guest would read it
        raise Mistyped(say.unclear(options["name"], "name:Ana Lopes notes:a regular"))
    name = " ".join(options["name"].split()) if "name" in options else wish.name
    notes = _noted(wish.notes, options.get("guest_notes", ""))
    return replace(wish, party=party, name=name, phone=phone, notes=notes, area=area)


def _noted(notes: str, typed: str) -> str:
    """A note is added to the others, unless staff say that it replaces them."""
    if typed == BLANK:
        return ""
    noted = typed[1:].strip() if typed.startswith(INSTEAD) else with_note(notes, typed)
    if outgrows(noted, notes):
        raise Mistyped(say.too_long("notes", MAX_NOTES))
    return noted
