"""What a guest asks for, in their own phrases. The reader, the model and the buttons all make
intents; `bot.parsing` turns the phrases into values. An empty field was not mentioned."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Details:
    day: str = ""  # "sat", "the 3rd of May", "a day later"
    time: str = ""  # "half six", "7", "45 min earlier"
    party: str = ""  # "4", "me, my wife and our 2 kids", "one more"
    name: str = ""
    phone: str = ""
    notes: str = ""
    area: str = ""
    figure: str = ""  # the 5 of "make it 5": an hour or a party size, as the draft suggests


@dataclass(frozen=True, kw_only=True)
class Book(Details):
    """Details for the booking or change under way.

    With none under way they start a booking, unless they are only a follow-up ("make it 7:30")
    from a guest who has one. `new` is for words that ask for a table outright.
    """

    new: bool = False
    another: bool = False  # "another table": never a change, whatever is under way


@dataclass(frozen=True, kw_only=True)
class Change(Details):
    """New details for the summary on show or, failing that, for an existing booking."""

    which: str = ""  # words that pick a booking: "friday", "the 6:15", "the april one", a code


@dataclass(frozen=True)
class Cancel:
    which: str = ""


@dataclass(frozen=True, kw_only=True)
class FreeTimes(Details):
    """Which times are free? The details join the draft."""


@dataclass(frozen=True)
class MyBookings:
    pass


@dataclass(frozen=True)
class AskVenue:
    """A question about the venue. `topic` is a passage's, or "hours", "address" or "phone";
    empty if none answers it, and then the question goes to staff."""

    question: str
    topic: str = ""
    doubtful: bool = False  # the passage may not answer it, so it goes to staff as well
    also: str = ""  # the topic of a doubtful passage's close runner-up

    @property
    def is_answered(self) -> bool:
        return bool(self.topic) and not self.doubtful


@dataclass(frozen=True)
class CallPerson:
    pass


@dataclass(frozen=True, kw_only=True)
class JoinWaitlist(Details):
    flexibility: str = ""  # "an hour either way", "any time", "between 7 and 9"


@dataclass(frozen=True)
class LeaveWaitlist:
    which: str = ""


@dataclass(frozen=True)
class RunningLate:
    pass


@dataclass(frozen=True)
class ForgetMe:
    pass


@dataclass(frozen=True)
class Yes:
    """Plain consent. Only the reader makes one: the model has no tool that commits."""

    notes: str = ""  # a remark that came with it
    name: str = ""
    phone: str = ""


@dataclass(frozen=True)
class No:
    """A plain no or "never mind"."""


@dataclass(frozen=True)
class PastVisit:
    """Something about an earlier meal. It is for staff, and never starts a booking."""

    kind: Literal["complaint", "illness", "lost", "other"]


@dataclass(frozen=True)
class Unread:
    """A date or a number that the reader could not place. The bot asks what it means."""

    words: str


@dataclass(frozen=True)
class Also:
    """Stands between two requests of one message, which share one summary and one yes."""


RemarkKind = Literal[
    "hello",
    "thanks",
    "chat",  # small talk
    "bot",  # "are you a bot?"
    "help",
    "repeat",  # "say that again"
    "wait",
    "unsure",  # an answer to a summary that is neither a yes nor a no
    "wrong",  # a correction that could not be followed
    "hypothetical",
    "unsupported",  # something that the bot doesn't do: takeaway, a table every Thursday
    "other",  # off topic
    "unclear",
    "more",  # follows the first of several requests: the guest is told to repeat the rest
]


@dataclass(frozen=True)
class Remark:
    """Nothing to act on. The bot answers in kind and repeats what it is waiting for."""

    kind: RemarkKind


Enquiry = MyBookings | AskVenue | CallPerson | RunningLate  # these change no booking
Intent = (
    Book
    | Change
    | Cancel
    | FreeTimes
    | MyBookings
    | AskVenue
    | CallPerson
    | JoinWaitlist
    | LeaveWaitlist
    | RunningLate
    | ForgetMe
    | Yes
    | No
    | PastVisit
    | Unread
    | Also
    | Remark
)
