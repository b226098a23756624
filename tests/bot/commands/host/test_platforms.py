import pytest

from bot.wording.intake_text import STAFF_ONLY
from tests.support.drivers import PLATFORMS
from tests.support.restaurant import venue

DIARY = b"""date,time,party,name,notes
2027-03-09,19:00,4,Okonkwo,nut allergy
2027-03-09,19:00,2,Eze,
"""


@pytest.fixture(params=["discord", "slack"])
async def place(request, tmp_path):
    async with PLATFORMS[request.param](venue(), tmp_path) as place:
        yield place


async def book(place, day, time, party):
    await place.command("ana", "/book", day=day, time=time, party=party)
    await place.press("ana", "Confirm")


async def by_name(place):
    return {booking.name: booking for booking in await place.bookings()}


async def test_a_managers_day(place):
    async def host(name, /, **options):
        said = await place.command("boss", f"/host {name}", **options)
        assert said.text and not said.public
        return said

    await place.upload("boss", "/host import", "diary.csv", DIARY)
    await book(place, "tomorrow", "7pm", "2")

    await place.at("2027-03-09T16:00")
    assert any("nut allergy" in seen.text for seen in place.staff_feed)
    assert [name for seen in place.staff_feed for name in seen.files] == ["tables-2027-03-09.png"]

    await host("add", day="friday", time="7:30pm", party="6", name="Ada Li", phone="07700 900123")
    assert "Ada Li" in (await host("day", day="friday")).text

    assert "Ana" in (await host("close", day="tomorrow", reason="no gas")).text
    await place.press("boss", "Cancel and tell them")
    assert sum("is cancelled" in text for text in place.told("ana")) == 1

    await place.at("2027-03-09T19:20")
    booked = await by_name(place)
    await place.press("waiter", f"Seat 19:00 {booked['Okonkwo'].code}")
    await host("walkin", party="5")
    await host("noshow", booking=booked["Eze"].code)
    assert {name: b.status for name, b in (await by_name(place)).items()} == {
        "Okonkwo": "seated",
        "Eze": "no_show",
        "Walk-in": "seated",
        "Ana": "cancelled",
        "Ada Li": "confirmed",
    }

    report = await host("report")
    assert "Covers: 9" in report.text and "No-shows: 1" in report.text
    assert [data[:4] for data in report.files.values()] == [b"\x89PNG"]
    assert place.in_public == []


async def test_an_export_reaches_only_its_caller_and_imports_as_the_same_book(place):
    said = await place.upload("boss", "/host import", "diary.csv", DIARY)
    assert said.text.startswith("2 imported")
    said = await place.command("boss", "/host export")
    [(name, data)] = said.files.items()
    assert name == "bookings-2027-03-09.csv" and b"nut allergy" in data
    assert [seen.user for seen in place.seen if seen.files] == [place.ids["boss"]]
    said = await place.upload("boss", "/host import", name, data)
    assert said.text.startswith("0 imported, 2 already in the book")


@pytest.mark.parametrize("place", ["slack"], indirect=True)
async def test_slacks_import_form_takes_the_file_and_its_options(place):
    file = "diary.csv", b"date,time,party,name\n04/06/2027,19:00,2,Li\n"
    assert (await place.command("boss", "/host import")).form == [
        "file",
        "mode",
        "dates",
        "column",
        "status",
    ]
    assert "Dry run" in (await place.fill("boss", file=file, mode="dry-run")).text
    assert await place.bookings() == []
    await place.command("boss", "/host import")
    await place.fill("boss", file=file, dates="mdy")
    assert await place.sheet() == [("", "2027-04-06 19:00", 2)]


async def test_forms_name_a_large_partys_tables_and_answer_a_guest(place):
    await book(place, "friday", "7pm", "9")
    await place.press("boss", "Approve")
    await place.press("boss", "Choose tables")
    await place.fill("boss", tables="T2+T3")
    assert await place.sheet() == [("ana", "2027-03-12 19:00", 9)]

    await place.press("ana", "Talk to a person")
    await place.press("boss", "Reply")
    await place.fill("boss", text="Of course you can bring a cake")
    assert "bring a cake" in place.told("ana")[-1]


@pytest.mark.parametrize("outsider", ["ana", "rival"])
async def test_every_command_and_button_refuses_whoever_is_not_staff(place, outsider):
    await place.command("boss", "/host add", day="today", time="7pm", party="2", name="Okonkwo")
    await book(place, "saturday", "7pm", "9")
    await place.at("2027-03-09T19:10")
    code = (await place.bookings())[0].code
    before, feed = await place.bookings(), len(place.staff_feed)

    for command in place.app.commands.listed:
        if command.for_staff and not any(option.kind == "file" for option in command.options):
            options = {option.name: code for option in command.options if option.required}
            said = await place.command(outsider, f"/{command.name}", **options)
            assert (said.text, said.files) == (STAFF_ONLY.text, {}), command.name

    assert (await place.upload(outsider, "/host import", "a.csv", DIARY)).text == STAFF_ONLY.text

    for label in "Approve", "Decline", f"Seat 19:00 {code}", f"No-show 19:00 {code}":
        assert (await place.press(outsider, label)).text == STAFF_ONLY.text, label
    assert (await place.bookings(), len(place.staff_feed)) == (before, feed)


async def test_what_any_staff_button_sends_is_refused_from_a_guest(bistro, boss):
    booking = await boss.add("today 7pm 2 Li")
    for command in bistro.app.commands.by_name.values():
        if command.for_staff:
            for spelling in command.name, command.name.upper():
                said = await bistro.say(f"/{spelling} {booking.code}", user=command.name)
                assert (said.text, said.notices) == (STAFF_ONLY.text, [])
    assert await bistro.bookings() == [booking]


async def test_the_listed_commands_fit_discords_limit(bistro):
    assert sum(command.for_staff for command in bistro.app.commands.listed) <= 25
