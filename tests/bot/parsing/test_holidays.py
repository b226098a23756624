import subprocess
import sys
from datetime import date
from zoneinfo import ZoneInfo

import holidays
import pytest

from bot import parsing
from bot.domain.house import Venue

TUESDAY = date(2027, 3, 9)


def days(phrase, country, today=TUESDAY):
    return " ".join(map(str, parsing.days(phrase, today, day_first=False, country=country)))


@pytest.mark.parametrize(
    ("phrase", "country", "expected"),
    [
        ("xmas eve", "", "2027-12-24"),
        ("Christmas evening", "GB", "2027-12-25"),
        ("valentines", "GB", "2028-02-14"),
        ("St. Paddy’s Day", "US", "2027-03-17"),
        ("NYE", "AU", "2027-12-31"),
        ("new years", "US", "2027-12-31 2028-01-01"),
        ("lunch on Easter Sunday", "GB", "2027-03-28"),
        ("easter sat", "GB", "2027-03-27"),
        ("Easter", "GR", "2027-05-02"),
        ("good friday 2029", "IE", "2029-03-30"),
        ("easter weekend", "GB", "2027-03-26 2027-03-27 2027-03-28 2027-03-29"),
        ("mothers day", "US", "2027-05-09"),
        ("Mother's Day", "GB", "2028-03-26"),
        ("mother's day this year", "GB", "2027-03-07"),
        ("fathers day of next year", "AU", "2028-09-03"),
        ("thanksgiving", "US", "2027-11-25"),
        ("thanksgiving", "CA", "2027-10-11"),
        ("Martin Luther King, Jr. Day", "US", "2028-01-17"),
        ("labour day", "US", "2027-09-06"),
        ("independence day", "BR", "2027-09-07"),
        ("the 4th of July", "US", "2027-07-04"),
        ("Waitangi Day", "NZ", "2028-02-06"),
        ("german unity day", "DE", "2027-10-03"),
        ("diwali", "IN", "2027-10-29"),
        ("lunar new year", "GB", "2028-01-26"),
        ("august bank holiday", "GB", "2027-08-02 2027-08-30"),
        ("this halloween", "US", "2027-10-31"),
        ("next easter", "US", "2027-03-28 2028-04-16"),
        ("last christmas", "US", "2026-12-25"),
        ("the Saturday before Christmas", "GB", "2027-12-18"),
        ("the night before thanksgiving", "US", "2027-11-24"),
        ("the day after Thanksgiving", "US", "2027-11-26"),
        ("two days after Easter", "GB", "2027-03-30"),
        ("saturday of memorial day weekend", "US", "2027-05-29"),
        ("christmas eve, dec 24th", "US", "2027-12-24"),
        ("christmas eve the 23rd of december", "US", "2027-12-23 2027-12-24"),
        ("christmas eve or boxing day", "GB", "2027-12-24 2027-12-26"),
    ],
)
def test_a_holiday_falls_where_the_venues_country_keeps_it(phrase, country, expected):
    assert days(phrase, country) == expected


@pytest.mark.parametrize(
    ("phrase", "country"),
    [
        *[("thanksgiving", "GB"), ("mother's day", ""), ("labor day", "ZZ"), ("ramadan", "US")],
        *[("not easter", "US"), ("before christmas", "US"), ("christmas week", "US")],
        *[("bank holiday monday", "GB"), ("super bowl sunday", "US"), ("easter 9999", "US")],
        *[("jewish new year", "US"), ("christmas party", "GB"), ("holidays", "US")],
    ],
)
def test_a_holiday_with_no_one_date_here_has_no_value(phrase, country):
    assert days(phrase, country) == ""


def test_a_holiday_that_regions_keep_on_different_days_has_each():
    assert len(days("labour day", "AU", today=date(2027, 9, 1)).split()) > 1


def test_a_day_is_counted_from_a_holiday_just_gone():
    assert days("the friday after christmas", "GB", today=date(2027, 12, 27)) == "2027-12-31"


@pytest.mark.parametrize("country", ["PT", "GR"])
def test_easter_agrees_with_the_holidays_package(country):
    for year in range(2000, 2100):
        listed = holidays.country_holidays(country, years=year, language="en_US")
        assert days(f"good friday {year}", country) == str(listed.get_named("Good Friday")[0])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("4 of us on Easter Sunday, or else St. Patrick's?", ["Easter Sunday", "St. Patrick's"]),
        ("thanksgiving or bank holiday monday", ["thanksgiving", "bank holiday monday"]),
        ("it was good. Friday suits, for my mother's birthday", []),
        ("our christmas party on friday, under Valentine", []),
        ("halloween party of 6", ["halloween"]),
    ],
)
def test_names_are_found_whole_in_a_message(text, names):
    assert [text[start:end] for start, end in parsing.holiday_spans(text, "GB")] == names


def test_a_usual_message_does_not_load_the_holidays_package():
    script = """
import datetime, sys
from bot import parsing
for text in "friday", "the day after tomorrow", "table for 2 on my birthday", "xmas":
    parsing.days(text, datetime.date(2027, 3, 9), day_first=True, country="GB")
    parsing.holiday_spans(text, "GB")
assert "holidays" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("locale", "country"), [("en_GB", "GB"), ("en-us", "US"), ("zh_Hant_TW", "TW"), ("en", "")]
)
def test_the_country_is_the_locales_region(locale, country):
    assert Venue(name="Chez Nous", timezone=ZoneInfo("UTC"), locale=locale).country == country


async def test_a_guest_and_staff_can_name_a_holiday(bistro):
    said = await bistro.say("/book day: easter saturday time: 7pm party: 2")
    assert "27 March" in said.text
    assert "27 March" in (await bistro.host("day easter saturday")).text
