"""The calculator and the bill splitter. Each returns the whole sentence for the guest."""

import re
from decimal import Decimal
from typing import Annotated

from langchain_core.tools import tool
from pydantic import BeforeValidator

from bot.domain.bill import CENT, MOST_PEOPLE, Bill
from bot.domain.sums import LONGEST, BadSum, work_out
from bot.parsing.numbers import NUMBER, in_figures
from bot.wording import sum_text
from graphs.tools.arithmetic.currencies import without_currency
from graphs.tools.arithmetic.notation import in_signs

# Models send 4 for "4" and null for "", whatever the schema says.
Words = Annotated[str, BeforeValidator(lambda value: "" if value is None else str(value))]


@tool(parse_docstring=True)
def calculate(expression: Words) -> str:
    """Work out one sum. Use it for all arithmetic, once for each sum.

    Args:
        expression: The sum, with the guest's own numbers, such as "15% of 80" or "(3 + 5) ^ 2".
    """
    if len(expression) > LONGEST:
        return sum_text.FAULTS["too_long"]
    text, signs = without_currency(in_figures(expression))
    if len(signs) > 1:
        return sum_text.MIXED_CURRENCIES
    written = in_signs(text)
    try:
        return sum_text.answer(written, work_out(written), "".join(signs))
    except BadSum as bad:
        return sum_text.FAULTS[bad.fault]


@tool(parse_docstring=True)
def split_bill(
    amount: Words, people: Words, tip_percent: Words = "", tip_amount: Words = ""
) -> str:
    """Split a bill equally, with any tip.

    Args:
        amount: The bill before the tip, as the guest wrote it, such as "£184.50".
        people: How many people share it.
        tip_percent: The tip as a percentage, if the guest gave one.
        tip_amount: The tip as a sum of money, if the guest gave one.
    """
    party = _number(people)
    if party is None or not 1 <= party <= MOST_PEOPLE or party % 1:
        return sum_text.BAD_PARTY
    figures = [_number(n) for n in (amount, tip_percent.rstrip("% ") or "0", tip_amount or "0")]
    match figures:
        case [Decimal() as cost, Decimal() as percent, Decimal() as extra]:
            _, signs = without_currency(f"{amount} {tip_amount}".lower())
            if len(signs) > 1:
                return sum_text.MIXED_CURRENCIES
            bill = Bill(cost, percent, extra, coin=Decimal(1) if "¥" in signs else CENT)
            if bill.payable:
                return sum_text.shares(bill, int(party), "".join(signs))
    return sum_text.BAD_BILL


def _number(words: str) -> Decimal | None:
    if len(words) > LONGEST:
        return None
    text, _ = without_currency(in_figures(words))
    found = re.fullmatch(rf"({NUMBER})(?: people| ways| of us)?", text)
    return Decimal(found[1]) if found else None
