"""Finding bookings by code, name or phone, whatever the case, accents or spacing."""

import asyncio
import re
import unicodedata
from itertools import islice

from bot.domain.booking import Booking
from bot.domain.hours import service_day
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, visits

MAX_NAMES = 500
PHONE = re.compile(r"[\d\s()+.-]*\d[\d\s()+.-]*")


async def by_code(uow: UnitOfWork, code: str) -> Booking | None:
    return await bookings.get(uow.session, code) or await bookings.get(uow.session, code.upper())


async def expected(uow: UnitOfWork, typed: str, limit: int) -> list[Booking]:
    """Matches among those seated or still to come, soonest first. It reads no history."""
    rows = await visits.directory(uow.session, service_day(uow.house, uow.now))
    words, digits = _plain(typed).split(), _digits(typed) if PHONE.fullmatch(typed) else ""
    matches = (
        row["code"]
        for row in rows
        if _has(row["name"], words)
        or row["code"].casefold().startswith(typed.casefold())
        or (digits and digits[-9:] in _digits(row["phone"]))
    )
    return await visits.coded(uow.session, await asyncio.to_thread(list, islice(matches, limit)))


async def anywhere(uow: UnitOfWork, typed: str, limit: int) -> list[Booking]:
    """Those expected, and then the rest from the latest back."""
    if booking := await by_code(uow, typed):
        return [booking]
    if PHONE.fullmatch(typed):
        others = await visits.with_phone(uow.session, typed, limit)
    else:
        others = await visits.named(uow.session, await _names(uow, typed), limit)
    found = {booking.code: booking for booking in [*await expected(uow, typed, limit), *others]}
    return list(found.values())[:limit]


def is_under(booking: Booking, name: str) -> bool:
    """Whether each word is a whole word of the booking's name."""
    return set(_plain(name).split()) <= set(_plain(booking.name).split())


async def _names(uow: UnitOfWork, typed: str) -> list[str]:
    # SQL can't ignore accents, so it narrows by the letters that seldom carry one.
    words = _plain(typed).split()
    pattern = re.sub("[^bdfghjklmpqrtvwx]+", "%", f" {max(words, key=len, default='')} ")
    names = (name for name in await visits.names_like(uow.session, pattern) if _has(name, words))
    return await asyncio.to_thread(list, islice(names, MAX_NAMES))


def _has(name: str, words: list[str]) -> bool:
    name = _plain(name)
    return all(word in name for word in words)


def _plain(text: str) -> str:
    return re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
