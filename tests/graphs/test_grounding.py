"""A model's value reaches the desk only as the guest's own words."""

from datetime import date

import pytest
from langchain_core.messages import ToolCall

from bot.domain.intents import AskVenue, Book, Change, No, Remark
from graphs.model.grounding import Grounding
from graphs.model.merge import merged
from graphs.reader import ReaderContext
from graphs.state import UnsureReading
from tests.support.restaurant import venue


def scene(asked="", bookings=0):
    return ReaderContext(
        venue(), date(2027, 3, 9), asked, "", frozenset(), bookings, day_first=True
    )


@pytest.mark.parametrize(
    ("text", "said", "kept"),
    [
        ("tmrw at 7 for two", {"day": "tomorrow", "party": "2"}, {"day": "tmrw", "party": "two"}),
        ("say 8", {"time": "8 am"}, {"time": "8"}),
        ("friday at 7", {"time": "7", "party": "7"}, {"time": "7"}),
        ("on March 2", {"day": "March 2", "party": "two"}, {"day": "March 2"}),
        ("six people", {"time": "6 pm"}, {}),
        ("a table please", {"day": "today", "time": "7pm", "party": "2"}, {}),
        ("friday next week", {"day": "friday"}, {"day": "friday next week"}),
        ("me and 3 kids", {"party": "3"}, {"party": "me and 3"}),
        ("4, my wife is vegan", {"party": "4"}, {"party": "4"}),
        ("try the 16th", {"day": "June 16"}, {"day": "16th"}),
        ("at 7, tomorrow", {"day": "thurs"}, {}),
        ("18:30 then", {"day": "18:30"}, {"time": "18:30"}),
        ("mesa amanhã", {"day": "amanhã = tomorrow"}, {"day": "tomorrow"}),
        ("uma mesa", {"day": "amanhã = tomorrow"}, {}),
        ("sunday", {"day": "sunday = tomorrow"}, {"day": "sunday"}),
        ("put it under de Souza", {"name": "De Souza"}, {"name": "de Souza"}),
        ("a table in Leeds", {"name": "Leeds", "notes": "window seat"}, {}),
        ("a table for Tastes of Brazil", {"name": "Tastes of Brazil"}, {}),
        ("ring +44 7700 900123", {"phone": "+44 7700 900123"}, {"phone": "+44 7700 900123"}),
        ("Sunday, March 21st", {"day": "Sunday"}, {"day": "Sunday, March 21st"}),
        ("at 7, or make it 8", {"time": "8"}, {"time": "8"}),
        ("I have 3 people", {"party": "3"}, {"party": "3"}),
        ("May 7, 2027", {"day": "May 7", "party": "2027"}, {"day": "May 7, 2027"}),
        ("amanhã às 8", {"day": "amana", "time": "8"}, {"day": "tomorrow", "time": "8"}),
        ("depois de amanhã", {"day": "amanhã"}, {}),
        ("same date", {"party": "same date"}, {}),
        ("a cake for my friend", {"notes": "for my friend"}, {"notes": "for my friend"}),
        ("ring me", {"phone": "07700 900123"}, {}),
    ],
)
def test_a_value_needs_a_source_of_its_own(text, said, kept):
    assert Grounding(text, scene()).details(said) == kept


@pytest.mark.parametrize("asked", ["time", "party"])
def test_a_bare_number_answers_the_question_that_was_asked(asked):
    assert Grounding("9", scene(asked)).details({"time": "9", "party": "9"}) == {asked: "9"}


def test_the_model_adds_to_the_readers_values_and_takes_none_away():
    doubt = UnsureReading("sat or whenever, 8, six of us", scene(), [Book(day="sat", time="8")], [])
    heard = ToolCall(name="book", args={"time": "six", "party": "six"}, id="1")
    assert merged([heard], doubt) == [Book(day="sat", time="8", party="six")]


@pytest.mark.parametrize(("overrule", "party"), [(False, "4"), (True, "8")])
def test_the_model_overrules_the_reader_only_if_the_owner_says_so(overrule, party):
    doubt = UnsureReading("4 generations, 8 in all", scene("party"), [Book(party="4")], [])
    heard = ToolCall(name="book", args={"party": "8"}, id="1")
    assert merged([heard], doubt, overrule=overrule) == [Book(party=party)]


@pytest.mark.parametrize(
    ("text", "fallback", "weighed"),
    [
        ("tomorrow at 7", Remark("unclear"), Book(day="tomorrow", time="at 7", new=True)),
        ("a table today? tomorrow?", Remark("unclear"), Book(new=True)),
        ("my birthday was today. 7pm", Book(time="7pm"), Book(time="7pm")),
    ],
)
def test_a_plain_value_that_the_model_missed_is_taken_unless_the_reader_passed_it_over(
    text, fallback, weighed
):
    heard = ToolCall(name="book", args={"day": "thurs"}, id="1")
    assert merged([heard], UnsureReading(text, scene(), [fallback], [])) == [weighed]


def test_moving_a_booking_never_starts_a_second():
    doubt = UnsureReading("move it to 8:15", scene(bookings=1), [Remark("unclear")], [])
    heard = ToolCall(name="book", args={"time": "8:15"}, id="1")
    assert merged([heard], doubt) == [Change(time="8:15")]


def test_figures_in_a_question_do_not_alter_the_booking():
    question = AskVenue("is there a private room? we may be 30 in May")
    heard = ToolCall(name="book", args={"day": "May", "party": "30"}, id="1")
    assert merged([heard], UnsureReading(question.question, scene("time"), [question], [])) == [
        question
    ]


def weighed(text, tool, args=None, **where):
    doubt = UnsureReading(text, scene(**where), [Remark("unclear")], [])
    return merged([ToolCall(name=tool, args=args or {}, id="1")], doubt)


@pytest.mark.parametrize(
    ("text", "said", "kept"),
    [
        ("monday no wait friday", {"day": "monday"}, {"day": "friday"}),
        ("sunday not saturday", {"day": "saturday"}, {"day": "sunday"}),
        ("not monday, sorry, friday", {"day": "monday"}, {"day": "friday"}),
        ("4 people, actually 5 people", {"party": "4"}, {"party": "5 people"}),
        ("monday, no rush", {"day": "monday"}, {"day": "monday"}),
        ("19/3 at 6:30 for 4", {}, {"day": "19/3", "time": "6:30", "party": "4"}),
        ("at 6:30 for 2 hours", {}, {"time": "6:30"}),
        ("we'd like friday, with a $100 voucher", {}, {"day": "friday"}),
        ("at two thirty", {}, {"time": "at two thirty"}),
        ("me, Ana, and my son", {"party": "me"}, {"party": "me, Ana, and my son"}),
        ("friday, me, then Ana and maybe others", {"party": "me"}, {"day": "friday"}),
        ("this is Ana's son. friday", {}, {"day": "friday"}),
        ("May I come at 745", {}, {"time": "745"}),
        ("friday under Ana Reis", {}, {"day": "friday", "name": "Ana Reis"}),
    ],
)
def test_the_guests_last_word_outweighs_a_careless_copy(text, said, kept):
    assert weighed(text, "book", said) == [Book(**kept, new=True)]


@pytest.mark.parametrize("text", ["don't cancel it", "is there a fee for cancelling?"])
def test_talk_of_cancelling_is_not_a_cancellation(text):
    assert weighed(text, "cancel", bookings=1) == [Remark("unclear")]


def test_a_no_to_a_summary_drops_it_and_erases_nobody():
    assert weighed("no", "other", {"need": "forget_me"}, asked="confirm") == [No()]


def test_a_plain_answer_survives_a_call_to_the_wrong_tool():
    assert weighed("the 2nd of May", "ask_venue", asked="day") == [Book(day="2nd of May")]


def test_the_answer_to_which_booking_picks_one_and_alters_nothing():
    picked = weighed("the sunday one", "book", {"day": "sunday"}, asked="which", bookings=2)
    assert picked == [Change(which="the sunday one")]


def test_a_topic_is_taken_from_the_wrong_tool_but_lateness_needs_a_source():
    text = "till when do you serve?"
    assert weighed(text, "other", {"need": "hour"})[-1] == AskVenue(text, "hours")
    assert weighed(text, "other", {"need": "running_late"}) == [Remark("unclear")]


def test_a_question_that_the_reader_half_took_for_a_booking_starts_none():
    doubt = UnsureReading("can we come till midnight?", scene(), [Book(new=True)], [])
    heard = ToolCall(name="ask_venue", args={"topic": "hours"}, id="1")
    assert merged([heard], doubt) == [AskVenue(doubt.text, "hours")]
