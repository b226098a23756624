"""Giving out tables: holding one while a guest decides, and moving parties between them."""

from dataclasses import replace
from datetime import date, datetime
from typing import TypedDict

from bot.domain.booking import Booking
from bot.domain.floor import Fit
from bot.domain.table_request import Hold, TableRequest
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, room
from bot.wording import feed


class TableSlot(TypedDict):
    """When and where a party sits: what a hold and a booking have in common."""

    day: date
    starts: datetime
    ends: datetime
    party: int
    area: str
    tables: tuple[str, ...]


def slot_of(request: TableRequest, fit: Fit) -> TableSlot:
    return TableSlot(
        day=request.day,
        starts=request.starts,
        ends=fit.ends,
        party=request.party,
        area=request.area,
        tables=fit.tables,
    )


async def hold(
    uow: UnitOfWork,
    id: str,
    request: TableRequest,
    fit: Fit,
    until: datetime,
    current: Booking | None,
) -> bool:
    """Keep a table while the guest decides. False if that could not be done."""
    if current and any(set(tables) & set(current.tables) for tables in fit.moves.values()):
        return False  # it would move others onto a table that the unchanged booking still needs
    wanted = await take_over(uow, id, request, fit) or id != request.guest
    await reseat_others(uow, fit)
    held = Hold(
        id=id,
        guest=request.guest,
        **slot_of(request, fit),
        replaces=request.code,
        held_until=until,
        wanted=wanted,
    )
    await room.hold(uow.session, held)
    return True


async def take_over(uow: UnitOfWork, hold: str, request: TableRequest, fit: Fit) -> bool:
    """End a hold, freeing its table unless the request keeps it. True if it kept a wanted one."""
    for held in await room.release(uow.session, hold):
        if replace(held, **slot_of(request, fit)) == held:
            return held.wanted
        uow.let_go([held])
    return False


async def reseat_others(uow: UnitOfWork, fit: Fit) -> None:
    for key, tables in fit.moves.items():
        if booking := await bookings.get(uow.session, key):
            await move_to(uow, booking, tables)
        else:
            await room.move_hold(uow.session, key, tables)


async def move_to(uow: UnitOfWork, booking: Booking, tables: tuple[str, ...]) -> Booking:
    await bookings.put(uow.session, moved := replace(booking, tables=tables))
    await bookings.record(uow.session, [feed.reseated(booking, tables, uow.now)])
    return moved


async def retable(uow: UnitOfWork, booking: Booking, fit: Fit) -> Booking:
    """Other tables for the same meal. To the guest, nothing has changed."""
    await reseat_others(uow, fit)
    if fit.tables == booking.tables:
        return booking
    uow.freed.add(booking.day)
    return await move_to(uow, replace(booking, pinned=False), fit.tables)
