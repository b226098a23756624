"""Figures for a period."""

from datetime import date

from bot.domain.figures import Figures, seat_hours, tally
from bot.domain.hours import DAY
from bot.services.unit_of_work import UnitOfWork
from bot.store import report_queries, room


async def figures(uow: UnitOfWork, first: date, last: date) -> Figures:
    """Each service day from `first` to `last`. Callers keep the period within `MAX_DAYS`."""
    closures = await room.closures(uow.session, first, last)
    turned_away = await report_queries.turned_away(uow.session, first, last)
    by_day = {}
    # A day at a time, so that a long period never keeps guests waiting for the connection.
    for day in (first + n * DAY for n in range((last - first).days + 1)):
        meals = await report_queries.meals(uow.session, day)
        by_day[day] = tally(meals, seat_hours(uow.house, day, closures), turned_away.get(day, 0))
    return Figures(by_day)
