"""Stock phrases, which mean the same whatever the bot has asked and however the models fall."""

import re

from graphs.reader.models import Tagged
from graphs.reader.tokens import written

_COURTESY = re.compile(
    r"\b(?:hi|hey|hello|please|pls|plz|thanks|thank you|sorry|just|also|and|oh|ok|actually)\b"
    r"|\b(?:can|could|may) (?:i|we|you)\b|\b(?:id|i would|i|we) (?:like|want|need|have) to\b"
)
_BOOKINGS = "(?:booking|reservation|table)s?"
_MINE = rf"(?:all |both )?(?:of )?(?:my|our) (?:existing |other |current )?{_BOOKINGS}"
_WAITLIST = "(?:the |my )?wait(?:ing)? ?list"
_PHRASES = {
    "list": rf"(?:show|show me|list|see|check|view) {_MINE}|my (?:booking|reservation)s"
    rf"|do (?:i|we) have an?y? {_BOOKINGS}",
    "cancel": rf"cancel (?:{_MINE}|(?:them )?(?:both|all)(?: of them| {_BOOKINGS})?)",
    "person": r"(?:is there (?:any|some)one i can )?(?:talk|speak) (?:to|with)"
    r"(?: (?:a |the )?(?:real )?(?:people|human|manager|someone|somebody|staff))?",
    "waitlist": rf"(?:(?:put|add) (?:me|us) (?:on|to) |join )?{_WAITLIST}",
    "leave": rf"(?:(?:take|remove) (?:me|us) (?:off|from)|leave) {_WAITLIST}",
    "late": r"(?:im |were |i am |we are )?running (?:\w+ ){0,3}late",
    "forget": r"forget (?:about )?me|(?:delete|erase) (?:all )?my (?:data|details|account|info\w*)",
}
_ACTS = re.compile("|".join(f"(?P<{act}>{phrase})" for act, phrase in _PHRASES.items()))


def stock_act(message: Tagged) -> str:
    """The act of a message that is one stock phrase and nothing more."""
    words = " ".join(word for word in written(message.tokens) if word.isalnum())
    found = _ACTS.fullmatch(" ".join(_COURTESY.sub("", words).split()))
    return str(found.lastgroup) if found else ""
