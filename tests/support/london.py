"""A venue in London, with places to visit and weather."""

import tomllib
from datetime import UTC, datetime
from pathlib import Path

from tests.support.restaurant import venue

NOW = datetime(2027, 3, 9, 12, tzinfo=UTC)  # a Tuesday
PLACES = tomllib.loads(Path(__file__).with_name("london.toml").read_text())["places"]


def london(places=PLACES, **keys):
    where = {"latitude": 51.504512, "longitude": -0.091034, "currency": "GBP"}
    house = venue(places=places)
    return house.model_copy(update={"venue": house.venue.model_copy(update=where | keys)})
