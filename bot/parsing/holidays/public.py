"""A country's own holidays, by their English names, from the `holidays` package."""

import re
import warnings
from collections import defaultdict
from datetime import date
from functools import lru_cache

from bot.parsing.holidays.words import key

_NAMING_YEAR = 2026  # names hardly change, so one year's serve for all
_NOT_FEASTS = {"school", "half_day"}


def names(country: str) -> set[str]:
    return {*_calendar(country, _NAMING_YEAR, regional=True)}


def dates(name: str, country: str, year: int) -> list[date]:
    """Several, if it lasts for days or the country's regions keep it on different ones."""
    national = _calendar(country, year, regional=False).get(name)
    return sorted(national or _calendar(country, year, regional=True).get(name, set()))


@lru_cache(maxsize=64)
def days_off(country: str, year: int) -> frozenset[date]:
    import holidays

    if country not in holidays.list_supported_countries():
        return frozenset()
    with warnings.catch_warnings(action="ignore"):
        return frozenset(holidays.country_holidays(country, years=year))


@lru_cache(maxsize=64)
def _calendar(country: str, year: int, *, regional: bool) -> dict[str, set[date]]:
    if not country:
        return {}
    import holidays  # a tenth of a second, which most messages never need

    try:
        nation = holidays.country_holidays(country)
    except NotImplementedError:
        return {}
    categories = set(nation.supported_categories) - _NOT_FEASTS
    found = defaultdict(set)
    for region in (None, *nation.subdivisions) if regional else (None,):
        with warnings.catch_warnings(action="ignore"):  # of years that it has no dates for
            listed = holidays.country_holidays(
                country, region, year, observed=False, language="en_US", categories=categories
            )
        for day in listed:
            for title in listed.get_list(day):
                for name in _names_in(title):
                    found[name].add(day)
    return dict(found)


def _names_in(title: str) -> list[str]:
    """A date that waits on a sighting of the moon is not one to book by."""
    if "estimated" in title:
        return []
    return [name for part in re.sub(r"\(.*?\)", "", title).split("/") if (name := key(part))]
