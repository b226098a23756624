"""Currencies as people write them."""

import re

_SIGNS = {"pound": "£", "quid": "£", "gbp": "£", "euro": "€", "eur": "€", "yen": "¥"}
_SIGNS |= {"dollar": "$", "buck": "$", "usd": "$", "rupee": "₹"}
_CURRENCY = re.compile(rf"([£$€¥₹])|(?<![a-z])({'|'.join(_SIGNS)})s?(?![a-z])")


def without_currency(text: str) -> tuple[str, set[str]]:
    """The text without its currencies, and their signs."""
    signs = {sign or _SIGNS[word] for sign, word in _CURRENCY.findall(text)}
    return " ".join(_CURRENCY.sub(" ", text).split()), signs
