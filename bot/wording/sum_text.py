"""The answer to a sum, and the shares of a bill."""

from collections import Counter
from decimal import Context, Decimal

from bot.domain.bill import MOST_PEOPLE, Bill
from bot.domain.sums import DIGITS, LONGEST, Answer, Fault
from bot.wording.formatter import count, people, series

SHOWN_PLACES = 8

FAULTS: dict[Fault, str] = {
    "unreadable": "I can't read that as a sum. Try something like 15% of 80, or (12 + 7) × 3.",
    "too_long": f"That sum is too long for me: I take up to {LONGEST} characters.",
    "too_big": f"That number is too large or too small for me: I stop at {DIGITS} digits.",
    "by_zero": "That has no answer, as it divides by zero.",
    "undefined": "That has no answer among ordinary numbers.",
}
BAD_BILL = "I can't split that. I need an amount to the cent, such as 184.50, and a tip up to 100%."
MIXED_CURRENCIES = "That mixes currencies, and I have no exchange rates."
BAD_PARTY = f"I can split a bill between a whole number of people, from 1 to {MOST_PEOPLE:,}."


def answer(written: str, result: Answer, sign: str) -> str:
    value = result.value
    # A rounded result keeps its whole part, and a tiny one its leading figures.
    figures = DIGITS if result.exact else max(value.adjusted() + 1, 0) + SHOWN_PLACES
    shown = value.normalize(Context(prec=figures)) or Decimal(0)
    places = -int(shown.as_tuple().exponent)
    text = f"{sign}{shown:,.2f}" if sign and places > 0 and shown > 0 else f"{sign}{shown:,f}"
    exact = result.exact and not (sign and places > 2)
    return f"{written} {'=' if exact else '≈'} {text}"


def shares(bill: Bill, party: int, sign: str) -> str:
    def money(amount: Decimal) -> str:
        return f"{sign}{amount.quantize(bill.coin):,f}"

    total = money(bill.total)
    if bill.tip:
        rate = f"{bill.tip_percent.normalize():f}% " if not bill.tip_amount else ""
        total = f"{money(bill.amount)} plus a {rate}tip of {money(bill.tip)} is {total}. That"
    payers = Counter(bill.shares(party))
    each = series(
        f"{count(n, 'person pays', 'people pay')} {money(share)}" for share, n in payers.items()
    )
    if len(payers) == 1:
        return f"{total} split between {people(party)} is {money(*payers)} each."
    return f"{total} split between {people(party)}: {each}."
