import pytest
from icalendar import Calendar

from bot.messages import Address
from bot.store import bookings
from tests.support.restaurant import told, venue

FRIDAY = "2027-03-12 19:00"


async def test_nothing_is_booked_until_the_yes(bistro):
    summary = await bistro.say("table for 4 on friday at 7pm")
    assert "Friday 12 March at 19:00, 4 people" in summary.text
    assert await bistro.sheet() == []
    said = await bistro.say("yes")
    [booking] = await bistro.bookings()
    assert booking.code in said.text
    assert await bistro.sheet() == [("ana", FRIDAY, 4)]


async def test_a_party_gets_the_smallest_free_table(bistro):
    tables = [(await bistro.book("2 people on friday at 7pm", user)).tables for user in "abc"]
    assert tables == [("T1",), ("T2",), ("T3",)]


async def test_a_half_made_booking_survives_a_restart(bistro):
    await bistro.say("table for 4 on friday")
    await bistro.restart()
    await bistro.say("7pm")
    await bistro.restart()
    await bistro.press("Confirm")
    assert await bistro.sheet() == [("ana", FRIDAY, 4)]


async def test_every_time_on_a_button_can_be_booked(bistro):
    await bistro.book("6 people on friday at 8pm", "ben")
    offered = (await bistro.say("a table for 6 on friday")).buttons
    assert offered == [
        "18:00",
        "18:30",
        "21:30",
        "22:00",
        "22:30",
        "23:00",
        "23:30",
        "00:00",
        "00:30",
    ]
    for label in offered:
        assert "Confirm" in (await bistro.press(label)).buttons


async def test_a_yes_that_carries_a_change_gets_a_new_summary(bistro):
    await bistro.say("table for 4 on friday at 7pm")
    said = await bistro.say("yes but make it 5")
    assert "19:00, 5 people" in said.text
    assert await bistro.sheet() == []


async def test_a_superseded_or_dropped_proposal_refuses(bistro):
    async def confirm_button():
        return (await bistro.app.button([Address.dm("terminal:ana")], "Confirm")).command

    await bistro.say("table for 4 on friday at 7pm")
    superseded = await confirm_button()
    await bistro.say("make it 8pm")
    current = await confirm_button()
    assert "out of date" in (await bistro.say(superseded)).text
    assert "someone else" in (await bistro.say(current, "ben")).text
    await bistro.say("no")
    assert "out of date" in (await bistro.say(current)).text
    assert await bistro.sheet() == []


@pytest.mark.parametrize(("at", "booked"), [("12:30", True), ("12:31", False)])
async def test_a_typed_yes_counts_for_thirty_minutes(bistro, at, booked):
    await bistro.say("table for 4 on friday at 7pm")
    said = await bistro.say("yes", now=f"2027-03-09T{at}")
    assert bool(await bistro.sheet()) is booked
    assert ("Confirm" in said.buttons) is not booked


async def test_a_summary_holds_its_table_for_five_minutes(bistro):
    await bistro.say("6 people on friday at 7pm")
    early = await bistro.say("6 people on friday at 7pm", "ben", now="2027-03-09T12:04")
    late = await bistro.say("6 people on friday at 7pm", "cai", now="2027-03-09T12:05")
    assert ("Confirm" in early.buttons, "Confirm" in late.buttons) == (False, True)


async def test_a_guest_has_one_hold(bistro):
    await bistro.say("6 people on friday at 7pm")
    await bistro.say("make it saturday")
    assert "Confirm" in (await bistro.say("6 people on friday at 7pm", "ben")).buttons


async def test_a_question_in_the_middle_loses_nothing(open_restaurant):
    fact = {"topic": "parking", "answer": "Park on the square."}
    bistro = await open_restaurant(venue(facts=[fact]))
    await bistro.say("table for 4 on friday at 7pm")
    assert "Park on the square." in (await bistro.say("is there parking?")).text
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", FRIDAY, 4)]


async def test_a_question_with_no_fact_goes_to_staff(bistro):
    said = await bistro.say("is the moqueca made with peanut oil?")
    assert "don't know" in said.text
    assert "peanut oil" in told(said, "staff")[0]


async def test_with_no_staff_to_tell_the_bot_does_not_claim_to(open_restaurant):
    bistro = await open_restaurant(venue(venue={"phone": "020 7946 0123"}), staff=[])
    said = await bistro.say("can I talk to a person?")
    assert "can't reach the team" in said.text
    assert "020 7946 0123" in said.text


async def test_two_turns_that_it_cannot_follow_bring_the_form_and_a_person(bistro):
    assert (await bistro.say("zxqv blorp wug")).buttons == ["Booking form"]
    said = await bistro.say("wug wug fnord")
    assert {"2", "Booking form", "Talk to a person"} <= set(said.buttons)
    assert told(await bistro.press("Talk to a person"), "staff")


async def test_notes_and_phone_never_appear_in_a_channel(bistro):
    assert (
        "peanut" in (await bistro.say("/book day:fri time:7pm party:2 notes:peanut allergy")).text
    )
    assert "7700" in (await bistro.say("/details phone:07700 900123")).text
    for text in (
        "make it 8pm",
        "yes",
        "what have I booked?",
        "/bookings",
        "cancel my booking",
        "yes",
    ):
        said = await bistro.say(text, channel="general")
        shown = said.text + "".join(path.read_text() for path in said.files)
        assert "20:00" in said.text
        assert "peanut" not in shown
        assert "7700" not in shown


async def test_a_change_keeps_the_code_and_raises_the_calendar_sequence(bistro):
    events = []
    for text in "4 people on friday at 7pm", "can we make it 8pm", "cancel my booking":
        await bistro.say(text)
        [path] = (await bistro.say("yes")).files
        events += Calendar.from_ical(path.read_bytes()).events
    assert len(await bistro.bookings()) == len({event["uid"] for event in events}) == 1
    assert [event["sequence"] for event in events] == [0, 1, 2]
    assert [event["status"] for event in events] == ["CONFIRMED", "CONFIRMED", "CANCELLED"]
    assert [event.start.hour for event in events] == [19, 20, 20]


async def test_a_failed_change_leaves_the_booking_as_it_was(bistro):
    before = await bistro.book("6 people on friday at 7pm")
    await bistro.book("6 people on friday at 9pm", "ben")
    assert "Confirm" not in (await bistro.say("can we make it 9pm")).buttons
    await bistro.say("yes")
    assert before in await bistro.bookings()


async def test_a_no_never_touches_a_booking(bistro):
    booking = await bistro.book("4 people on friday at 7pm")
    for text in "no", "cancel my booking", "no", "yes", "never mind":
        await bistro.say(text)
    assert await bistro.bookings() == [booking]


async def test_with_several_bookings_the_bot_asks_which(bistro):
    await bistro.book("4 people on friday at 7pm")
    await bistro.book("another table for 2 on sunday at 8pm")
    assert "Which booking" in (await bistro.say("move my booking to 9pm")).text
    await bistro.say("the sunday one")
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", FRIDAY, 4), ("ana", "2027-03-14 21:00", 2)]


async def test_cancelling_a_day_with_no_booking_proposes_nothing(bistro):
    await bistro.book("4 people on friday at 7pm")
    assert "Confirm" not in (await bistro.say("cancel my saturday booking")).buttons
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", FRIDAY, 4)]


async def test_a_code_is_no_key_to_another_guests_booking(bistro):
    booking = await bistro.book("4 people on friday at 7pm under Okonkwo")
    for text in f"cancel {booking.code}", f"/cancel {booking.code}", f"/keep {booking.code}":
        assert "Okonkwo" not in (await bistro.say(text, "ben")).text
        await bistro.say("yes", "ben")
    assert await bistro.bookings() == [booking]


async def test_a_yes_does_not_undo_what_staff_did_meanwhile(bistro):
    booking = await bistro.book("2 people on friday at 7pm")
    await bistro.say("can we make it 8pm")
    await bistro.host(f"edit {booking.code} party:4")
    await bistro.press("Confirm")
    assert await bistro.sheet() == [("ana", FRIDAY, 4)]


async def test_the_history_says_who_did_what(bistro):
    booking = await bistro.book("4 people on friday at 7pm")
    for text in "can we make it 8pm", "yes", "cancel my booking", "yes":
        await bistro.say(text)
    async with bistro.app.runtime.reading() as uow:
        events = await bookings.history(uow.session, booking.code)
    assert [event.action for event in events] == ["booked", "changed", "cancelled"]
    assert {event.actor for event in events} == {"terminal:ana"}
    assert "19:00 → Friday 12 March at 20:00" in events[1].detail


async def test_a_repeated_message_changes_nothing(bistro):
    await bistro.book("2 people on friday at 7pm")
    for _ in range(2):
        await bistro.say("one more is coming", id="m1")
    await bistro.say("yes")
    assert await bistro.sheet() == [("ana", FRIDAY, 3)]
