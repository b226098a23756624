"""The day's sheet."""

import asyncio
from datetime import date

from bot.domain.sheet import Sheet
from bot.messages import Reply
from bot.services.staff import stranding
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, room, table_requests, visits
from bot.wording import sheet_text
from bot.wording.pictures.plan import table_plan


async def gather(uow: UnitOfWork, day: date) -> Sheet:
    booked = await bookings.between(uow.session, day, day)
    return Sheet(
        day=day,
        bookings=booked,
        no_shows=await visits.no_shows(uow.session, booked),
        stranded={b.code: why for b, why in await stranding.among(uow, booked)},
        closures=await room.closures(uow.session, day, day),
        waiting=len(await table_requests.waiting_on(uow.session, day)),
    )


async def write_up(uow: UnitOfWork, sheet: Sheet) -> Reply:
    """The sheet with its table plan. Slow, so never inside a transaction."""
    pages = await asyncio.to_thread(table_plan, uow.fmt, sheet)
    return sheet_text.sheet(uow.fmt, sheet, pages)
