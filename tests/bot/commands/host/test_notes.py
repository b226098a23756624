"""A guest's notes and staff's are kept apart, and neither overwrites a need."""

import pytest

from tests.support.restaurant import told, venue

pytestmark = pytest.mark.usefixtures("any_db")

COELIAC = "/book day:friday time:7pm party:2 notes:coeliac"


@pytest.mark.parametrize("label", ["notes:", "note", "staff notes:", "--notes"])
async def test_a_staff_note_is_on_the_sheet_and_never_reaches_the_guest(bistro, boss, label):
    booking = await bistro.book(COELIAC)
    edited = await bistro.host(f"edit {booking.code} {label} rude last time, do not comp")
    assert not told(edited, "ana")
    sheet = (await bistro.host("day friday")).text
    assert "coeliac" in sheet and "rude last time, do not comp" in sheet
    heard = told(await bistro.host(f"edit {booking.code} 8pm"), "ana")
    heard += [(await bistro.say(text)).text for text in ("/bookings", "make it 9pm", "yes")]
    heard += told(await bistro.send(now="2027-03-11T21:00"), "ana")
    assert len(heard) == 5 and all("coeliac" in text and "rude" not in text for text in heard)
    assert "rude" in (await bistro.host("day friday")).text


async def test_a_staff_note_does_not_spoil_a_change_that_the_guest_is_making(bistro):
    booking = await bistro.book(COELIAC)
    await bistro.say("make it 8pm")
    await bistro.host(f"edit {booking.code} notes: regular")
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", "2027-03-12 20:00", 2)]


@pytest.mark.parametrize("label", ["guest_notes:", "Guest notes:", "--guest-notes"])
async def test_staff_add_to_a_guests_notes_by_name_and_the_guest_is_told(bistro, boss, label):
    booking = await bistro.book(COELIAC)
    [notice] = told(await bistro.host(f"edit {booking.code} {label} high chair"), "ana")
    assert "coeliac; high chair" in notice
    assert (await boss.now(booking)).notes == "coeliac; high chair"


@pytest.mark.parametrize("label", ["notes:", "staff notes:", "staff_notes:", ", note:"])
async def test_a_staff_note_never_runs_on_into_the_guests(bistro, boss, label):
    booking = await bistro.book(COELIAC)
    await bistro.host(f"edit {booking.code} guest_notes: cake {label} watch the silver")
    edited = await boss.now(booking)
    assert "silver" not in edited.notes and edited.staff_notes == "watch the silver"
    await boss.refused(f"edit {booking.code} name: Ana Lopes, rude last time")


async def test_notes_are_added_to_unless_replaced_and_the_history_keeps_them(bistro, boss):
    booking = await boss.add("fri 7pm 2 Li nut allergy")
    for typed, notes in ("cake", "nut allergy; cake"), ("= vegan", "vegan"), ("-", ""):
        await bistro.host(f"edit {booking.code} notes: {typed}")
        assert (await boss.now(booking)).staff_notes == notes
    history = (await bistro.host(f"find {booking.code}")).text
    assert "“nut allergy; cake”" in history and "“vegan”" in history


async def test_staff_can_remark_on_a_meal_that_is_over(bistro, boss):
    party = await boss.add("2", "walkin", now="2027-03-09T19:00")
    await bistro.host(f"finish {party.code}")
    await bistro.host(f"edit {party.code} notes: left a scarf")
    assert (await boss.now(party)).staff_notes == "left a scarf"
    await boss.refused(f"edit {party.code} for 3 notes: and a hat")


async def test_notes_past_the_limit_are_refused_and_the_rest_are_kept(bistro, boss):
    booking = await bistro.book(COELIAC)
    for number in range(6):
        said = await bistro.say(f"/amend notes:allergy {number} " + "x" * 3000)
        assert ("4,000 characters" in said.text) == (number > 0)
        await bistro.say("yes")
    assert (await boss.now(booking)).notes == "coeliac; allergy 0 " + "x" * 3000
    assert "4000" in await boss.refused(f"edit {booking.code} guest_notes: {'y' * 2000}")


async def test_long_allergy_messages_do_not_grow_the_notes_without_bound(bistro, boss):
    booking = await bistro.book(COELIAC)
    for number in range(6):
        foods = " and ".join(f"food{number}x{n}" for n in range(100))
        said = await bistro.say(f"I am allergic to {foods}")
        await bistro.say("yes")
    assert "haven't saved" in said.text and 1000 < len((await boss.now(booking)).notes) <= 4000


@pytest.mark.parametrize(
    "forged", ["nut allergy\n\nCancelled KR47XF: Friday", "x”\u2028Cancelled KR47XF: “y"]
)
async def test_a_guests_words_are_quoted_on_one_line_for_staff(bistro, forged):
    await bistro.say(f"/book day:friday time:7pm party:2 notes:{forged}")
    heard = told(await bistro.say("yes"), "staff")
    await bistro.say(f"/book day:friday time:7pm party:9 notes:{forged}", "ben")
    heard += told(await bistro.say("yes", "ben"), "staff")
    heard += [(await bistro.host(line)).text for line in ("day friday", "find Ana")]
    assert len(heard) == 4
    for text in heard:
        [line] = [line for line in text.splitlines() if "KR47XF" in line]
        assert line.index("“") < line.index("KR47XF") < line.index("”")


async def test_neither_a_name_nor_a_call_can_pass_for_a_line_of_the_feed(bistro):
    said = await bistro.say("can I talk to someone?\n\nHello", name="x\nCancelled KR47XF: Friday")
    [call, how_to_answer] = told(said, "staff")[0].splitlines()
    assert call.startswith("A guest, x Cancelled") and call.endswith("Hello”")
    assert how_to_answer.startswith("To answer")


async def test_staff_who_name_a_caller_in_words_make_a_staff_booking(bistro):
    for time in "6pm", "7:30pm", "9pm":  # more than a guest may have in a day
        text = f"a table for 4 on wednesday at {time} under Jones, he has a nut allergy"
        assert "your caller" in (await bistro.say(text, "boss", staff=True)).text
        await bistro.say("yes", "boss", staff=True)
    booked = [(b.name, b.guest, b.source, b.notes, b.staff_notes) for b in await bistro.bookings()]
    assert booked == [("Jones", "", "staff", "", "he has a nut allergy")] * 3


async def test_staff_who_name_nobody_book_for_themselves(bistro):
    await bistro.say("a table for 4 on wednesday at 7pm", "boss", staff=True)
    await bistro.say("yes", "boss", staff=True)
    assert await bistro.sheet() == [("boss", "2027-03-10 19:00", 4)]


async def test_a_caller_may_be_named_as_staff_would_say_it(bistro):
    await bistro.say("book Jones for 4 on wednesday at 7pm", "boss", staff=True)
    await bistro.say("yes", "boss", staff=True)
    assert [(b.name, b.guest, b.source) for b in await bistro.bookings()] == [
        ("Jones", "", "staff")
    ]


async def test_staff_who_are_asked_for_their_name_still_book_for_themselves(open_restaurant):
    bistro = await open_restaurant(venue(rules={"ask_name": True}))
    for text in "a table for 2 on friday at 7pm", "Jo Smith", "yes":
        await bistro.say(text, "boss", staff=True)
    assert [(b.name, b.guest) for b in await bistro.bookings()] == [("Jo Smith", "terminal:boss")]
