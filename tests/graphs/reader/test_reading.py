from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.intents import AskVenue, Book, Yes
from graphs.reader import ReaderContext, needs, read
from tests.support.encoder import ENCODER
from tests.support.restaurant import venue

EVERYTHING = frozenset({"day", "time", "party"})
HOUSE = venue(
    tables=[
        {"name": "T1", "seats": 4, "area": "Dining room"},
        {"name": "T2", "seats": 4, "area": "Terrace"},
    ],
    facts=[
        {"topic": "parking", "keywords": ["car"], "answer": "On the street."},
        {"topic": "menu", "keywords": ["food", "feijoada"], "answer": "Brazilian."},
        {"topic": "gluten", "answer": "Most of the grill has none."},
    ],
)


def reading(text, asked="", proposing="", bookings=0, encoder=ENCODER):
    known = EVERYTHING - {asked} if asked else frozenset()
    scene = HOUSE, date(2027, 3, 10), asked, proposing, known, bookings, False
    return read(text, ReaderContext(*scene, encoder=encoder))


def to_summary(text, proposing="book"):
    return reading(text, "confirm", proposing, bookings=int(proposing != "book")).intents


def consents(intents):
    return any(isinstance(intent, Yes) for intent in intents)


@pytest.mark.parametrize("asked", ["time", "party"])
def test_a_bare_number_answers_the_question_just_asked(asked):
    assert reading("7", asked).intents == (Book(**{asked: "7"}),)


@pytest.mark.parametrize("text", ["yes", "👍", "Yep, go ahead!", "sounds good thanks"])
def test_plain_consent_is_a_yes(text):
    assert to_summary(text) == (Yes(),)


@pytest.mark.parametrize(
    "text",
    [
        "ok let me check",
        "maybe",
        "not yet",
        "don't book it",
        "is there parking?",
        "yes if my wife agrees",
        "yes, maybe",
        "that's not correct",
        "too early",
        "can't confirm yet",
        "make it later",
        "get rid of it",
        "yes, delete it",
        "minus one, Sam can't make it",
        "yes, as long as there's parking",
        "Sounds good. But first, is there parking?",
        "delete my data",
        "ja, aber lieber um acht",
        "yes " * 500 + "no",
    ],
)
def test_anything_short_of_consent_is_not_a_yes(text):
    assert not consents(to_summary(text))


def test_cancel_it_agrees_to_a_cancellation_but_not_to_a_booking():
    assert to_summary("yes, cancel it", "cancel") == (Yes(),)
    assert not consents(to_summary("cancel it"))


@pytest.mark.parametrize("text", ["we're still coming", "book it", "move it instead", "keep it"])
def test_a_wish_to_come_never_agrees_to_a_cancellation(text):
    assert not consents(to_summary(text, "cancel"))


def test_a_yes_with_an_unanswerable_question_is_not_left_to_the_model():
    found = reading("Yes. Do you have live music?", "confirm", "book")
    assert found.intents == (Yes(), AskVenue("Do you have live music?"))
    assert found.sure


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("where can I park the car?", "parking"),
        ("what time do you close?", "hours"),
        ("is the grill gluten free?", "gluten"),
        ("are there nuts in the feijoada?", ""),
        ("do you have a dress code?", ""),
    ],
)
def test_a_question_gets_its_fact_or_is_left_to_the_model(question, topic):
    found = reading(question)
    [ask] = found.intents
    assert (ask.question, ask.topic, found.sure) == (question, topic, bool(topic))


@pytest.mark.parametrize(
    ("wish", "area"),
    [("outside please", "Terrace"), ("on the terrace", "Terrace"), ("near the terrace", "")],
)
def test_an_area_is_one_of_the_houses(wish, area):
    [intent] = reading(f"table for 2 on friday at 7, {wish}").intents
    assert intent.area == area


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("table for 4 fri at 7 my son has a peanut alergy", "my son has a peanut alergy"),
        ("sat 8pm. I'm allergic to kiwi, mango and papaya", "kiwi, mango and papaya"),
        ("one of us can't eat pork", "can't eat pork"),
        ("Grandad is on crutches so no stairs", "on crutches so no stairs"),
        ("blah " * 300 + ". She carries an EpiPen", "She carries an EpiPen"),
    ],
)
def test_a_need_is_kept_in_the_guests_own_words(text, words):
    assert words in needs(text, ENCODER)
    assert any(words in getattr(r, "notes", "") for r in reading(text, "party").intents)


@pytest.mark.parametrize("text", ["table for me and my gf", "do you have vegan options?"])
def test_a_message_without_a_need_has_none(text):
    assert needs(text, ENCODER) == ""


@pytest.mark.parametrize(
    "text",
    ["quiero una mesa para cuatro mañana", "what's 12 times 14", "plot covers for last month"],
)
def test_the_reader_is_unsure_of_what_is_foreign_to_it(text):
    assert not reading(text).sure


@given(st.text())
def test_every_message_gives_a_request(text):
    assert to_summary(text)


def test_a_fact_on_an_allergen_that_does_not_name_the_dish_goes_to_staff_too():
    [ask] = reading("is the feijoada gluten free?").intents
    assert (ask.topic, ask.doubtful) == ("gluten", True)
