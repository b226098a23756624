"""From an act and its values to requests."""

import re
from dataclasses import asdict, replace
from itertools import pairwise

from bot.domain.intents import (
    Book,
    CallPerson,
    Cancel,
    Change,
    Details,
    ForgetMe,
    FreeTimes,
    Intent,
    JoinWaitlist,
    LeaveWaitlist,
    MyBookings,
    No,
    Remark,
    RunningLate,
    Yes,
)
from bot.parsing.spelling import MENTION
from graphs.reader.context import ReaderContext
from graphs.reader.models import Tagged
from graphs.reader.tokens import UNKNOWN, written
from graphs.reader.value_spans import Values, terms

_PLAIN: dict[str, Intent] = {
    "no": No(),
    "list": MyBookings(),
    "person": CallPerson(),
    "late": RunningLate(),
    "forget": ForgetMe(),
    "hello": Remark("hello"),
    "thanks": Remark("thanks"),
    "wait": Remark("wait"),
    "help": Remark("help"),
    "other": Remark("other"),
}
_ALREADY_MADE = re.compile(
    r"\b(?:my|our) (?:\w+ )?(?:booking|reservation|res\b|table)|cancel (?:them )?(?:both|all)\b",
    re.IGNORECASE,
)


def intents_for(act: str, found: Values, message: Tagged, context: ReaderContext) -> list[Intent]:  # noqa: C901
    details = found.details
    given = asdict(details)
    match act:
        case "book":
            return [Book(**given, new=True)]
        case "another":
            return [Book(**asdict(_same_again(details, message)), new=True, another=True)]
        case "inform" if context.asked == "which":
            if found.which or details.notes:
                return [Change(**given, which=_which(found.which, message, context))]
            return [Change(which=MENTION.sub("", message.text))]
        case "inform" if context.bookings and any(t.kind == "code" for t in message.tokens):
            return [Change(**given, which=_which("", message, context))]
        case "inform":
            return [Book(**given)] if details != Details() else []
        case "change":
            return [Change(**given, which=_which(found.which, message, context))]
        case "cancel":
            said = f"{found.which} {details.day} {details.time}"
            return [Cancel(_which(said, message, context))]
        case "free":
            return [FreeTimes(**given)]
        case "waitlist":
            return [JoinWaitlist(**given, flexibility=found.flexibility)]
        case "leave":
            return [LeaveWaitlist(found.which or details.day)]
        case "yes":
            return _yes(found, context)
    noted: list[Intent] = [Book(notes=details.notes)] if details.notes else []
    if act in _PLAIN:
        return [_PLAIN[act], *(noted if context.asked and act != "forget" else [])]
    return noted


def with_needs(intents: tuple[Intent, ...], needs: str) -> tuple[Intent, ...]:
    """An allergy or an access need reaches the notes, unless it is a reason for not coming."""
    leaving = Cancel | ForgetMe | LeaveWaitlist | No
    if not needs or any(isinstance(intent, leaving) for intent in intents):
        return intents
    for n, intent in enumerate(intents):
        if isinstance(intent, Details | Yes):
            return (
                *intents[:n],
                replace(intent, notes=intent.notes or needs),
                *intents[n + 1 :],
            )
    return (*intents, Book(notes=needs))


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


def _yes(found: Values, context: ReaderContext) -> list[Intent]:
    """Terms that come with a yes are put first. If they alter the summary, the yes lapses."""
    details = found.details
    yes = Yes(details.notes, details.name, details.phone)
    if context.proposing == "cancel":
        which = f"{found.which} {details.day} {details.time}".strip()
        return [Cancel(which), Yes()] if which else [Yes()]
    return [Book(**asdict(terms(details))), yes] if terms(details) != Details() else [yes]


def _which(said: str, message: Tagged, context: ReaderContext) -> str:
    """Words that pick a booking. One that we don't know may be its name."""
    codes = [token.text for token in message.tokens if token.kind == "code"]
    words = list(dict.fromkeys(codes)) or said.split()
    if not words and context.asked and context.bookings and _ALREADY_MADE.search(message.text):
        return "my booking"  # and not the one being put together
    return " ".join(words + [t.text for t in message.untagged if t.word == UNKNOWN and t.text[2:]])
