"""The rows behind a report."""

from datetime import date

from bot.domain.figures import Meal
from bot.store.database import Session
from bot.store.records import Records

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
