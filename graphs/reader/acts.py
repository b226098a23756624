"""What the guest is doing, and how sure the reader is of it."""

from collections import defaultdict
from collections.abc import Sequence

from graphs.reader import features
from graphs.reader.clauses import NOTES, PAST, QUESTIONS, Clause
from graphs.reader.context import ReaderContext
from graphs.reader.encoder import Encoder, Vector
from graphs.reader.heads import Odds, head
from graphs.reader.tagger import Tagged

SURE_OF_YES = 0.9
LIKELY = 0.5  # good enough when there is no model to ask
DISPUTED = 0.15  # the odds of a correction at which a summary stops taking a typed yes

ABOUT_A_TABLE = ("book", "inform", "change", "another", "free", "several")
SMALL_TALK = ("hello", "thanks", "ok", "chat", "bot", "help")
_KEEP_THE_SUMMARY = (*SMALL_TALK, "repeat", "wait", "offtopic")
# Doubt between the acts of one family is no doubt about the family.
_FAMILIES = ABOUT_A_TABLE, SMALL_TALK, PAST, ("no", "wrong"), ("ask", "hypothetical")


def gist(clauses: Sequence[Clause], encoder: Encoder | None) -> Vector | None:
    """The meaning of the request alone: a long question would drown the "yes" before it."""
    beside = *NOTES, *QUESTIONS, "signature"
    core = [c for c in clauses if c.has_values or c.chance(*beside) < 0.5] or clauses
    if len(core) == 1 and core[0].meaning is not None:
        return core[0].meaning
    return encoder.embed(" ".join(clause.text for clause in core)) if encoder else None


def odds_of(message: Tagged, clauses: Sequence[Clause], context: ReaderContext) -> Odds:
    seen = features.of_message(message.tokens, message.tags, context.cue)
    return head("acts").odds(gist(clauses, context.encoder), seen)


def likeliest(
    odds: Odds, context: ReaderContext, *, has_terms: bool, points: bool
) -> tuple[str, float]:
    """The act and its odds, once acts that would have the same effect here are counted as one."""
    same = _same_effect(context, has_terms, points)
    merged: Odds = defaultdict(float)
    for act, chance in odds.items():
        merged[same.get(act, act)] += chance
    families = [*_FAMILIES, *((act,) for act in odds)]
    chance, family = max((sum(merged[act] for act in family), family) for family in families)
    act = max(family, key=merged.__getitem__)
    if act == "yes":  # these come with a yes
        chance += merged["thanks"] + merged["ok"]
    if chance < (SURE_OF_YES if act == "yes" and context.asked == "confirm" else LIKELY):
        return _safest(merged, context, has_terms), 0
    if context.asked == "confirm" and act in _KEEP_THE_SUMMARY and merged["wrong"] >= DISPUTED:
        return "wrong", 0
    return act, chance


def _same_effect(context: ReaderContext, has_terms: bool, points: bool) -> dict[str, str]:
    same = {} if context.bookings else {"another": "book"}
    if has_terms:
        same |= dict.fromkeys([*SMALL_TALK, "wait", "no", "wrong"], "inform")
        same |= {"yes": "inform"} if context.asked not in ("confirm", "") else {}
    if context.asked and not context.bookings:  # there is only the draft to change or cancel
        same |= {"change": "inform"} if has_terms else {} if points else {"cancel": "no"}
    return same


def _safest(odds: Odds, context: ReaderContext, has_terms: bool) -> str:
    """In doubt, a new summary is safer than the old one confirmed, and a question than a guess."""
    corrects = sum(odds[act] for act in (*ABOUT_A_TABLE, "wrong", "foreign")) >= DISPUTED
    if has_terms and (context.asked or corrects):
        return "inform"
    if context.asked == "confirm":
        return "wrong" if corrects else "unsure"
    return "foreign"
