from datetime import date

import pytest

from bot.domain.intents import AskVenue
from graphs.reader import ReaderContext, topics
from tests.support.documents import documented
from tests.support.encoder import ENCODER

HOUSE = documented()


def context(encoder=ENCODER):
    return ReaderContext(HOUSE, date(2027, 3, 10), "", "", frozenset(), 0, True, encoder=encoder)


def asked(text, encoder=ENCODER):
    return topics.questions(text, context(encoder))


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("can our spaniel come?", "Dogs"),
        ("do you take amex?", "Payment"),
        ("are there nuts in the brownie?", "menu.md#2"),
        ("I have a dairy allergy, is the brownie ok?", "menu.md#2"),
    ],
)
def test_a_question_is_answered_by_its_meaning(question, topic):
    assert asked(question) == [AskVenue(question, topic)]


@pytest.mark.parametrize("encoder", [ENCODER, None], ids=["encoder", "none"])
class TestWithOrWithoutTheEncoder:
    @pytest.mark.parametrize(
        ("question", "topic"),
        [
            ("is there parking?", "Parking"),
            ("do you do zorbing?", "Games"),
            ("how much is the moqueca?", "menu.md#1"),
            ("what time do you close?", "hours"),
            ("are you open for lunch on sunday?", "hours"),
            ("where are you?", "address"),
            ("what's your phone number?", "phone"),
        ],
    )
    def test_keywords_and_shared_words_answer(self, encoder, question, topic):
        assert asked(question, encoder) == [AskVenue(question, topic)]

    @pytest.mark.parametrize(
        "food", ["kiwi", "dates", "msg", "buckwheat", "apple", "latex", "peanuts", "sesame"]
    )
    @pytest.mark.parametrize(
        "question",
        [
            "is there {} in the sorbet?",
            "is the brownie {} free?",
            "does the brownie have nuts and {}?",
            "{} makes my throat close up, can I have the moqueca?",
            "is there any {} in the half portions for children?",
            "my kids can't have {}, are children ok?",
            "do you cook with {}?",
            "are the half portions ok for a child who avoids {}?",
        ],
    )
    def test_a_food_that_the_passage_lacks_goes_to_staff(self, encoder, question, food):
        assert not all(ask.is_answered for ask in asked(question.format(food), encoder))

    @pytest.mark.parametrize(
        "question", ["are there nuts in the sorbet?", "I have allergies, is the brownie safe?"]
    )
    def test_another_dishs_allergens_settle_nothing(self, encoder, question):
        assert not any(ask.is_answered for ask in asked(question, encoder))

    def test_what_nothing_answers_has_no_topic(self, encoder):
        assert [ask.topic for ask in asked("who won the election?", encoder)] == [""]

    @pytest.mark.parametrize("joint", ["? ", " and "])
    def test_two_questions_get_two_answers(self, encoder, joint):
        found = asked(f"is there parking{joint}are dogs allowed?", encoder)
        assert [ask.topic for ask in found] == ["Parking", "Dogs"]

    def test_questions_beyond_the_limit_go_to_staff(self, encoder):
        assert [ask.topic for ask in asked("parking? " * 400, encoder)] == ["Parking", ""]
