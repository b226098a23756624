"""Random identifiers: codes for people to read out, and tokens for buttons to carry."""

import secrets

# No vowels, so that no code is a word, and none of the pairs that look or sound alike.
CODE_LETTERS = "CFHJKLQRWXY"
CODE_DIGITS = "234679"


def new_code() -> str:
    """Six characters, such as KR47XF. The first is a letter, so a spreadsheet sees no number."""
    rest = (secrets.choice(CODE_LETTERS + CODE_DIGITS) for _ in range(4))
    return secrets.choice(CODE_LETTERS) + "".join(rest) + secrets.choice(CODE_DIGITS)


def new_token() -> str:
    return secrets.token_hex(6)
