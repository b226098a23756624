"""Bookings that a closure or a config change has left without their seating or table."""

from collections.abc import Sequence
from itertools import groupby

from bot.domain.booking import Booking, Status
from bot.domain.floor import Floor, Obstacle
from bot.domain.hours import DAY
from bot.services.desk import Desk, sitting_of
from bot.store import room

Stranded = list[tuple[Booking, Obstacle]]


async def among(desk: Desk, booked: Sequence[Booking]) -> Stranded:
    expected = [b for b in booked if b.status is Status.CONFIRMED and b.ends > desk.now]
    stranded = []
    for day, run in groupby(expected, lambda booking: booking.day):
        closures = await room.closures(desk.session, day - DAY, day + DAY)
        floor = Floor(desk.house, desk.now, (), closures)
        stranded += [(b, why) for b in run if (why := floor.stranded(day, sitting_of(b)))]
    return stranded
