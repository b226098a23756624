"""From an act and its values to requests, and whether they can be trusted."""

import re
from collections import defaultdict
from dataclasses import asdict, replace
from itertools import pairwise

from bot import requests as asks
from bot.phrases.spelling import vocabulary
from bot.requests import Details, Remark, Request
from graphs.reader import models, topics
from graphs.reader.context import Context, Reading
from graphs.reader.kinds import FIGURES
from graphs.reader.models import Tagged
from graphs.reader.tokens import MOST_TOKENS, UNKNOWN, written
from graphs.reader.values import Values, values

SURE_OF_ACT = 0.7
SURE_OF_TAGS = 0.7
SURE_OF_YES = 0.8
LIKELY = 0.4  # good enough when there is no model to ask
MOST_UNKNOWN = 0.4  # of a message's words; more, and it is probably another language

UNCLEAR = Remark("unclear")
_PLAIN: dict[str, Request] = {
    "no": asks.No(),
    "list": asks.MyBookings(),
    "person": asks.CallPerson(),
    "late": asks.RunningLate(),
    "forget": asks.ForgetMe(),
    "hello": Remark("hello"),
    "thanks": Remark("thanks"),
    "wait": Remark("wait"),
    "help": Remark("help"),
    "other": Remark("other"),
}
# "Yes! And another table on Sunday" is two messages in one.
_AND_ANOTHER = re.compile(
    r"(.{1,40}?)[,.! ]+((?:and|also)\b.{0,30}\b(?:another|second) (?:table|booking|reservation).*)",
    re.IGNORECASE,
)
_QUALIFIERS = frozenset(vocabulary("not no change move 'make 'instead 'if 'case 'might 'keep"))
_SMALL_TALK = ("hello", "thanks", "other")


def read(text: str, context: Context) -> Reading:
    if context.proposing == "book" and (parts := _AND_ANOTHER.match(text)):
        answer = _read(parts[1], context).requests
        if answer == (asks.Yes(),):
            booked = replace(context, asked="", proposing="", known=frozenset(), bookings=1)
            return Reading((*answer, *_read(parts[2], booked).requests), sure=True)
    return _read(text, context)


def _read(text: str, context: Context) -> Reading:
    message = models.tag(text, context.cue)
    if not message.tokens:
        return Reading((UNCLEAR,), sure=True)
    found = values(message, context)
    act, odds = _likeliest(models.acts(message, context.cue), found, message, context)
    if act == "yes" and context.asked == "confirm" and not _consents(message, odds):
        act, odds = ("inform", LIKELY) if found.details != Details() else ("foreign", 0)
    elif odds < LIKELY or (act == "cancel" and _forbids_cancelling(message)):
        act = "foreign"
    overruled = act in ("ask", "change", "inform") or odds < SURE_OF_ACT
    if overruled and context.bookings and not context.asked and _says_cancel(message):
        act, odds = "cancel", LIKELY
    requests = _requests(act, found, message, context)
    asked = " ".join(map(message.quote, message.spans("ask"))) or text * (act == "ask")
    questions = topics.questions(asked, context.house)
    # The model cannot commit, so a yes is never passed on to it.
    sure = any(isinstance(request, asks.Yes) for request in requests) or (
        act != "foreign"
        and odds >= SURE_OF_ACT
        and message.certainty >= SURE_OF_TAGS
        and found.clear
        and _familiar(message)
        and (all(question.topic for question in questions) or not context.house.facts)
    )
    everything = (*requests, *questions)
    return Reading(everything or (UNCLEAR,), sure=sure and bool(everything))


def _likeliest(
    odds: dict[str, float], found: Values, message: Tagged, context: Context
) -> tuple[str, float]:
    """The best act, once those that would have the same effect here are counted as one."""
    same: dict[str, str] = {}
    if found.details != Details():
        same |= dict.fromkeys([*_SMALL_TALK, "ask", "help", "wait", "no"], "inform")
        if context.asked != "confirm":
            same |= {"yes": "inform"}
        elif _yes_with_remark(message, found.details):
            same |= {"inform": "yes"}
    elif message.spans("ask"):
        same |= dict.fromkeys([*_SMALL_TALK, "wait", "inform"], "ask")
    else:
        same |= dict.fromkeys(_SMALL_TALK, max(_SMALL_TALK, key=odds.__getitem__))
    if not context.bookings:
        same |= {"another": "book"}
    if context.asked and not context.bookings:  # there is only the draft to change or cancel
        same |= {"cancel": "no"} if found.details == Details() else {"change": "inform"}
    merged: dict[str, float] = defaultdict(float)
    for act, chance in odds.items():
        merged[same.get(act, act)] += chance
    best = max(merged, key=merged.__getitem__)
    # Bare details suit a booking and a change alike, and the desk knows which is under way.
    allies = {
        "inform": ["change" if context.bookings else "book"],
        "book": ["inform", "another"],
        "another": ["book", "inform"],
        "change": ["inform"],
        "free": ["inform", "book"],
    }
    return best, merged[best] + sum(merged[ally] for ally in allies.get(best, []))


def _terms(details: Details) -> Details:
    """The details that a table depends on."""
    return replace(details, notes="", name="", phone="")


def _yes_with_remark(message: Tagged, details: Details) -> bool:
    kinds = [token.kind for token in message.tokens]
    return kinds[0] == "yes" and "'but" not in kinds and _terms(details) == Details()


def _consents(message: Tagged, odds: float) -> bool:
    """A yes is doubtful if it holds a figure that was not read: that may be a change.

    "So that's booked?" is no yes either.
    """
    stray = any(
        tag == "O" and token.kind in FIGURES and token.word != "one"
        for token, tag in zip(message.tokens, message.tags, strict=True)
    )
    marks = {t.word for t, tag in zip(message.tokens, message.tags, strict=True) if tag == "O"}
    only_asks = "?" in marks and all(token.kind != "yes" for token in message.tokens)
    return odds >= SURE_OF_YES and not (stray or only_asks) and _familiar(message)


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


def _familiar(message: Tagged) -> bool:
    tagged = zip(message.tokens, message.tags, strict=True)
    strange = sum(t.word == UNKNOWN and tag == "O" and t.text.isalpha() for t, tag in tagged)
    size = len(message.tokens)
    return size < MOST_TOKENS and strange < size and strange <= max(1, MOST_UNKNOWN * size)


def _requests(act: str, found: Values, message: Tagged, context: Context) -> list[Request]:
    details = found.details
    given = asdict(details)
    match act:
        case "inform" | "change" | "cancel" if context.asked == "which" and not found.which:
            return [asks.Change(which=message.text)]
        case "book":
            return [asks.Book(**given, new=True)]
        case "another":
            return [asks.Book(**asdict(_same_again(details, message)), new=True, another=True)]
        case "inform" if context.asked == "which":
            return [asks.Change(**given, which=_which(found.which, message))]
        case "inform":
            return [asks.Book(**given)] if details != Details() else []
        case "change":
            return [asks.Change(**given, which=_which(found.which, message))]
        case "cancel":
            return [asks.Cancel(_which(f"{found.which} {details.day} {details.time}", message))]
        case "free":
            return [asks.FreeTimes(**given)]
        case "waitlist":
            return [asks.JoinWaitlist(**given, flexibility=found.flexibility)]
        case "leave":
            return [asks.LeaveWaitlist(found.which or details.day)]
        case "yes":
            return _yes(found, context)
    noted: list[Request] = [asks.Book(notes=details.notes)] if details.notes else []
    if act in _PLAIN:
        return [_PLAIN[act], *(noted if context.asked else [])]
    return noted


def _same_again(details: Details, message: Tagged) -> Details:
    """What "same time on Sunday" or "the same again" takes from the booking already made."""
    words = [*written(message.tokens), ""]
    what = {after for word, after in pairwise(words) if word == "same"}
    if what & {"day", "night", "evening"}:
        return replace(details, day=details.day or "same day")
    if what:
        party = details.party or ("" if what == {"time"} else "same number")
        return replace(details, time=details.time or "same time", party=party)
    return details


def _yes(found: Values, context: Context) -> list[Request]:
    """Terms that come with a yes are put first. If they alter the summary, the yes lapses."""
    details = found.details
    yes = asks.Yes(details.notes, details.name, details.phone)
    if context.proposing == "cancel":
        which = f"{found.which} {details.day} {details.time}".strip()
        return [asks.Cancel(which), asks.Yes()] if which else [asks.Yes()]
    terms = _terms(details)
    return [asks.Book(**asdict(terms)), yes] if terms != Details() else [yes]


def _which(said: str, message: Tagged) -> str:
    """Words that pick a booking. One that we don't know may be its code or its name."""
    tagged = zip(message.tokens, message.tags, strict=True)
    strange = [t.text for t, tag in tagged if t.word == UNKNOWN and tag == "O" and len(t.text) > 2]
    return " ".join([*said.split(), *strange])
