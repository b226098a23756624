"""The days that restaurants live on, and what people call the public holidays."""

from collections.abc import Callable
from datetime import date, timedelta

from bot.parsing.calendar import real, weekdays_in
from bot.parsing.holidays import public
from bot.parsing.holidays.words import key

When = Callable[[int, str], list[date]]  # of a year and a country

_ORTHODOX = {"BG", "BY", "CY", "ET", "GE", "GR", "MD", "ME", "MK", "RO", "RS", "RU", "UA"}


def _on(month: int, day: int) -> When:
    return lambda year, _: real(year, month, day)


def _nth(nth: int, weekday: str, month: int) -> When:
    """-1 is the last."""
    return lambda year, _: [weekdays_in(year, month, weekday)[nth - (nth > 0)]]


def _after(days: int, feast: When) -> When:
    return lambda year, country: [day + timedelta(days) for day in feast(year, country)]


def _any(*feasts: When) -> When:
    return lambda year, country: sorted({day for feast in feasts for day in feast(year, country)})


def _listed(name: str) -> When:
    return lambda year, country: public.dates(key(name), country, year)


def _by_country(feasts: dict[str, When], otherwise: When | None = None) -> When:
    """Each key is the countries that share a date."""
    known = {country: when for countries, when in feasts.items() for country in countries.split()}
    return lambda year, country: known.get(country, otherwise or _any())(year, country)


def _western_easter(year: int, _: str) -> list[date]:
    century, golden = year // 100, year % 19
    moon = (century - century // 4 - (8 * century + 13) // 25 + 19 * golden + 15) % 30
    moon -= moon == 29 or (moon == 28 and golden > 10)
    return [_sunday_after(date(year, 3, 21) + timedelta(moon))]


def _orthodox_easter(year: int, _: str) -> list[date]:
    julian_lag = year // 100 - year // 400 - 2
    return [_sunday_after(date(year, 3, 21) + timedelta((19 * (year % 19) + 15) % 30 + julian_lag))]


def _sunday_after(day: date) -> date:
    return day + timedelta(7 - day.isoweekday() % 7)


def _easter(year: int, country: str) -> list[date]:
    return (_orthodox_easter if country in _ORTHODOX else _western_easter)(year, country)


def _french_mothers_day(year: int, country: str) -> list[date]:
    """It gives way to Pentecost."""
    usual = _nth(-1, "sunday", 5)(year, country)
    clash = usual == _after(49, _easter)(year, country)
    return _nth(1, "sunday", 6)(year, country) if clash else usual


def _lunar_new_year(year: int, _: str) -> list[date]:
    return public.dates(key("Chinese New Year"), "CN", year)[:1]


_MOTHERING_SUNDAY = _after(-21, _western_easter)
_US_THANKSGIVING, _CA_THANKSGIVING = _nth(4, "thursday", 11), _nth(2, "monday", 10)
_EARLY_MAY, _LATE_MAY = _nth(1, "monday", 5), _nth(-1, "monday", 5)
_MOTHERS_DAYS = {
    "US CA AU NZ ZA IN PK SG HK PH MY JP CN TW JM BR CL PE": _nth(2, "sunday", 5),
    "DE AT CH IT NL DK FI GR TR CZ MT": _nth(2, "sunday", 5),
    "GB IE IM JE GG": _MOTHERING_SUNDAY,
    "ES PT HU LT": _nth(1, "sunday", 5),
    "FR": _french_mothers_day,
    "SE": _nth(-1, "sunday", 5),
    "NO": _nth(2, "sunday", 2),
    "AR": _nth(3, "sunday", 10),
    "MX GT SV": _on(5, 10),
    "PL": _on(5, 26),
    "AE EG SA QA": _on(3, 21),
}
_FATHERS_DAYS = {
    "US CA ZA IN PK SG HK PH MY JP CN JM MX AR CL PE": _nth(3, "sunday", 6),
    "GB IE IM JE GG FR NL GR TR CZ MT": _nth(3, "sunday", 6),
    "AU NZ": _nth(1, "sunday", 9),
    "ES PT IT": _on(3, 19),
    "DE": _after(39, _easter),
    "AT": _nth(2, "sunday", 6),
    "BR": _nth(2, "sunday", 8),
    "SE NO FI EE": _nth(2, "sunday", 11),
    "DK": _on(6, 5),
    "PL": _on(6, 23),
}

# Names are parted by commas, and a word in brackets may be left out.
FEASTS: dict[str, When] = {
    "new year's day": _on(1, 1),
    "new year's eve, nye, hogmanay, old year's night": _on(12, 31),
    "new year": _any(_on(1, 1), _on(12, 31)),
    "chinese new year [day], lunar new year [day], cny": _lunar_new_year,
    "chinese new year's eve, lunar new year's eve": _after(-1, _lunar_new_year),
    "burns night": _on(1, 25),
    "australia day": _on(1, 26),
    "groundhog day": _on(2, 2),
    "galentine's [day]": _on(2, 13),
    "[saint] valentine's [day], v day, vday": _on(2, 14),
    "saint david's day": _on(3, 1),
    "international women's day": _on(3, 8),
    "saint patrick's [day], patrick's day": _on(3, 17),
    "[april] fool's day, april fools, all fools' day": _on(4, 1),
    "earth day": _on(4, 22),
    "saint george's day": _by_country({"GB US CA": _on(4, 23)}, _listed("Saint George's Day")),
    "[international] workers' day": _on(5, 1),
    "may day, mayday": _by_country({"GB IE": _any(_on(5, 1), _EARLY_MAY)}, _on(5, 1)),
    "cinco de mayo": _on(5, 5),
    "juneteenth [day]": _on(6, 19),
    "canada day": _on(7, 1),
    "bastille day": _on(7, 14),
    "halloween [day], all hallows' eve": _on(10, 31),
    "all saints' day, all hallows' [day]": _on(11, 1),
    "all souls' day": _on(11, 2),
    "bonfire night, guy fawkes [day]": _on(11, 5),
    "saint andrew's day": _on(11, 30),
    "christmas eve, x mas eve": _on(12, 24),
    "christmas [day], x mas [day]": _on(12, 25),
    "boxing day": _on(12, 26),
    "shrove tuesday, pancake day, pancake tuesday, fat tuesday, mardi gras": _after(-47, _easter),
    "ash wednesday": _after(-46, _easter),
    "palm sunday": _after(-7, _easter),
    "maundy thursday, holy thursday": _after(-3, _easter),
    "good friday, easter friday, holy friday": _after(-2, _easter),
    "easter saturday, holy saturday, easter eve": _after(-1, _easter),
    "easter [day], easter sunday": _easter,
    "easter monday": _after(1, _easter),
    "easter [bank holiday] weekend": _any(*(_after(n, _easter) for n in range(-2, 2))),
    "orthodox easter [sunday], greek easter [sunday]": _orthodox_easter,
    "ascension day, ascension thursday": _after(39, _easter),
    "pentecost [sunday], whit sunday, whitsunday, whitsun": _after(49, _easter),
    "whit monday, pentecost monday": _after(50, _easter),
    "trinity sunday": _after(56, _western_easter),
    "mothering sunday": _MOTHERING_SUNDAY,
    "mother's day, mothersday": _by_country(_MOTHERS_DAYS),
    "father's day, fathersday": _by_country(_FATHERS_DAYS),
    "remembrance sunday": _by_country({"GB": _nth(2, "sunday", 11)}),
    "thanksgiving [day], thanks giving [day], turkey day": _by_country(
        {"US": _US_THANKSGIVING, "CA": _CA_THANKSGIVING}, _listed("Thanksgiving Day")
    ),
    "american thanksgiving [day]": _US_THANKSGIVING,
    "canadian thanksgiving [day]": _CA_THANKSGIVING,
    "black friday": _after(1, _US_THANKSGIVING),
    "cyber monday": _after(4, _US_THANKSGIVING),
    "mlk [jr] [day], [dr] martin luther king [jr] day, [dr] martin luther king [jr] birthday": (
        _listed("Martin Luther King Jr. Day")
    ),
    "presidents' day": _by_country({"US": _nth(3, "monday", 2)}, _listed("President's Day")),
    "indigenous peoples' day": _by_country({"US": _nth(2, "monday", 10)}),
    "early may bank holiday, may day bank holiday": _by_country({"GB IE": _EARLY_MAY}),
    "late may bank holiday, spring bank holiday": _by_country({"GB": _LATE_MAY}),
    "may bank holiday": _by_country({"GB": _any(_EARLY_MAY, _LATE_MAY), "IE": _EARLY_MAY}),
    # Scotland's is the first Monday, and a locale does not say which nation the venue is in.
    "august bank holiday, summer bank holiday": _by_country(
        {"GB": _any(_nth(1, "monday", 8), _nth(-1, "monday", 8)), "IE": _nth(1, "monday", 8)}
    ),
}

# Known anywhere as holidays, but with a date only where the country's own list has one.
ELSEWHERE = """
    independence day, labor day, memorial day, veterans day, columbus day, remembrance day,
    armistice day, victoria day, anzac day, waitangi day, national day, republic day, family day,
    king's birthday, queen's birthday, washington's birthday, saint stephen's day, election day,
    bank holiday [monday], public holiday, super bowl [sunday], superbowl [sunday],
    advent sunday, holy week, twelfth night, epiphany, corpus christi, immaculate conception,
    carnival, diwali, holi, dussehra, navratri, onam, pongal, vaisakhi, vesak, matariki, nowruz,
    songkran, eid, eid al fitr, eid al adha, ramadan, passover, pesach, purim, hanukkah, chanukah,
    rosh hashanah, yom kippur, sukkot, shavuot, kwanzaa, oktoberfest, midsummer [eve],
    mid autumn festival, day of the dead, jewish new year, islamic new year, persian new year,
    thai new year, orthodox new year, orthodox christmas [day], orthodox christmas eve
"""
