"""From a command's options to values. What can't be read is `Mistyped`, and nothing is written."""

import re
from dataclasses import replace
from datetime import date, datetime

from bot import parsing
from bot.commands.command import Mistyped, Options
from bot.commands.host import command_words, day_arguments
from bot.domain.booking import Booking
from bot.domain.hours import local, moment_on
from bot.domain.notes import MAX_NOTES, outgrows, with_note
from bot.domain.table_request import TableRequest
from bot.platforms import Option
from bot.services.guests import drafting
from bot.services.staff import search
from bot.services.staff.staff_fitting import Instructions
from bot.services.unit_of_work import UnitOfWork
from bot.wording import usage_text

BOOKING = Option("booking", "The booking's code", kind="booking", required=True)
TABLES = Option("tables", "A table, or several such as T1+T2", kind="table")
REASON = Option("reason", "Why, for the history; needed to set a house rule aside")
MAX_MINUTES, CANDIDATES = 720, 8
BLANK = "-"  # clears the phone, the notes or the area
INSTEAD = "="  # before a note that replaces the others


async def booking(uow: UnitOfWork, options: Options) -> Booking:
    typed = options["booking"]
    if found := await search.by_code(uow, typed):
        return found
    candidates = await search.expected(uow, typed, CANDIDATES)
    raise Mistyped(usage_text.which_booking(uow.fmt, typed, candidates))


def tables(uow: UnitOfWork, options: Options) -> tuple[str, ...]:
    typed = options.get("tables", "")
    found = command_words.tables(typed, uow.house)
    if typed and not found:
        raise Mistyped(usage_text.unknown("table", typed, uow.house.table_names))
    return found


def minutes(options: Options) -> int | None:
    if "length" not in options:
        return None
    length = parsing.minutes(options["length"])
    if not (length and 10 <= length <= MAX_MINUTES):
        raise Mistyped(usage_text.unread("length of 10 minutes to 12 hours", options["length"]))
    return length


def instructions(uow: UnitOfWork, options: Options, current: Booking | None = None) -> Instructions:
    staff_notes = _noted(current.staff_notes if current else "", options.get("notes", ""))
    reason = options.get("reason", "")
    return Instructions(
        tables(uow, options), minutes(options), reason, staff_notes if "notes" in options else None
    )


def when(
    uow: UnitOfWork, options: Options, current: Booking | None = None
) -> tuple[date, datetime]:
    """The service day and the moment. What is not given stays as in `current`."""
    at = local(uow.house, current.starts).time() if current else None
    phrase, typed = options.get("day", ""), options.get("time", "")
    if current and not (phrase or typed):
        return current.day, current.starts
    if current and not phrase:
        day = current.day
    else:
        day = day_arguments.one(
            uow, phrase, day_arguments.coming(uow, phrase, current.day if current else None)
        )
    now = local(uow.house, uow.now).time()
    times = parsing.times(typed, current=at, now=now) if typed or not at else [at]
    times = drafting.in_hours(uow, day, times)
    if len(times) != 1:
        readings = [uow.fmt.time(reading) for reading in times]
        raise Mistyped(usage_text.either(readings) if times else usage_text.unread("time", typed))
    day = drafting.still_tonight(uow, phrase, day, times)
    if not (starts := moment_on(uow.house, day, times[0])):
        raise Mistyped(usage_text.skipped(uow.fmt, times[0]))
    return day, starts


def described(uow: UnitOfWork, options: Options, request: TableRequest) -> TableRequest:
    """A request with whichever of the party, name, phone, guest's notes and area were given."""
    party = request.party
    if "party" in options:
        party = parsing.party(options["party"].replace("×", "x"), current=party) or 0
        if not 0 < party <= drafting.MAX_PARTY:
            raise Mistyped(usage_text.unread("party size", options["party"]))
    limits = {"name": drafting.MAX_NAME, "phone": drafting.MAX_PHONE}
    for option, limit in limits.items():
        if len(options.get(option, "")) > limit:
            raise Mistyped(usage_text.too_long(option, limit))
    phone, area = (
        "" if options.get(option) == BLANK else options.get(option, getattr(request, option))
        for option in ("phone", "area")
    )
    # Words after a labelled phone would be kept as part of it, and an allergy missed.
    wordy = re.search(r"(?i)\b(?!ext\b)[^\W\d]{3}", phone)
    if phone and "phone" in options and (wordy or sum(map(str.isdigit, phone)) < 5):
        raise Mistyped(usage_text.unread("phone number", phone))
    if area and "area" in options and not (area := command_words.area(area, uow.house)):
        raise Mistyped(usage_text.unknown("area", options["area"], uow.house.areas))
    # A remark after the name would reach the guest.
    if request.guest and re.search(r"[,;(]| - ", options.get("name", "")):
        raise Mistyped(usage_text.unclear(options["name"], "name:Ana Lopes notes:a regular"))
    name = " ".join(options["name"].split()) if "name" in options else request.name
    notes = _noted(request.notes, options.get("guest_notes", ""))
    return replace(request, party=party, name=name, phone=phone, notes=notes, area=area)


def _noted(notes: str, typed: str) -> str:
    """A note is added to the others, unless staff say that it replaces them."""
    if typed == BLANK:
        return ""
    noted = typed[1:].strip() if typed.startswith(INSTEAD) else with_note(notes, typed)
    if outgrows(noted, notes):
        raise Mistyped(usage_text.too_long("notes", MAX_NOTES))
    return noted
