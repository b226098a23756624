"""Several requests share one summary and one yes, and succeed or fail together."""

import pytest

from bot.domain.intents import Also, Book, Cancel, Change, No, Remark, Yes
from bot.store.dialogues import DIALOGUE
from tests.support.intents import mean
from tests.support.restaurant import told, venue

pytestmark = pytest.mark.usefixtures("any_db")

AND = Also()
THU, FRI, SAT = "2027-03-11 19:00", "2027-03-12 19:00", "2027-03-13 19:00"


def table(day, party, time="7pm", **more):
    return Book(day=day, party=str(party), time=time, new=True, **more)


TWO = table("thursday", 3), AND, table("saturday", 5)


async def anas(bistro):
    return [(when, party) for user, when, party in await bistro.sheet() if user == "ana"]


@pytest.fixture
async def booked(bistro):
    """Ana has the only table for six, on Friday and on Saturday."""
    for day in "friday", "saturday":
        await mean(bistro, table(day, 6))
        await bistro.press("Confirm")
    return bistro


async def test_two_tables_take_one_yes_even_after_a_restart(bistro):
    said = await mean(bistro, *TWO)
    assert "Thursday 11 March" in said.text and "Saturday 13 March" in said.text
    assert not said.notices and not await bistro.bookings()
    await bistro.restart()
    said = await mean(bistro, Yes(notes="nut allergy"))
    assert await anas(bistro) == [(THU, 3), (SAT, 5)]
    assert len(said.files) == len(told(said, "staff")) == 2
    assert {booking.notes for booking in await bistro.bookings()} == {"nut allergy"}


async def test_a_no_drops_them_all(bistro):
    await mean(bistro, *TWO)
    await mean(bistro, No())
    await mean(bistro, Yes())
    await bistro.press("Confirm")
    assert not await bistro.bookings()


async def test_what_is_missing_is_asked_for_request_by_request(bistro):
    said = await mean(bistro, table("thursday", 3, ""), AND, table("saturday", 5, ""))
    assert "request 1 of 2" in said.text
    said = await mean(bistro, Book(time="7"))
    assert "request 2 of 2" in said.text and "Saturday" in said.text
    await bistro.press("19:00")
    await bistro.press("Confirm")
    assert await anas(bistro) == [(THU, 3), (SAT, 5)]


async def test_the_same_time_and_one_name_carry_over(bistro):
    await mean(bistro, TWO[0], AND, table("saturday", 5, "same time", name="Okonkwo"))
    await mean(bistro, Yes())
    assert await anas(bistro) == [(THU, 3), (SAT, 5)]
    assert {booking.name for booking in await bistro.bookings()} == {"Okonkwo"}


async def test_two_requests_for_the_last_table_are_noticed(bistro):
    said = await mean(bistro, table("friday", 6), AND, table("friday", 5))
    assert "request 2 of 2" in said.text
    assert not {"Confirm", "Join the waitlist"} & set(said.buttons)
    await bistro.press("Leave this one out")
    await mean(bistro, Yes())
    assert await anas(bistro) == [(FRI, 6)]


async def test_a_cancellation_frees_its_table_for_a_booking_beside_it(booked):
    await mean(booked, table("friday", 5), AND, Cancel("friday"))
    assert await anas(booked) == [(FRI, 6), (SAT, 6)]
    await mean(booked, Yes())
    assert await anas(booked) == [(FRI, 5), (SAT, 6)]


async def test_if_one_table_has_gone_by_the_yes_nothing_is_done(booked):
    await mean(booked, Cancel("friday"), AND, table("thursday", 6))
    await mean(booked, table("thursday", 6), user="bo", now="2027-03-09T12:25")
    await mean(booked, Yes(), user="bo")
    said = await mean(booked, Yes())
    assert "none of them" in said.text and not said.notices
    assert await anas(booked) == [(FRI, 6), (SAT, 6)]


async def test_the_limit_on_bookings_counts_them_all(open_restaurant):
    bistro = await open_restaurant(venue(rules={"max_upcoming": 1}))
    assert "none of them" in (await mean(bistro, *TWO)).text
    await mean(bistro, Yes())
    assert not await bistro.bookings()


async def test_a_large_party_among_them_is_a_request_to_staff(bistro):
    said = await mean(bistro, TWO[0], AND, table("saturday", 12))
    assert "Ask the team to book" in said.text and not said.notices
    said = await mean(bistro, Yes())
    assert await anas(bistro) == [(THU, 3)]
    assert "Large party" in told(said, "staff")[1]


@pytest.mark.parametrize(
    "words",
    [
        [Change(day="saturday", figure="6")],
        [Change(which="the second one", party="6")],
        [Change(party="6"), Change(which="saturday")],
        [Change(party="6"), Book(day="saturday")],
        [Remark("wrong"), Change(which="saturday"), Book(party="6")],
    ],
)
async def test_a_correction_goes_to_the_request_that_is_named(bistro, words):
    await mean(bistro, *TWO)
    for intent in *words, Yes():
        await mean(bistro, intent)
    assert await anas(bistro) == [(THU, 3), (SAT, 6)]


async def test_a_correction_that_names_none_is_asked_about(bistro):
    await mean(bistro, *TWO)
    said = await mean(bistro, Change(party="2"))
    await bistro.press("Confirm")
    assert not await bistro.bookings()
    await bistro.press(said.buttons[0])
    await bistro.press("Confirm")
    assert await anas(bistro) == [(THU, 2), (SAT, 5)]


async def test_each_may_be_corrected_in_one_message(bistro):
    await mean(bistro, *TWO)
    await mean(bistro, Change(day="thursday", party="2"), AND, Change(day="saturday", party="4"))
    await mean(bistro, Yes())
    assert await anas(bistro) == [(THU, 2), (SAT, 4)]


async def test_one_may_be_taken_back(bistro):
    await mean(bistro, *TWO)
    await mean(bistro, Cancel("thursday"))
    await mean(bistro, Yes())
    assert await anas(bistro) == [(SAT, 5)]


@pytest.mark.parametrize(
    "messages",
    [
        [[Cancel("friday"), AND, Cancel("saturday")]],
        [[Cancel("friday"), AND, Cancel("the other one")]],
        [[Cancel("both")]],
        [[Cancel("everything")]],
        [[Cancel("friday")], [Cancel("all of them")]],
        [[Cancel()], [Change(which="both")]],
        [[Cancel()], [Cancel("both")]],
    ],
)
async def test_all_are_cancelled_with_one_summary(booked, messages):
    for intents in messages:
        said = await mean(booked, *intents)
    assert said.text.count("Cancel ") == 2 and len(await anas(booked)) == 2
    await mean(booked, Yes())
    assert not await anas(booked)


async def test_cancelling_both_new_tables_leaves_the_old_ones(booked):
    await mean(booked, table("wednesday", 2), AND, table("thursday", 2))
    assert "still booked" in (await mean(booked, Cancel("both"))).text
    await mean(booked, Yes())
    assert await anas(booked) == [(FRI, 6), (SAT, 6)]


async def test_a_note_beside_an_unplaced_correction_is_kept(bistro):
    await mean(bistro, *TWO)
    await mean(bistro, Change(party="2", notes="nut allergy"))
    assert "nut allergy" in (await mean(bistro, Yes())).text
    assert not await bistro.bookings()


async def test_a_channel_hears_no_notes_and_a_freed_table_reaches_the_waitlist(booked):
    await mean(booked, table("friday", 6), user="bo")
    await booked.press("Join the waitlist", user="bo")
    requests = Cancel("friday"), AND, table("thursday", 2, notes="coeliac")
    said = await mean(booked, *requests, channel="general")
    assert "coeliac" not in said.text and not said.notices
    said = await booked.press("Confirm", channel="general")
    assert "coeliac" not in said.text and told(said, "bo")


async def test_a_booking_named_twice_is_one_request(booked):
    await mean(booked, Change(which="friday", party="4"), AND, Change(which="friday", time="8pm"))
    await mean(booked, Yes())
    assert await anas(booked) == [("2027-03-12 20:00", 4), (SAT, 6)]


@pytest.mark.parametrize("by_button", [True, False])
async def test_being_asked_which_booking_loses_no_other_request(booked, by_button):
    said = await mean(booked, Cancel(), AND, table("thursday", 2))
    await (booked.press(said.buttons[0]) if by_button else mean(booked, Change(which="friday")))
    await mean(booked, Yes())
    assert await anas(booked) == [(THU, 2), (SAT, 6)]


async def test_a_change_goes_beside_a_cancellation(booked):
    await mean(booked, Change(which="friday", day="saturday"), AND, Cancel("saturday"))
    await mean(booked, Change(party="5"))
    await mean(booked, Yes())
    assert await anas(booked) == [(SAT, 5)]


def test_a_dialogue_stored_before_there_were_several_still_loads():
    dialogue = DIALOGUE.validate_json('{"draft": {"party": 4}, "asked": "day"}')
    assert [draft.party for draft in dialogue.requests] == [4]


JOINT = table("thursday", 3, another=True), AND, table("saturday", 5, another=True)
NUTS = Book(notes="nut allergy")


@pytest.mark.parametrize(
    ("messages", "tables"),
    [
        ([[NUTS], JOINT], 2),
        ([[NUTS], TWO], 2),
        ([JOINT, [NUTS], JOINT], 2),
        ([JOINT, [NUTS], [Book(day="friday", time="7pm", party="2")]], 1),
        ([JOINT, [NUTS], [table("friday", 2, another=True)]], 3),
        ([[table("friday", 2), NUTS], [table("thursday", 2, another=True)]], 1),
    ],
)
async def test_notes_carry_to_the_tables_that_follow(bistro, messages, tables):
    for intents in *messages, [Yes()]:
        await mean(bistro, *intents)
    assert [booking.notes for booking in await bistro.bookings()] == ["nut allergy"] * tables


async def test_a_note_for_one_table_is_not_for_a_table_added_beside_it(bistro):
    await mean(bistro, table("thursday", 3, notes="birthday"), AND, TWO[2])
    assert (await mean(bistro, table("friday", 2, another=True))).text.count("birthday") == 1


async def test_cancelling_what_is_not_booked_leaves_the_changes_and_their_note(booked):
    await mean(booked, Change(which="friday", party="5"), AND, Change(which="saturday", party="5"))
    await mean(booked, NUTS)
    assert "doesn't match any booking" in (await mean(booked, Cancel("sunday"))).text
    await mean(booked, Yes())
    assert await anas(booked) == [(FRI, 5), (SAT, 5)]
    assert {booking.notes for booking in await booked.bookings()} == {"nut allergy"}


@pytest.fixture
async def thrice(booked):
    await mean(booked, table("thursday", 6))
    await mean(booked, Yes())
    return booked


@pytest.mark.parametrize("before", [Remark("hello"), Cancel("all"), Cancel("saturday")])
@pytest.mark.parametrize(
    ("which", "left"),
    [
        ("all other than saturday", [SAT]),
        ("all other than thursday and saturday", [THU, SAT]),
        ("all other than sunday", [THU, FRI, SAT]),
        ("all other than saturday and sunday", [THU, FRI, SAT]),
        ("all other than the nice one", [THU, FRI, SAT]),
    ],
)
async def test_what_follows_other_than_is_kept(thrice, before, which, left):
    for intent in before, Cancel(which), Yes():
        await mean(thrice, intent)
    assert sorted(when for when, _ in await anas(thrice)) == left


async def test_other_than_without_all_asks_among_the_rest(thrice):
    said = await mean(thrice, Cancel("other than saturday"))
    assert len(said.buttons) == 2 and "Saturday" not in said.text


async def test_other_than_one_of_two_is_the_other(booked):
    await mean(booked, Cancel("other than saturday"))
    await mean(booked, Yes())
    assert await anas(booked) == [(SAT, 6)]


async def test_other_than_thins_out_new_tables(bistro):
    for intents in TWO, [Cancel("all other than saturday")], [Yes()]:
        await mean(bistro, *intents)
    assert await anas(bistro) == [(SAT, 5)]


@pytest.mark.parametrize("words", [Remark("wrong"), Book(day="saturday"), Change(which="saturday")])
@pytest.mark.parametrize(
    ("requests", "after"),
    [
        (
            (table("thursday", 2), AND, table("saturday", 2, "9:30pm")),
            [(FRI, 6), (SAT, 6), ("2027-03-13 21:30", 2)],
        ),
        (
            (Change(which="friday", party="5"), AND, Change(which="saturday", party="5")),
            [(FRI, 6), (SAT, 5)],
        ),
        ((Cancel("both"),), [(FRI, 6)]),
    ],
)
async def test_any_request_of_a_disputed_summary_may_be_left_out(booked, requests, after, words):
    await mean(booked, *requests)
    said = await mean(booked, words)
    first, _ = (label for label in said.buttons if label.startswith("Leave out"))
    await booked.press(first)
    await mean(booked, Yes())
    assert await anas(booked) == after


@pytest.mark.parametrize("words", [Book(day="saturday"), Book(day="saturday", time="7")])
async def test_a_correction_that_changes_nothing_takes_no_typed_yes(bistro, words):
    for intents in TWO, [words], [Yes()]:
        await mean(bistro, *intents)
    assert not await bistro.bookings()


@pytest.mark.parametrize(
    ("which", "left"),
    [("thursday", [(SAT, 5)]), ("second", [(THU, 3)]), ("third", [(THU, 3), (SAT, 5)])],
)
async def test_only_the_table_that_is_named_is_taken_back(bistro, which, left):
    for intents in JOINT, [Cancel(which)], [Yes()]:
        await mean(bistro, *intents)
    assert await anas(bistro) == left
