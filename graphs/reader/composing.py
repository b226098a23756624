"""From an act and its values to requests."""

import re
from dataclasses import asdict, replace
from itertools import pairwise

from bot import requests as asks
from bot.phrases.spelling import MENTION
from bot.requests import Details, Remark, Request
from graphs.reader.context import Context
from graphs.reader.models import Tagged
from graphs.reader.tokens import UNKNOWN, written
from graphs.reader.values import Values, terms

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
_ALREADY_MADE = re.compile(
    r"\b(?:my|our) (?:\w+ )?(?:booking|reservation|res\b|table)|cancel (?:them )?(?:both|all)\b",
    re.IGNORECASE,
)


def requests_for(act: str, found: Values, message: Tagged, context: Context) -> list[Request]:
    details = found.details
    given = asdict(details)
    match act:
        case "book":
            return [asks.Book(**given, new=True)]
        case "another":
            return [asks.Book(**asdict(_same_again(details, message)), new=True, another=True)]
        case "inform" if context.asked == "which":
            if found.which or details.notes:
                return [asks.Change(**given, which=_which(found.which, message, context))]
            return [asks.Change(which=MENTION.sub("", message.text))]
        case "inform" if context.bookings and any(t.kind == "code" for t in message.tokens):
            return [asks.Change(**given, which=_which("", message, context))]
        case "inform":
            return [asks.Book(**given)] if details != Details() else []
        case "change":
            return [asks.Change(**given, which=_which(found.which, message, context))]
        case "cancel":
            said = f"{found.which} {details.day} {details.time}"
            return [asks.Cancel(_which(said, message, context))]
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
        return [_PLAIN[act], *(noted if context.asked and act != "forget" else [])]
    return noted


def with_needs(requests: tuple[Request, ...], needs: str) -> tuple[Request, ...]:
    """An allergy or an access need reaches the notes, unless it is a reason for not coming."""
    leaving = asks.Cancel | asks.ForgetMe | asks.LeaveWaitlist | asks.No
    if not needs or any(isinstance(request, leaving) for request in requests):
        return requests
    for n, request in enumerate(requests):
        if isinstance(request, Details | asks.Yes):
            return (
                *requests[:n],
                replace(request, notes=request.notes or needs),
                *requests[n + 1 :],
            )
    return (*requests, asks.Book(notes=needs))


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
    return [asks.Book(**asdict(terms(details))), yes] if terms(details) != Details() else [yes]


def _which(said: str, message: Tagged, context: Context) -> str:
    """Words that pick a booking. One that we don't know may be its name."""
    codes = [token.text for token in message.tokens if token.kind == "code"]
    words = list(dict.fromkeys(codes)) or said.split()
    if not words and context.asked and context.bookings and _ALREADY_MADE.search(message.text):
        return "my booking"  # and not the one being put together
    return " ".join(words + [t.text for t in message.untagged if t.word == UNKNOWN and t.text[2:]])
