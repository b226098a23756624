"""The checks on acts that cost most when misread."""

from collections.abc import Sequence
from itertools import pairwise

from bot.parsing.spelling import vocabulary
from graphs.reader.clauses import NOTES, Clause
from graphs.reader.context import ReaderContext
from graphs.reader.leftovers import loose_figures
from graphs.reader.tagger import Tagged
from graphs.reader.tokens import UNKNOWN, written

CERTAIN = 0.95  # for an erasure, and for a message of which no word is known
PLAIN = 0.8

_CONDITIONS = frozenset(vocabulary("if unless provided providing assuming"))
_ONLY_POLITE = frozenset(vocabulary("possible poss you that thats"))  # after an "if"


def checked(
    act: str, chance: float, message: Tagged, clauses: Sequence[Clause], context: ReaderContext
) -> str:
    all_strange = not message.familiar and all(token.word == UNKNOWN for token in message.tokens)
    nonsense = all_strange and message.untagged == message.tokens
    if (nonsense or act == "forget") and chance < CERTAIN:
        return "foreign"
    valued = [clause for clause in clauses if clause.has_values]
    for role in "unsupported", "hypothetical":
        if act in ("book", "inform") and valued and all(c.odds[role] > PLAIN for c in valued):
            return role
        if act == role and message.spans("time") and all(c.role == "talk" for c in valued):
            return "book"  # the heads disagree, and a summary can be refused
    if act == "cancel" and _forbids_cancelling(message):
        return "no"
    return _at_a_summary(act, chance, message, clauses) if context.asked == "confirm" else act


def _at_a_summary(act: str, chance: float, message: Tagged, clauses: Sequence[Clause]) -> str:
    talk = [clause for clause in clauses if clause.role == "talk"]
    loose = any(any(loose_figures(message, clause)) for clause in talk)
    if act == "yes":
        if loose or not message.familiar or any(token.is_mention for token in message.untagged):
            return "inform"  # it may hold a change
        return "unsure" if _is_conditional(message) else act
    if act in ("wait", "unsure", "offtopic", "foreign") and message.spans("old", "day", "party"):
        return "wrong"
    if act == "wrong" and not chance and any(clause.role in NOTES for clause in clauses):
        return "inform"  # what looked like a correction is the note
    return act


def _is_conditional(message: Tagged) -> bool:
    said = (token for token, tag in zip(message.tokens, message.tags, strict=True) if tag != "ask")
    return any(
        (word in _CONDITIONS and after not in _ONLY_POLITE) or (word, after) == ("long", "as")
        for word, after in pairwise(written(said))
    )


def _forbids_cancelling(message: Tagged) -> bool:
    kinds = ["", *(token.kind for token in message.tokens)]
    leads = [before for before, kind in pairwise(kinds) if kind == "cancel"]
    return set(leads) == {"not"}
