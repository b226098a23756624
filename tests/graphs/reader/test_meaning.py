"""What the reader must get right by meaning, through the whole bot and with no model."""

import pytest

from tests.support.restaurant import told, venue

REQUEST = "table for 2 on friday at 7pm"
BOOKED = [("ana", "2027-03-12 19:00", 2)]


@pytest.fixture
async def hall(open_restaurant):
    return await open_restaurant(venue("hall"))


@pytest.mark.parametrize(
    "answer", ["That is false", "it depends", "say again please", "come again?"]
)
async def test_only_a_yes_books(hall, answer):
    await hall.say(REQUEST)
    await hall.say(answer)
    assert await hall.sheet() == []


async def test_a_summary_that_was_disputed_takes_no_typed_yes(hall):
    await hall.say(REQUEST)
    await hall.say("no, that's too early")
    await hall.say("yes")
    assert await hall.sheet() == []


@pytest.mark.parametrize(
    "remark",
    ["Kiwi makes my throat close up", "my wife has favism", "quince brings on his asthma"],
)
@pytest.mark.parametrize("turns", [(f"{REQUEST}. {{}}", "yes"), (REQUEST, "yes, {}")])
async def test_a_need_that_no_list_holds_is_kept(hall, remark, turns):
    for turn in turns:
        await hall.say(turn.format(remark))
    [booking] = await hall.bookings()
    assert booking.notes == remark


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("I got sick after my meal there on Monday", "URGENT"),
        ("We ate with you Saturday at 8, party of 3, and the bill was wrong", "complaint"),
        ("Did anyone hand in an umbrella? We were the table of 2 on Monday at 7", "lost"),
    ],
)
async def test_a_past_visit_goes_to_staff_and_starts_no_booking(hall, text, notice):
    said = await hall.say(text)
    [heard] = told(said, "staff")
    assert notice in heard
    assert "sorry" in said.text
    assert "nothing to confirm" in (await hall.say("yes")).text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("can I order takeout for 3 tomorrow at 6pm", "can't arrange"),
        ("a table for 4 every Thursday at 7", "can't arrange"),
        ("hypothetically, could you seat 10 on a Friday at 8?", "haven't booked"),
    ],
)
async def test_what_asks_for_no_table_gets_none(hall, text, answer):
    assert answer in (await hall.say(text)).text
    await hall.say("yes")
    assert await hall.sheet() == []


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Can you confirm my reservation?", "7:00 PM"),
        ("are you a bot?", "I'm a bot"),
        ("how's your day going?", "nice to hear"),
        ("how do I change a tyre?", "not something I can help with"),
    ],
)
async def test_talk_proposes_nothing_and_troubles_nobody(hall, text, answer):
    await hall.book(REQUEST)
    said = await hall.say(text)
    assert answer in said.text
    assert ("Confirm" in said.buttons, said.notices) == (False, [])


@pytest.mark.parametrize(
    ("day", "meant"),
    [
        ("Easter Sunday", "2027-03-28"),
        ("the Friday after Easter", "2027-04-02"),
        ("friday of the week after next", "2027-03-26"),
        ("saturday ~~friday~~", "2027-03-13"),
        ("not this Saturday, the next one", "2027-03-20"),
    ],
)
async def test_a_day_is_read_whole(hall, day, meant):
    await hall.book(f"{day}, 7pm for 2")
    assert await hall.sheet() == [("ana", f"{meant} 19:00", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "table for 4 at 7pm, not on friday",
        "4 people on friday, anything but 7pm",
        "table for 2 friday at 9pm EST",
        "table for 2 at 7pm for a first date",
        "somewhere out of the sun please, 4 people at 1pm",
    ],
)
async def test_half_a_phrase_is_no_value(hall, text):
    assert "Confirm" not in (await hall.say(text)).buttons


@pytest.mark.parametrize(
    "text",
    [
        "table for too on Friday at seven",
        "Sent: Monday, March 8, 2027 3:15 PM\nPlease book 2 people on March 12 at 7pm",
        f"{REQUEST} please.\n\nAnn Lee\nWorking hours: Mon-Wed 10am-4pm",
        "Friday 7pm\nAdults: 1\nChildren: 1",
    ],
)
async def test_a_request_is_found_among_the_noise(hall, text):
    await hall.book(text)
    assert await hall.sheet() == BOOKED


@pytest.mark.parametrize(
    ("now", "summary"), [("2027-03-09T12:05", True), ("2027-03-09T16:00", False)]
)
async def test_a_day_that_was_just_asked_about_is_the_day(hall, now, summary):
    await hall.say("Are you open on Sunday?")
    said = await hall.say("ok, 4 people at 1pm", now=now)
    assert ("Sunday, March 14" in said.text and "Confirm" in said.buttons) == summary


async def test_with_no_encoder_a_table_is_still_booked_and_an_allergy_kept(open_restaurant):
    hall = await open_restaurant(venue("hall"), encoder=None)
    for text in f"{REQUEST}, my son has a nut allergy", "let me check", "yes":
        assert await hall.sheet() == []
        await hall.say(text)
    assert await hall.sheet() == BOOKED
    assert (await hall.bookings())[0].notes == "my son has a nut allergy"


async def test_todays_weekday_at_a_past_hour_offers_next_week(hall):
    said = await hall.say("saturday at 7pm for 2", now="2027-03-13T21:00")
    assert any("Mar 20" in label for label in said.buttons)


@pytest.mark.parametrize(
    "correction", ["double that", "I meant the following one", "we're bringing the twins as well"]
)
async def test_a_vague_correction_never_books_the_old_summary(hall, correction):
    for text in REQUEST, correction, "yes":
        await hall.say(text)
    assert await hall.sheet() != BOOKED


async def test_a_yes_on_a_condition_books_nothing(hall):
    await hall.say(REQUEST)
    assert "Confirm" in (await hall.say("sure, if it's by the window")).buttons
    assert await hall.sheet() == []


@pytest.mark.parametrize("text", ["don't cancel my booking", "my friend cancelled on me"])
async def test_the_word_cancel_alone_cancels_nothing(hall, text):
    await hall.book(REQUEST)
    await hall.say(text)
    await hall.say("yes")
    assert len(await hall.sheet()) == 1


@pytest.mark.parametrize(
    ("question", "allergen"),
    [
        ("is the cake safe for my peanut allergy?", "peanut"),
        ("do you do anything without sesame? my son is allergic", "sesame"),
    ],
)
async def test_an_allergy_in_a_question_is_noted(hall, question, allergen):
    for text in REQUEST, question, "yes":
        await hall.say(text)
    [booking] = await hall.bookings()
    assert allergen in booking.notes


async def test_an_illness_beside_a_cancellation_reaches_staff(hall):
    await hall.book(REQUEST)
    said = await hall.say("I got food poisoning there last week. Cancel my booking on Friday")
    assert "URGENT" in told(said, "staff")[0]
    assert "Confirm" in said.buttons


@pytest.mark.parametrize(
    "text",
    [
        "table on sunday, earlier than usual, for 3",
        "table on sunday for 3 but not the usual time",
        "table for 2 at 7pm, name is Jo Easter",
        "table for 2 at 7pm on the second night of Passover",
        "table for sıcks",
    ],
)
async def test_a_value_that_was_not_given_is_asked_for(hall, text):
    await hall.book(REQUEST)
    said = await hall.say(text, now="2027-03-14T09:00")
    assert "Confirm" not in said.buttons
    assert "?" in said.text


@pytest.mark.parametrize(
    ("text", "booked"),
    [
        ("I want to come on June 9 at 7pm with two friends", ("2027-06-09 19:00", 3)),
        ("May twenty first seven forty five party of two", ("2027-05-21 19:45", 2)),
    ],
)
async def test_a_value_is_not_cut_short(hall, text, booked):
    await hall.book(text)
    assert await hall.sheet() == [("ana", *booked)]


@pytest.mark.parametrize(
    "text",
    [
        "me, jen, marco and ty. apr 2 at 6",
        "We're in town in June. The 22nd would be best, 6:15pm for four",
        "Any evening except Thursday, 6:30pm, three people",
        "3 people at 6pm, ideally where we sat before",
    ],
)
async def test_a_doubtful_value_is_asked_back(hall, text):
    assert "Confirm" not in (await hall.say(text)).buttons
