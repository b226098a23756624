"""Trade in bulk: the rows behind a report, and the requests that wait for staff."""

from datetime import date

from bot.domain.figures import Meal
from bot.domain.wish import Wish
from bot.store.database import Session
from bot.store.records import Records
from bot.store.wishes import LARGE_PARTIES

MEALS = Records("bookings", Meal)


async def meals(session: Session, day: date) -> list[Meal]:
    return await MEALS.where(session, "day = ?", day)


async def turned_away(session: Session, first: date, last: date) -> dict[date, int]:
    """Covers, by day."""
    rows = await session.run(
        "SELECT day, sum(party) AS covers FROM turnaways WHERE day BETWEEN ? AND ? GROUP BY day",
        first,
        last,
    )
    return {date.fromisoformat(row["day"]): row["covers"] for row in rows}


async def requests(session: Session) -> list[Wish]:
    """Large parties that staff have yet to answer."""
    return await LARGE_PARTIES.where(session, "TRUE ORDER BY starts")
