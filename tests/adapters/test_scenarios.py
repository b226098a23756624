"""One suite for every adapter, with the real bot behind it."""

from contextlib import AsyncExitStack

import pytest

from bot.messages import MAX_MESSAGE_CHARS
from bot.wording import guest_text, intake_text
from tests.support.drivers import PLATFORMS
from tests.support.restaurant import venue

ASK = "a table for 2 tomorrow at 7pm"
BOOKED = ("ana", "2027-03-10 19:00", 2)
not_the_terminal = pytest.mark.parametrize("platform", list(PLATFORMS)[1:])


@pytest.fixture(params=PLATFORMS)
def platform(request):
    return request.param


@pytest.fixture
async def open_place(platform, tmp_path):
    async with AsyncExitStack() as stack:
        yield lambda **keys: stack.enter_async_context(PLATFORMS[platform](venue(**keys), tmp_path))


@pytest.fixture
async def place(open_place):
    return await open_place()


async def test_a_guest_books_lists_and_cancels_across_a_restart(place):
    text = "I want to book a table for tomorrow, can you show me the available slots?"
    assert "20:00" in (await place.dm("ana", text)).buttons
    await place.dm("ana", "Book the 8PM slot, 4 people, in the name of Daniel")
    assert await place.sheet() == []
    await place.dm("ana", "yes")
    assert await place.sheet() == [("ana", "2027-03-10 20:00", 4)]
    await place.restart()
    [booking], listed = await place.bookings(), await place.dm("ana", "list my reservations")
    assert all(fact in listed.text for fact in (booking.code, "Wednesday", "20:00", "Daniel"))
    await place.dm("ana", "cancel my reservation for tomorrow at 8PM")
    assert len(await place.sheet()) == 1
    await place.dm("ana", "yes")
    assert await place.sheet() == []


@not_the_terminal
async def test_a_question_after_a_command_says_how_to_answer_it(place):
    asked = await place.command("ana", "/book", day="friday")
    assert "4" in asked.buttons and guest_text.HOW_TO_ANSWER.text in asked.text


async def test_buttons_work_after_a_restart_and_only_for_their_owner(place):
    await place.mention("ana", "a table for 2 tomorrow")
    await place.restart()
    assert (await place.press("ana", "19:00")).public
    refusal = await place.press("ben", "Confirm", on="ana")
    assert (refusal.text, refusal.public) == (guest_text.NOT_YOURS.text, False)
    assert await place.sheet() == []
    await place.press("ana", "Confirm")
    assert await place.sheet() == [BOOKED]
    assert [booking.name for booking in await place.bookings()] == ["Ana"]


async def test_people_in_one_channel_have_separate_conversations(place):
    await place.mention("ana", "a table for 2 tomorrow")
    await place.mention("ben", "a table for 4 on Thursday")
    await place.mention("ana", "7pm")
    await place.mention("ben", "8pm")
    await place.press("ben", "Confirm")
    await place.dm("ana", "yes")
    assert sorted(await place.sheet()) == [BOOKED, ("ben", "2027-03-11 20:00", 4)]


async def test_notes_and_phones_never_appear_in_public(place):
    await place.dm("ana", f"{ASK}, I have a peanut allergy, my number is 07700 900123")
    await place.mention("ana", "make it 3 people")
    await place.press("ana", "Confirm")
    await place.mention("ana", "list my bookings")
    await place.mention("boss", "/host day tomorrow")
    [booking] = await place.bookings()
    assert "peanut" in booking.notes and "900123" in booking.phone
    assert "peanut" in (await place.command("ana", "/bookings")).text
    public = "\n".join(place.in_public)
    assert booking.code in public and "peanut" not in public and "900123" not in public


async def test_a_guests_text_comes_back_as_it_was_typed(place):
    """The fakes refuse, besides, any message that could ping."""
    name = "@everyone <!here> <@1> [a](http://b.c) *d"
    await place.command("ana", "/book", day="tomorrow", time="7pm", party="2", name=name)
    booked = await place.press("ana", "Confirm")
    assert [booking.name for booking in await place.bookings()] == [name]
    assert name in booked.text and name in place.staff_feed[-1].text


async def test_only_staff_may_use_host_commands(place):
    await place.command("ana", "/book", day="tomorrow", time="7pm", party="2", name="Zebedee")
    await place.press("ana", "Confirm")
    for user in "ben", "rival":
        assert (await place.command(user, "/host day")).text == intake_text.STAFF_ONLY.text
    assert (await place.dm("rival", "/host day")).text == intake_text.STAFF_ONLY.text
    for user in "boss", "waiter", "admin":
        assert "Zebedee" in (await place.dm(user, "/host find Zebedee")).text
    assert place.in_public == []


async def test_staff_take_a_file_out_and_bring_one_in(place):
    rows = b"date,time,party,name\n2027-03-10,19:00,2,Zebedee\n"
    await place.upload("boss", "/host import", "book.csv", rows)
    exported = await place.command("boss", "/host export")
    [data] = exported.files.values()
    assert b"Zebedee" in data and not exported.public


@not_the_terminal
async def test_book_opens_a_form_that_outlives_a_restart(place):
    assert "party" in (await place.command("ana", "/book")).form
    await place.restart()
    summary = await place.fill("ana", day="tomorrow", time="7pm", party=2, notes="no nuts")
    assert "no nuts" in summary.text
    await place.press("ana", "Confirm")
    assert (await place.sheet(), place.in_public) == ([BOOKED], [])


@not_the_terminal
async def test_a_button_in_a_channel_asks_for_a_phone_in_private(open_place):
    place = await open_place(rules={"ask_phone": True})
    asked = await place.mention("ana", ASK)
    assert "phone" in (await place.press("ana", asked.buttons[0])).form
    await place.fill("ana", phone="07700 900123")
    await place.press("ana", "Confirm")
    [booking] = await place.bookings()
    assert "900123" in booking.phone and "900123" not in "".join(place.in_public)


@not_the_terminal
async def test_closed_dms_cost_no_booking_and_staff_hear_of_the_lost_notice(place):
    place.close_dms("ana")
    await place.mention("ana", "a table for 2 on Sunday at 7pm")
    await place.press("ana", "Confirm")
    told, fed = place.told("ana"), len(place.staff_feed)
    await place.at("2027-03-13T19:30")
    assert await place.sheet() == [("ana", "2027-03-14 19:00", 2)]
    assert place.told("ana") == told
    assert any("Ana" in notice.text for notice in place.staff_feed[fed:])


def kept(place, user):
    return [seen for seen in place.seen if (seen.user, seen.how) == (place.ids[user], "dm")]


@not_the_terminal
async def test_what_is_settled_in_passing_messages_is_confirmed_by_dm(place):
    await place.command("ana", "/book", day="tomorrow", time="7pm", party="2")
    assert "You're booked" in (await place.press("ana", "Confirm")).text
    await place.press("ana", (await place.command("ana", "/bookings")).buttons[0])
    await place.mention("ana", "/details name:Zebedee")
    await place.press("ana", "Confirm")
    await place.press("ana", (await place.command("ana", "/bookings")).buttons[1])
    await place.press("ana", "Confirm")
    [booking] = await place.bookings()
    texts = [seen.text for seen in kept(place, "ana") if booking.code in seen.text]
    assert [text.split()[1] for text in texts] == ["booked:", "Your", "cancelled"]
    assert sum(len(seen.files) for seen in kept(place, "ana")) == 3


@not_the_terminal
async def test_a_guest_who_can_get_no_copy_is_told_so(place):
    place.close_dms("ana")
    await place.command("ana", "/book", day="tomorrow", time="7pm", party="2")
    booked = await place.press("ana", "Confirm")
    assert "You're booked" in booked.text and "I can't DM you" in booked.text


@pytest.mark.parametrize("platform", ["discord-wire", "slack"])
async def test_an_overlong_message_is_refused_politely(place):
    assert (await place.dm("ana", "a" * (MAX_MESSAGE_CHARS + 1))).text == intake_text.TOO_LONG.text


@pytest.mark.parametrize("platform", ["discord"])
async def test_only_staff_are_offered_bookings_as_they_type(place):
    await place.command("ana", "/book", day="tomorrow", time="7pm", party="2")
    await place.press("ana", "Confirm")
    [booking] = await place.bookings()
    offered = await place.suggestions("waiter", "/host cancel", "booking", "An")
    assert [choice["value"] for choice in offered] == [booking.code]
    assert await place.suggestions("ben", "/host cancel", "booking", "An") == []
