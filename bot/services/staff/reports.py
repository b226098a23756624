"""Figures for a period."""

from datetime import date

from bot.domain.figures import Figures, seat_hours, tally
from bot.domain.hours import DAY
from bot.services.desk import Desk
from bot.store import room, trade


async def figures(desk: Desk, first: date, last: date) -> Figures:
    """Each service day from `first` to `last`. Callers keep the period within `MAX_DAYS`."""
    closures = await room.closures(desk.session, first, last)
    turned_away = await trade.turned_away(desk.session, first, last)
    by_day = {}
    # A day at a time, so that a long period never keeps guests waiting for the connection.
    for day in (first + n * DAY for n in range((last - first).days + 1)):
        meals = await trade.meals(desk.session, day)
        by_day[day] = tally(meals, seat_hours(desk.house, day, closures), turned_away.get(day, 0))
    return Figures(by_day)
