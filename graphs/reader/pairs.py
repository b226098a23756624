"""Two requests in one message. They must not share their values, and neither may vanish."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from bot.domain.intents import (
    AskVenue,
    Book,
    CallPerson,
    Cancel,
    Change,
    Details,
    ForgetMe,
    Intent,
    JoinWaitlist,
    LeaveWaitlist,
    MyBookings,
    No,
    Remark,
    RunningLate,
    Yes,
)
from bot.parsing.spelling import plain, vocabulary
from graphs.reader.context import ReaderContext, Reading
from graphs.reader.models import Tagged, tag

MORE = Remark("more")
MOST_JOINTS = 3  # places at which a message is tried as two

_LINKS = ("and", "also", "then", "plus")
_SECOND_THOUGHTS = re.compile(
    r"\b(?:actually|instead|no|not|wait|sorry|or|but|meant?|if|rather)\b", re.IGNORECASE
)
_ANOTHER = re.compile(r"\b(?:another|second) (?:table|booking|reserv)", re.IGNORECASE)
_ASKS = re.compile(
    r"(?i)\b(?:book|booking|reserve|reservation|table|same|another|(?:like|want)(?! to))\b"
)
_TIES = frozenset(vocabulary("'and also 'then 'plus 'on 'at 'for 'the 'a 'one please pause stop"))
_PROSE = ("O", "note", "ask")
_VERBS = frozenset(
    {"book", "cancel", "change", "move", "booking", "waitlist", "'table", "'forget", "'talk"}
    | {"'speak", "'late"}
)
_Enquiry = MyBookings | CallPerson | RunningLate  # these leave the draft alone


def as_two(
    message: Tagged, context: ReaderContext, read: Callable[[str, ReaderContext], Reading]
) -> Reading | None:
    """The desk holds one draft at a time, so a second is taken only after a yes."""
    afresh = replace(context, asked="", proposing="", known=frozenset(), bookings=1)
    text = message.text[: message.tokens[-1].end] if message.tokens else ""
    for joint, linked in islice(_joints(message), MOST_JOINTS):
        head, rest = text[:joint].rstrip(",.;! "), text[joint:].lstrip(",.;! \n")
        first = read(head, context)
        opening = first.intents[0]
        if _SECOND_THOUGHTS.search(rest) or not _may_open(first):
            continue
        second = read(rest, afresh)
        if not _both_ask(opening, head, second.intents[0], rest, context):
            continue
        sure = Yes() in first.intents  # the model cannot commit
        if linked and _both_can_be_done(first, second, rest, context):
            return Reading((*first.intents, *second.intents), sure)
        if _apart(opening, second.intents[0]) or (linked and _unlike(opening, second, rest)):
            return Reading((*first.intents, MORE), sure)
    return None


def _joints(message: Tagged) -> Iterator[tuple[int, bool]]:
    """Each "and" before a day or a verb, then each mark between two days; and which it is."""
    tokens, days = message.tokens, [span.first for span in message.spans("day", "old")]
    last = max([*days, *(n for n, token in enumerate(tokens) if token.kind in _VERBS)], default=0)
    for n in range(1, last):
        linking = tokens[n].word in _LINKS and tokens[n - 1].word not in _LINKS
        if linking and message.tags[n] not in ("party", "time", "flex"):
            yield tokens[n].start, True
    for n in range(days[0], days[-1]) if days else ():
        if tokens[n].kind == "stop" or tokens[n].word == ",":
            yield tokens[n].start, False


def _may_open(first: Reading) -> bool:
    intent = first.intents[0]
    guessed = isinstance(intent, _Enquiry) and not first.sure
    return not (guessed or isinstance(intent, Remark | AskVenue | No))


def _both_ask(first: Intent, head: str, second: Intent, rest: str, context: ReaderContext) -> bool:
    """A day alone asks for nothing: "we land on thursday and need a table on friday"."""
    if isinstance(first, Book) and isinstance(second, RunningLate):
        return False  # late for the table being asked for
    halves = (first, head), (second, rest)
    return _is_bare(rest, context) or all(
        not isinstance(intent, Book) or _ASKS.search(text) or _is_bare(text, context)
        for intent, text in halves
    )


def _is_bare(text: str, context: ReaderContext) -> bool:
    """Nothing but values, as in "and Saturday at 8 for 5"."""
    message = tag(text, context.cue)
    loose = (t for t, label in zip(message.tokens, message.tags, strict=True) if label in _PROSE)
    return all(token.kind in _TIES for token in loose)


def _both_can_be_done(first: Reading, second: Reading, rest: str, context: ReaderContext) -> bool:
    opening, intent = first.intents[0], second.intents[0]
    if first.intents != (Yes(),):
        enquiry = any(
            part.sure and isinstance(part.intents[0], _Enquiry) for part in (first, second)
        )
        return enquiry and type(opening) is not type(intent) and _whole(opening, intent)
    if isinstance(intent, Cancel):  # "ok then cancel it" is no yes
        return context.proposing == "book" and bool(re.match(r"(?i)(?:and|also) .*\bmy\b", rest))
    if not isinstance(intent, Book):
        return False
    rebooks = context.proposing == "cancel" and intent.new and _terms(intent) > 1
    return rebooks or (context.proposing == "book" and bool(_ANOTHER.search(rest)))


def _whole(*intents: Intent) -> bool:
    """Whether each would be a request if it were sent alone."""
    plain_acts = _Enquiry | Cancel | ForgetMe | LeaveWaitlist | JoinWaitlist
    return all(
        isinstance(intent, plain_acts)
        or (isinstance(intent, Change) and intent.which and _terms(intent))
        or (isinstance(intent, Book) and intent.day and _terms(intent) > 1)
        for intent in intents
    )


def _apart(first: Intent, second: Intent) -> bool:
    """Two tables, each with its own day and more."""
    if not (isinstance(first, Book) and isinstance(second, Book)):
        return False
    return _terms(first) == _terms(second) == 3 and first.day != second.day


def _unlike(first: Intent, second: Reading, rest: str) -> bool:
    """Whether what follows an "and" is a request of its own, rather than more about the first."""
    intent = second.intents[0]
    if isinstance(first, Cancel) and isinstance(intent, Details):
        listed = intent.day and rest.split()[1:] == intent.day.split()  # "friday and saturday"
        return bool(listed) or _whole(intent)
    if isinstance(intent, Book) and intent.day:
        return _has_its_own_day(first, intent.day)
    if isinstance(intent, Cancel) and not intent.which:
        return False  # "we can't come and need to cancel"
    picks = getattr(first, "which", "any") or isinstance(intent, ForgetMe)
    return second.sure and bool(picks) and _whole(first, intent)


def _has_its_own_day(first: Intent, day: str) -> bool:
    if isinstance(first, Book):
        asked_for = first.new or _terms(first) > 1
        return _terms(first) == 3 or (asked_for and plain(first.day) not in ("", plain(day)))
    return isinstance(first, Change) and _whole(first)


def _terms(intent: Intent) -> int:
    given = (intent.day, intent.time, intent.party) if isinstance(intent, Details) else ()
    return sum(map(bool, given))
