from datetime import date

import pytest

from bot.domain.figures import MEASURES
from bot.services.staff import reports
from bot.wording.pictures import charts, plan
from tests.support.restaurant import venue

pytestmark = pytest.mark.usefixtures("any_db")

PNG = b"\x89PNG"


async def test_the_sheet_has_what_the_door_and_the_kitchen_need(bistro, boss):
    booking = await boss.add("fri 7pm 4 Okonkwo 07700 900123 nut allergy")
    gone = await boss.add("fri 8pm 2 Eze")
    await bistro.host(f"cancel {gone.code}")
    said = await bistro.host("day friday")
    for fact in "4 covers", "19:00", "Okonkwo", "T2", booking.code, "nut allergy":
        assert fact in said.text
    assert "Eze" not in said.text
    assert [file.read_bytes()[:4] for file in said.files] == [PNG]


async def test_past_no_shows_follow_a_chat_account_or_a_phone_however_written(bistro, boss):
    await bistro.book("/book day:today time:7pm party:2")
    await boss.add("today 7pm 2 Li +44 7700 900123")
    for name in "Ana", "Li":
        await bistro.host(f"noshow {name}", now="2027-03-09T19:30")
    await bistro.book("/book day:friday time:7pm party:2")
    await boss.add("fri 8pm 2 Lee 07700-900123")
    await boss.add("fri 9pm 2 Eze")
    assert (await bistro.host("day fri")).text.count("1 past no-show") == 2


async def test_the_sheet_shows_who_has_not_answered_their_reminder(bistro):
    await bistro.book("/book day:friday time:7pm party:2")
    assert "not reconfirmed" in (await bistro.host("day fri", now="2027-03-12T10:00")).text
    await bistro.press("Keep")
    assert "not reconfirmed" not in (await bistro.host("day fri")).text


async def test_after_midnight_the_sheet_is_for_the_service_still_running(bistro, boss):
    await boss.add("fri 00:30 2 Li")
    assert "Li" in (await bistro.host("day", now="2027-03-13T00:30")).text


async def test_an_unclear_day_is_asked_back_and_a_recent_date_is_this_years(bistro, boss):
    assert (await bistro.host("day next friday")).buttons == ["Fri 12 Mar", "Fri 19 Mar"]
    assert (await boss.press("Fri 19 Mar")).text.startswith("Friday 19 March:")
    assert (await bistro.host("day 5 march")).text.startswith("Friday 5 March:")


@pytest.mark.filterwarnings("error:Glyph")
async def test_a_guests_words_are_only_text_on_the_sheet_and_the_plan(bistro, boss):
    await boss.add(r"fri 7pm 2 name:$\frac{$ notes:cake" + "\n20:00 · 9 covers")
    await boss.add("fri 7pm 2 name:田中")
    said = await bistro.host("day fri")
    assert said.files and r"$\frac{$" in said.text and "\n20:00" not in said.text


async def test_a_large_room_is_drawn_on_several_pages(open_restaurant):
    hall = await open_restaurant(venue(tables=[{"name": f"T{n}", "seats": 2} for n in range(41)]))
    assert len((await hall.host("day")).files) == 2


async def test_the_sheet_is_posted_once_before_service(bistro, boss):
    await boss.add("today 7pm 2 Li")
    assert not (await bistro.send(now="2027-03-09T15:59")).notices
    [briefing] = (await bistro.send(now="2027-03-09T16:00")).notices
    assert briefing.user == "staff" and "Li" in briefing.text and briefing.files
    await bistro.restart()
    assert not (await bistro.send(now="2027-03-09T16:01")).notices
    assert not (await bistro.send(now="2027-03-10T17:00")).notices  # nothing is booked


@pytest.mark.parametrize("now", ["2027-03-09T13:00", "2027-04-09T13:00"])
async def test_a_booking_is_found_by_name_phone_or_code(bistro, boss, now):
    booking = await boss.add("fri 7pm 2 Émile O'Núñez 07700 900123")
    await boss.add("fri 8pm 2 Li")
    for typed in "emile", "ONUNEZ émile", "+44 7700 900123", booking.code.lower():
        text = (await bistro.host(f"find {typed}", now=now)).text
        assert booking.code in text and "booked by Boss" in text
    assert "No booking matches" in (await bistro.host("find %")).text


async def test_find_counts_the_guests_visits(bistro, boss):
    await boss.add("today 7pm 2 Li 07700 900123")
    later = await boss.add("fri 7pm 2 Li 07700900123")
    await bistro.host("seat Li", now="2027-03-09T19:00")
    await bistro.host("finish Li")
    assert len((await bistro.host("find li")).buttons) == 2
    assert "1 visit" in (await boss.press(f"Show {later.code}")).text


async def test_autocomplete_offers_live_bookings_and_tables_to_join(bistro, boss):
    booking, gone = await boss.add("fri 7pm 2 Zoë 07700 900123"), await boss.add("fri 8pm 2 Zoe")
    await bistro.host(f"cancel {gone.code}")
    for typed in "", "zoe", "0123", booking.code[:3].lower():
        assert [code for _, code in await bistro.app.suggest("booking", typed)] == [booking.code]
    assert [value for _, value in await bistro.app.suggest("table", "T1+")] == ["T1+T3", "T1+T2"]


async def test_the_figures_count_a_night_as_it_went(bistro, boss):
    await boss.add("wed 7pm 6 Li")
    await boss.add("wed 7pm 2 Eze")
    ana = await bistro.book("/book day:wednesday time:7pm party:4")
    await bistro.say("/book day:wednesday time:7pm party:5", "bo")
    await bistro.say(f"/cancel {ana.code}", now="2027-03-10T18:00")
    await bistro.press("Confirm")
    await bistro.host("noshow Eze", now="2027-03-10T19:30")
    await boss.add("3", "walkin")
    async with bistro.app.runtime.reading() as uow:
        figures = await reports.figures(uow, date(2027, 3, 9), date(2027, 3, 10))
    assert {measure: figures.series(measure)[1] for measure in MEASURES} == {
        "covers": 9,
        "bookings": 2,
        "occupancy": pytest.approx(100 * 9 * 1.5 / (12 * 5)),
        "no_shows": 1,
        "late_cancellations": 1,
        "lead_time": pytest.approx(31 / 24),
        "turned_away": 5,
    }
    assert charts.chart(uow.fmt, figures, "lead_time").data.startswith(PNG)
    assert "Covers: 9" in (await bistro.host("report")).text


async def test_a_closed_day_does_not_count_in_occupancy(bistro, boss):
    await boss.add("wed 7pm 6 Li")
    await bistro.host("close thu")
    await boss.add("thu 7pm 6 Eze reason: private dinner")
    assert "Occupancy: 15%" in (await bistro.host("report tomorrow to thursday")).text


async def test_a_report_of_nothing_still_has_its_chart(bistro):
    assert (await bistro.host("report")).files[0].read_bytes().startswith(PNG)


async def test_the_plan_ends_an_early_leavers_bar_where_the_next_party_begins(bistro, boss):
    await boss.add("6", "walkin", now="2027-03-09T19:00")
    await bistro.host("finish T3", now="2027-03-09T19:30")
    await boss.add("6", "walkin")
    bars = plan.stays(await bistro.bookings(), "T3")
    assert [f"{b.starts:%H:%M}-{ends:%H:%M}" for b, ends in bars] == ["19:00-19:30", "19:30-21:00"]


async def test_a_sheet_asked_for_in_a_channel_goes_to_the_caller_alone(bistro):
    await bistro.book("2 people on friday at 7pm, nut allergy")
    said = await bistro.host("day friday", channel="general")
    assert ("nut allergy" in said.text, said.files) == (False, [])
    assert [(notice.user, "nut allergy" in notice.text) for notice in said.notices] == [
        ("boss", True)
    ]
