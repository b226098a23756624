"""Two requests in one message. They must not share their values, and neither may vanish."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from bot import requests as asks
from bot.phrases.spelling import plain, vocabulary
from bot.requests import Request
from graphs.reader.context import Context, Reading
from graphs.reader.models import Tagged, tag

MORE = asks.Remark("more")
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
_Enquiry = asks.MyBookings | asks.CallPerson | asks.RunningLate  # these leave the draft alone


def as_two(
    message: Tagged, context: Context, read: Callable[[str, Context], Reading]
) -> Reading | None:
    """The desk holds one draft at a time, so a second is taken only after a yes."""
    afresh = replace(context, asked="", proposing="", known=frozenset(), bookings=1)
    text = message.text[: message.tokens[-1].end] if message.tokens else ""
    for joint, linked in islice(_joints(message), MOST_JOINTS):
        head, rest = text[:joint].rstrip(",.;! "), text[joint:].lstrip(",.;! \n")
        first = read(head, context)
        opening = first.requests[0]
        if _SECOND_THOUGHTS.search(rest) or not _may_open(first):
            continue
        second = read(rest, afresh)
        if not _both_ask(opening, head, second.requests[0], rest, context):
            continue
        sure = asks.Yes() in first.requests  # the model cannot commit
        if linked and _both_can_be_done(first, second, rest, context):
            return Reading((*first.requests, *second.requests), sure)
        if _apart(opening, second.requests[0]) or (linked and _unlike(opening, second, rest)):
            return Reading((*first.requests, MORE), sure)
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
    request = first.requests[0]
    guessed = isinstance(request, _Enquiry) and not first.sure
    return not (guessed or isinstance(request, asks.Remark | asks.AskVenue | asks.No))


def _both_ask(first: Request, head: str, second: Request, rest: str, context: Context) -> bool:
    """A day alone asks for nothing: "we land on thursday and need a table on friday"."""
    if isinstance(first, asks.Book) and isinstance(second, asks.RunningLate):
        return False  # late for the table being asked for
    halves = (first, head), (second, rest)
    return _is_bare(rest, context) or all(
        not isinstance(request, asks.Book) or _ASKS.search(text) or _is_bare(text, context)
        for request, text in halves
    )


def _is_bare(text: str, context: Context) -> bool:
    """Nothing but values, as in "and Saturday at 8 for 5"."""
    message = tag(text, context.cue)
    loose = (t for t, label in zip(message.tokens, message.tags, strict=True) if label in _PROSE)
    return all(token.kind in _TIES for token in loose)


def _both_can_be_done(first: Reading, second: Reading, rest: str, context: Context) -> bool:
    opening, request = first.requests[0], second.requests[0]
    if first.requests != (asks.Yes(),):
        enquiry = any(
            part.sure and isinstance(part.requests[0], _Enquiry) for part in (first, second)
        )
        return enquiry and type(opening) is not type(request) and _whole(opening, request)
    if isinstance(request, asks.Cancel):  # "ok then cancel it" is no yes
        return context.proposing == "book" and bool(re.match(r"(?i)(?:and|also) .*\bmy\b", rest))
    if not isinstance(request, asks.Book):
        return False
    rebooks = context.proposing == "cancel" and request.new and _terms(request) > 1
    return rebooks or (context.proposing == "book" and bool(_ANOTHER.search(rest)))


def _whole(*requests: Request) -> bool:
    """Whether each would be a request if it were sent alone."""
    plain_acts = _Enquiry | asks.Cancel | asks.ForgetMe | asks.LeaveWaitlist | asks.JoinWaitlist
    return all(
        isinstance(request, plain_acts)
        or (isinstance(request, asks.Change) and request.which and _terms(request))
        or (isinstance(request, asks.Book) and request.day and _terms(request) > 1)
        for request in requests
    )


def _apart(first: Request, second: Request) -> bool:
    """Two tables, each with its own day and more."""
    if not (isinstance(first, asks.Book) and isinstance(second, asks.Book)):
        return False
    return _terms(first) == _terms(second) == 3 and first.day != second.day


def _unlike(first: Request, second: Reading, rest: str) -> bool:
    """Whether what follows an "and" is a request of its own, rather than more about the first."""
    request = second.requests[0]
    if isinstance(first, asks.Cancel) and isinstance(request, asks.Details):
        listed = request.day and rest.split()[1:] == request.day.split()  # "friday and saturday"
        return bool(listed) or _whole(request)
    if isinstance(request, asks.Book) and request.day:
        return _has_its_own_day(first, request.day)
    if isinstance(request, asks.Cancel) and not request.which:
        return False  # "we can't come and need to cancel"
    picks = getattr(first, "which", "any") or isinstance(request, asks.ForgetMe)
    return second.sure and bool(picks) and _whole(first, request)


def _has_its_own_day(first: Request, day: str) -> bool:
    if isinstance(first, asks.Book):
        asked_for = first.new or _terms(first) > 1
        return _terms(first) == 3 or (asked_for and plain(first.day) not in ("", plain(day)))
    return isinstance(first, asks.Change) and _whole(first)


def _terms(request: Request) -> int:
    given = (request.day, request.time, request.party) if isinstance(request, asks.Details) else ()
    return sum(map(bool, given))
