"""The outing planner. Its graph is imported and built only when an outing is asked for."""

from collections.abc import Awaitable, Callable
from datetime import date, datetime
from typing import TYPE_CHECKING

from bot.domain.house import House
from bot.domain.weather import Forecaster
from graphs.outing.asking import asks_for_outing

if TYPE_CHECKING:
    from graphs.outing.graph import Planner

__all__ = ["asks_for_outing", "build", "plan_outing"]


def build(house: House, forecaster: Forecaster) -> "Planner":
    from graphs.outing.graph import Concierge

    return Concierge(house, forecaster).compile()


async def plan_outing(
    house: House,
    forecaster: Forecaster,
    *,
    wishes: str,
    day: date,
    meal: datetime | None,
    now: datetime,
    polish: Callable[[str], Awaitable[str]] | None = None,
) -> str:
    """An itinerary for the guest, or the reason that there is none."""
    from graphs.outing.graph import Outing, OutingContext

    outing = Outing(wishes=wishes, day=day, meal=meal, now=now)
    # Left unset, the step limit would be inherited from a graph that calls this one.
    planned = await build(house, forecaster).ainvoke(
        outing, {"recursion_limit": 10}, context=OutingContext(polish)
    )
    return str(planned["text"])
