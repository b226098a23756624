"""What the guest is doing: the classifier's odds, weighed by what each act would do here."""

import re
from collections import defaultdict
from itertools import pairwise

from bot.domain.intents import Details
from bot.parsing.spelling import vocabulary
from graphs.reader import models
from graphs.reader.context import ReaderContext
from graphs.reader.kinds import FIGURES
from graphs.reader.models import Tagged
from graphs.reader.tokens import UNKNOWN, written
from graphs.reader.value_spans import Values, terms

SURE = 0.7
SURE_OF_YES = 0.8
UNSAID = 0.1  # the weight of a no or a cancellation that has no word for it
LIKELY = 0.4  # good enough when there is no model to ask

_QUALIFIERS = frozenset(vocabulary("not no change move 'make 'instead 'if 'case 'might 'keep"))
_SMALL_TALK = ("hello", "thanks", "other")
_SECOND_THOUGHTS = _QUALIFIERS | frozenset(
    vocabulary("""'but 'first 'before 'wait 'hold 'hang 'check 'let 'ask 'earlier 'later 'more fewer
    another actually sorry cancel cant kin kins join 'stop 'mistake 'wrong 'think 'back""")
)
_DECLINES = frozenset(
    vocabulary("""no not cant cancel drop bail bailed sorry 'off 'out 'rid 'away 'forget 'nvm 'stop
    'nevermind 'leave starts 'keep 'scratch 'skip 'pass""")
)
_GUEST_CANCELLED = re.compile(r"\bcancell?ed\W+so\b", re.IGNORECASE)  # "..., so it's 3 of us"
_LOOKS_BACK = re.compile(
    r"\b(?:what|when|which|how many)\b[\w ]{0,20}\b(?:did|have|had) (?:i|we)\b", re.IGNORECASE
)
_TABLE_TALK = re.compile(
    r"book|reserv|res[yo]?\b|table|seat|spot|space|room|place|eat|din|lunch|get in|fit"
)
_GIVES_UP = re.compile(
    r"\b(?:no\b|not\b|na[hw]|nope|never|nvm|forget|cancel|drop|scra[pt]|stop|skip|leave|pass|off|bother"
    r"|can\W?t|won\W?t|don\W?t|another time|elsewhere|else|mind|plans)"
)
_MAYBE = r"(?:maybe|perhaps|possibly|probably)"
_HEDGE = re.compile(
    rf"^(?:\w+\W+)?{_MAYBE}\b|\b{_MAYBE}\W*$"
    r"|\b(?:unless|provid(?:ed|ing)|assuming|[as][so] long as"
    r"|only if|(?:yes|yeah|ok)\W*(?:ish|if(?! (?:you|possible|that))))\b",
    re.IGNORECASE,
)
_NOT_RIGHT = re.compile(
    r"\b(?:not|isnt|doesnt|wont) (?:quite |look |sound )?(?:correct|right|good|ok|fine|work)\b"
)
_GOING = re.compile(r"\b(?:cancel|delete|scrap|drop|remove|kill|erase|wipe|rid|rebook|let it go)\b")
_COMPLAINT = re.compile(r"\b(?:cant(?! wait| argue)|cannot|wrong|later?|early|earlier|yet)\b")
_STAYING = re.compile(r"\b(?:coming|be there|book|move|change|in|see you|keep|still)\b")


def act_of(message: Tagged, found: Values, context: ReaderContext) -> tuple[str, float]:  # noqa: C901
    """The act and its odds. What the reader cannot follow is "foreign"."""
    act, odds = _likeliest(message, found, context)
    if context.bookings and act in ("inform", "ask", "free") and _LOOKS_BACK.search(message.text):
        return "list", SURE
    if act == "no" and context.asked and _is_small_talk(message, context):
        return "other", LIKELY
    lost = odds < LIKELY or (
        act == "foreign" and context.asked == "confirm" and "?" not in message.text
    )
    if lost and context.known and terms(found.details) != Details() and found.clear:
        act, odds = "inform", LIKELY  # a new summary is safer than the old one confirmed
    if act == "book" and found.details == Details() and _asks_about_something_else(message):
        return "ask", LIKELY
    aside = act in ("ask", "inform", "foreign", *_SMALL_TALK) or odds < SURE_OF_YES
    if context.asked == "confirm" and aside and _agrees_first(message, found, context):
        act, odds = "yes", SURE_OF_YES
    if act == "yes" and (meant := _contrary(message, context)):
        act, odds = meant, LIKELY
    if act == "yes" and context.asked == "confirm" and not _consents(message, found, odds):
        act, odds = ("inform", LIKELY) if found.details != Details() else ("foreign", 0)
    elif odds < LIKELY or (act == "cancel" and _forbids_cancelling(message)):
        act = "foreign"
    overruled = act in ("ask", "change", "inform") or odds < SURE
    if context.asked == "what" and _says_cancel(message):  # no summary is there to call off
        return "cancel", max(odds, LIKELY)
    if overruled and context.bookings and not context.asked and _says_cancel(message):
        return "cancel", LIKELY
    return act, odds


def _likeliest(message: Tagged, found: Values, context: ReaderContext) -> tuple[str, float]:
    """The best act, once those that would have the same effect here are counted as one."""
    odds = models.acts(message, context.cue)
    if _DECLINES.isdisjoint(token.kind for token in message.tokens):
        odds |= {act: odds[act] * UNSAID for act in ("no", "cancel")}
    same: dict[str, str] = {}
    if found.details != Details():
        same |= dict.fromkeys([*_SMALL_TALK, "ask", "help", "wait", "no"], "inform")
        # With nothing open, a yes may be answering a reminder.
        if context.asked in ("confirm", "") and _yes_with_remark(message, found.details):
            same |= {"inform": "yes"} if context.asked else {"inform": "yes", "change": "yes"}
        elif context.asked != "confirm":
            same |= {"yes": "inform"}
    elif message.spans("ask"):
        same |= dict.fromkeys([*_SMALL_TALK, "wait", "inform"], "ask")
    else:
        same |= dict.fromkeys(_SMALL_TALK, max(_SMALL_TALK, key=odds.__getitem__))
    if not context.bookings:
        same |= {"another": "book"}
    elif found.details.party and _GUEST_CANCELLED.search(message.text):
        same |= {"cancel": "change"}
    if context.asked and not context.bookings:  # there is only the draft to change or cancel
        same |= {"cancel": "no"} if found.details == Details() else {"change": "inform"}
    merged: dict[str, float] = defaultdict(float)
    for act, chance in odds.items():
        merged[same.get(act, act)] += chance / sum(odds.values())
    best = max(merged, key=merged.__getitem__)
    # Bare details suit a booking and a change alike, and the desk knows which is under way.
    allies = {
        "inform": ["change" if context.bookings else "book"],
        "book": ["inform", "another"],
        "another": ["book", "inform"],
        "change": ["inform"],
        "free": ["inform", "book"],
        "yes": ["thanks", "ask"] if merged[best] > 0.5 else [],  # these come with a yes
    }
    return best, merged[best] + sum(merged[ally] for ally in allies.get(best, []))


def _is_small_talk(message: Tagged, context: ReaderContext) -> bool:
    """A stray "sorry" or "isn't" must not throw away what the guest has told us so far."""
    aside = context.asked != "confirm" or message.text.rstrip().endswith("?")
    return aside and len(message.tokens) > 4 and not _GIVES_UP.search(message.text.casefold())


def _asks_about_something_else(message: Tagged) -> bool:
    """ "Can my labrador come?" has the shape of a request for a table, and none of its words."""
    strange = any(token.word == UNKNOWN for token in message.tokens)
    return strange and "?" in message.text and not _TABLE_TALK.search(message.text.casefold())


def _yes_with_remark(message: Tagged, details: Details) -> bool:
    kinds = [token.kind for token in message.tokens]
    return kinds[0] == "yes" and "'but" not in kinds and terms(details) == Details()


def _agrees_first(message: Tagged, found: Values, context: ReaderContext) -> bool:
    """In "Just right. Is there music?" the long question must not drown the short answer."""
    outright = message.tokens[0].kind == "yes"
    marks = (".", "!", ",") if outright and message.spans("ask") else (".", "!")
    end = next((token.end for token in message.tokens if token.word in marks), 0)
    rest = {token.kind for token in message.untagged if token.start >= end}
    asks = message.spans("ask") or "?" in message.text[end:]
    if (
        not (end and (asks or outright))
        or rest & _SECOND_THOUGHTS
        or terms(found.details) != Details()
    ):
        return False
    return (
        models.acts(models.tag(message.text[:end], context.cue), context.cue)["yes"] >= SURE_OF_YES
    )


def _consents(message: Tagged, found: Values, odds: float) -> bool:
    """A yes is doubtful if it is hedged, or holds an unread figure or guest: it may be a change.

    "So that's booked?" is no yes either.
    """
    said = message.untagged
    stray = any(
        token.is_mention or (token.kind in FIGURES and token.word != "one" and after.kind != "age")
        for token, after in pairwise([*said, *said[-1:]])
    )
    only_asks = any(t.word == "?" for t in said) and all(t.kind != "yes" for t in message.tokens)
    hedged = _HEDGE.search(re.split(r"[.!?]\s", message.text)[0]) and not found.details.notes
    return odds >= SURE_OF_YES and not (stray or only_asks or hedged) and message.familiar


def _contrary(message: Tagged, context: ReaderContext) -> str:
    """What a seeming yes really is: words that agree to one kind of summary refuse another."""
    said = " ".join(written(message.untagged))
    if _NOT_RIGHT.search(said):
        return "no"
    if context.proposing in ("book", "change"):
        agrees = any(token.kind in ("yes", "ok", "good", "correct") for token in message.tokens)
        complains = said.startswith("not sure") or (_COMPLAINT.search(said) and not agrees)
        return "cancel" if _GOING.search(said) else "foreign" if complains else ""
    outright = message.tokens[0].kind == "yes" and "still" not in said
    staying = _STAYING.search(said) and not (outright or _GOING.search(said))
    return "no" if context.proposing and staying else ""


def _says_cancel(message: Tagged) -> bool:
    """The word itself, outside any question, with nothing to qualify it."""
    after_questions = message.text.rfind("?") + 1 or len(message.text)
    tagged = zip(message.tokens, message.tags, strict=True)
    said = [token for token, tag in tagged if tag == "O" or token.start >= after_questions]
    qualified = any(token.kind in _QUALIFIERS for token in said) or message.spans("fewer", "party")
    return not qualified and any(token.word == "cancel" for token in said)


def _forbids_cancelling(message: Tagged) -> bool:
    kinds = [token.kind for token in message.tokens]
    mentions = [n for n, kind in enumerate(kinds) if kind == "cancel"]
    return bool(mentions) and all("not" in kinds[max(n - 1, 0) : n] for n in mentions)
