"""The day's sheet."""

import asyncio
from datetime import date

from bot.chat import Reply
from bot.domain.sheet import Sheet
from bot.services.desk import Desk
from bot.services.staff import stranding
from bot.store import bookings, room, visits, wishes
from bot.wording import sheet as say
from bot.wording.pictures.plan import table_plan


async def gather(desk: Desk, day: date) -> Sheet:
    booked = await bookings.between(desk.session, day, day)
    return Sheet(
        day=day,
        bookings=booked,
        no_shows=await visits.no_shows(desk.session, booked),
        stranded={b.code: why for b, why in await stranding.among(desk, booked)},
        closures=await room.closures(desk.session, day, day),
        waiting=len(await wishes.waiting_on(desk.session, day)),
    )


async def write_up(desk: Desk, sheet: Sheet) -> Reply:
    """The sheet with its table plan. Slow, so never inside a transaction."""
    pages = await asyncio.to_thread(table_plan, desk.voice, sheet)
    return say.sheet(desk.voice, sheet, pages)
