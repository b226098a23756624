"""From an act and its values to intents."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Literal, get_args

from bot import parsing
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
    PastVisit,
    Remark,
    RemarkKind,
    RunningLate,
    Yes,
)
from bot.parsing.spelling import MENTION
from graphs.reader import pointers
from graphs.reader.chunks import chunks
from graphs.reader.clauses import PAST, Clause
from graphs.reader.context import ReaderContext
from graphs.reader.several import MORE
from graphs.reader.tagger import Tagged
from graphs.reader.tokens import lexicon, written
from graphs.reader.value_spans import Values, terms

PLAINLY = 0.8  # the odds at which a clause beside a request is acted on as well
HINTED = 0.3  # and those at which a past visit is taken for the graver kind
ALARMING = 0.05  # a needless notice costs far less than a missed illness

_PLAIN: dict[str, Intent] = {
    **{kind: Remark(kind) for kind in get_args(RemarkKind)},
    "no": No(),
    "list": MyBookings(),
    "person": CallPerson(),
    "late": RunningLate(),
    "forget": ForgetMe(),
    "ok": Remark("chat"),
    "offtopic": Remark("other"),
}
_GRIEVANCES: tuple[Literal["illness", "lost", "complaint"], ...] = "illness", "lost", "complaint"
_AS_BEFORE = (
    "same as",
    "table as last",
    "booking as last",
    "like last time",
    "our usual",
    "my usual",
    "the usual",
)


def intents_for(
    act: str, found: Values, clauses: Sequence[Clause], context: ReaderContext
) -> list[Intent]:
    details = found.details
    match act:
        case "book" | "another" | "inform" | "several":
            return _table(act, found, context)
        case "change":
            return _change(found, context)
        case "cancel":
            said = f"{found.which} {details.day} {details.time}"
            return [Cancel(pointers.which(said, found.message, context))]
        case "free":
            return [FreeTimes(**asdict(details))]
        case "waitlist":
            return [JoinWaitlist(**asdict(details), flexibility=found.flexibility)]
        case "leave":
            return [LeaveWaitlist(found.which or details.day)]
        case "yes":
            return _yes(found, context)
    if act in PAST:
        hinted = (k for k in _GRIEVANCES if k == act or any(c.odds[k] > HINTED for c in clauses))
        return [PastVisit(next(hinted, "other"))]
    return [_PLAIN[act]] if act in _PLAIN else []


def beside_a_request(clauses: Sequence[Clause]) -> Iterator[Intent]:
    plain = {clause.role for clause in clauses if clause.odds[clause.role] > PLAINLY}
    if any(clause.role == "aside" and clause.odds["illness"] > ALARMING for clause in clauses):
        plain.add("illness")  # given as a reason, it reads like background
    yield from [PastVisit(kind) for kind in _GRIEVANCES if kind in plain][:1]
    yield from [Remark("unsupported")] * ("unsupported" in plain)


def with_notes(intents: list[Intent], notes: str) -> list[Intent]:
    """A note is kept whatever else the message does, unless it is a reason for not coming."""
    taken = Details | Yes | Cancel | ForgetMe | LeaveWaitlist | No
    if not notes or any(isinstance(intent, taken) for intent in intents):
        return intents
    return [*(intent for intent in intents if intent != Remark("other")), Book(notes=notes)]


def _table(act: str, found: Values, context: ReaderContext) -> list[Intent]:
    message, details = found.message, found.details
    if act == "inform" and context.asked == "which":
        if found.which or details.notes:
            return [Change(**asdict(details), which=pointers.which(found.which, message, context))]
        return [Change(which=MENTION.sub("", message.text))]
    if act == "inform" and context.bookings and any(t.kind == "code" for t in message.tokens):
        return [Change(**asdict(details), which=pointers.which("", message, context))]
    if context.known.isdisjoint(["time", "party"]) or act == "another":
        details = _same_again(details, message, another=act != "inform" and context.bookings > 0)
    if (details.time or details.party) and not (details.day or "day" in context.known):
        details = replace(details, day=_day_asked_about(context.earlier))
    if act == "inform":
        return [Book(**asdict(details))] if details != Details() else []
    return [
        Book(**asdict(details), new=True, another=act == "another"),
        *[MORE] * (act == "several"),
    ]


def _change(found: Values, context: ReaderContext) -> list[Intent]:
    details = found.details
    if terms(details) != Details() and not _has_one(found.message, context):
        return _table("inform", found, context)  # "Thursday, no wait, make it Friday"
    if details.party and context.bookings == 1 and parsing.party(found.which):
        return [Change(**asdict(details))]  # the "two" of "two dropped out, so we're six"
    return [Change(**asdict(details), which=pointers.which(found.which, found.message, context))]


def _day_asked_about(question: str) -> str:
    """After "Are you open on Sunday?", "4 of us at 1pm" is for Sunday."""
    tokens = lexicon().tokens(question)
    days = [chunk for chunk in dict.fromkeys(chunks(tokens)) if chunk.shape == "DAY"]
    if len(days) != 1 or tokens[days[0].stop - 1].text.casefold().endswith("days"):
        return ""
    return question[tokens[days[0].first].start : tokens[days[0].stop - 1].end]


def _same_again(details: Details, message: Tagged, *, another: bool) -> Details:
    """What "same time on Sunday" or "same as last time" takes from an earlier booking."""
    words = [*written(message.tokens), ""]
    what = {after for word, after in pairwise(words) if word == "same"}
    line = f" {' '.join(words)} "
    if any(f" {phrase} " in line for phrase in _AS_BEFORE) and "not" not in words:
        like = "same as last time"
        return replace(details, time=details.time or like, party=details.party or like)
    if another and what & {"day", "night", "evening"}:
        return replace(details, day=details.day or "same day")
    if another and what:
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


def _has_one(message: Tagged, context: ReaderContext) -> bool:
    """Whether the guest has a booking to change, or believes so."""
    moves = any(token.kind in ("move", "change") for token in message.tokens)
    return bool(context.bookings) or moves or pointers.says_my_booking(message)
