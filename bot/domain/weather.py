"""What the sky will do over the restaurant."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol, get_args

Sky = Literal["clear", "cloudy", "fog", "rain", "sleet", "snow", "storm"]
SKIES: tuple[Sky, ...] = get_args(Sky)  # from best to worst

Gap = Literal["unavailable", "too_far", "no_position"]


@dataclass(frozen=True)
class Forecast:
    """The worst sky in a span of time. Whoever shows it must show the credit too."""

    sky: Sky
    celsius: int
    credit: str

    @property
    def wet(self) -> bool:
        return SKIES.index(self.sky) >= SKIES.index("rain")


class NoForecast(Exception):
    def __init__(self, why: Gap = "unavailable") -> None:
        super().__init__(why)
        self.why = why


class Forecaster(Protocol):
    async def forecast(self, starts: datetime, ends: datetime) -> Forecast:
        """The weather at the venue between two aware times, or `NoForecast`."""
        ...
