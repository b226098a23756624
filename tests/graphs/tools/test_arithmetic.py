from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.utils.function_calling import convert_to_openai_tool

from bot.domain.bill import Bill
from bot.wording.sum_text import BAD_BILL, BAD_PARTY, FAULTS, MIXED_CURRENCIES
from graphs.tools.arithmetic import calculate, grounded, read, split_bill

TOOLS = {tool.name: tool for tool in (calculate, split_bill)}


def answers(text):
    return [TOOLS[name].invoke(arguments) for name, arguments in read(text)]


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("what is 144 multiplied by 2? And 4 multiplied by 5?", ["= 288", "= 20"]),
        (
            "what's 3 plus 5 raised to the 2.743. also what's 17.24 - 918.1241",
            ["≈ 85.65606421", "= -900.8841"],
        ),
        ("what's 2+2 and 3x3", ["= 4", "= 9"]),
        ("0.1 + 0.2", ["= 0.3"]),
        ("Hi, what’s 15% of £80 please?", ["= £12"]),
        ("how much is a 12.5 percent tip on $1,240.40", ["= $155.05"]),
        ("80 plus 10%", ["= 88"]),
        ("20% off 45 euros", ["= €36"]),
        ("what percent of 80 is 20?", ["= 25"]),
        ("square root of 144", ["= 12"]),
        ("sqrt(2)", ["≈ 1.41421356"]),
        ("twelve squared", ["= 144"]),
        ("two hundred and fifty-six divided by eight", ["= 32"]),
        ("what is one point five times 2k", ["= 3,000"]),
        ("2 to the power of 64", ["= 18,446,744,073,709,551,616"]),
        ("2 to the 10th power", ["= 1,024"]),
        ("calculate (3 + 4)(2 - -1)", ["= 21"]),
        ("subtract 7 from 100", ["= 93"]),
        ("add 12.50, 8.20 and 3", ["= 23.7"]),
        ("what's half of 1.234,50", ["= 617.25"]),
        ("what is 10/3", ["≈ 3.33333333"]),
        ("7-8=", ["= -1"]),
        ("what's (100 - 20)", ["= 80"]),
        ("what's 100-20-5", ["= 75"]),
        ("144 x 2", ["= 288"]),
        ("what is 17 mod 5", ["= 2"]),
    ],
)
def test_plain_sums_need_no_model(text, results):
    said = answers(text)
    assert len(said) == len(results), said
    assert all(map(str.endswith, said, results)), said


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Split 184.50 between 4 with 12% tip", "is 51.66 each."),
        ("split £100 three ways", "1 person pays £33.34 and 2 people pay £33.33."),
        ("The bill is 1,200 euros. Split it among the six of us, plus 10 percent", "€220.00 each."),
        ("can you split $90 by 4 with a $10 tip?", "is $25.00 each."),
        ("184,50 between 2 people, how much each?", "is 92.25 each."),
        ("split ¥1000 3 ways", "1 person pays ¥334 and 2 people pay ¥333."),
        ("split 1200 by 4", "is 300.00 each."),
        ("split 50 between 0", BAD_PARTY),
    ],
)
def test_bills_are_split(text, ending):
    [said] = answers(text)
    assert said.endswith(ending)


@pytest.mark.parametrize(
    "text",
    """me + 3|3/19 7:30|4/5|2-3 people|7-8|can we split the bill?|2 + 2 kids|2 + 2|4 plus 1|2 x 4
    |020-7946-0958|+44 7700 900123|(555) 123-4567|555-1234|+1-555-123-4567|07700 900123
    |+447700900123|2027-03-12|12/03/2027|12.03.2027|7.30-8.30|19.30 - 20.00|1900-2000|half seven
    |what about 7-8?
    |what's 12/03/2027|split 8 into 2 tables|can we split 8 into 2|4 people between 7 and 8|100%
    |add 2|add 2 to 4|add one more|table for 4, split the bill 4 ways|six minus one|over 6|x2|+1
    |12/3 x 4|7pm x 4|4 x 7.30|quarter of 8|what is 7|yes. what's 15% of 80|what times for 4?
    |split 120 between 4 including 12% tip|split 100 between 4 with 10% off|4 to 6|12.03 - 14.03
    |can we split the bill between 4 at 7|for 6 at 7.30, split bill|7.30 for 4, split the bill
    """.replace("\n    ", "").split("|"),
)
def test_booking_talk_is_not_arithmetic(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("expression", "fault"),
    [
        ("9**9**9", "too_big"),
        ("0.1^9^9", "too_big"),
        ("1+" * 5000 + "1", "too_long"),
        ("1/0", "by_zero"),
        ("0^-1", "by_zero"),
        ("sqrt(-1)", "undefined"),
        ("len('soup')", "unreadable"),
        ("", "unreadable"),
        ("2 3", "unreadable"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_sum_gets_a_sentence(expression, fault):
    assert calculate.invoke({"expression": expression}) == FAULTS[fault]


def test_a_huge_power_is_refused_without_a_model():
    assert answers("9**9**9") == [FAULTS["too_big"]]


def test_currencies_are_not_mixed():
    assert answers("£5 + $5") == [MIXED_CURRENCIES]


@pytest.mark.parametrize("amount", ["-5", "0", "1.005", "lots", "9" * 40, "NaN", None])
def test_a_bad_bill_gets_a_sentence(amount):
    assert split_bill.invoke({"amount": amount, "people": 4}) == BAD_BILL


@given(st.lists(st.sampled_from([*"0179.,+-*/^%()√ x£", "of", "mod", "sqrt", "999"])).map("".join))
def test_no_jumble_of_signs_raises(text):
    assert calculate.invoke({"expression": text})
    assert all(answers(f"what is {text}"))


@given(st.integers(1, 10**8), st.integers(1, 60), st.decimals(0, 100, places=1))
def test_shares_add_up_and_differ_by_a_cent_at_most(cents, people, tip):
    bill = Bill(Decimal(cents) / 100, tip)
    shares = bill.shares(people)
    assert len(shares) == people and sum(shares) == bill.total
    assert max(shares) - min(shares) <= Decimal("0.01")


def test_a_model_may_pass_only_the_guests_numbers():
    text = "four of us owe £1,184.50, plus twelve percent. And 9 squared?"
    assert grounded({"amount": "1184.5", "people": 4, "tip_percent": "12", "tip_amount": 0}, text)
    assert grounded({"expression": "9**2"}, text)
    assert not grounded({"amount": "1326.64", "people": "4"}, text)
    assert not grounded({"expression": "81"}, text)


def test_parameters_are_flat_strings_which_ollama_keeps():
    for tool in TOOLS.values():
        parameters = convert_to_openai_tool(tool)["function"]["parameters"]["properties"]
        assert all(p["type"] == "string" and p["description"] for p in parameters.values())
