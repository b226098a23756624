"""What the reader is told, and what it answers."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from bot.domain.dialogue_state import Question
from bot.domain.house import House
from bot.domain.intents import Intent
from graphs.reader.encoder import Encoder

Proposing = Literal["", "book", "change", "cancel", "forget"]


@dataclass(frozen=True)
class Cue:
    """As much of the conversation as the trained models see."""

    asked: Question = ""
    proposing: Proposing = ""
    known: frozenset[str] = frozenset()
    booked: bool = False


@dataclass(frozen=True)
class ReaderContext:
    house: House
    today: date
    asked: Question  # what the bot is waiting for
    proposing: Proposing  # the kind of summary on show
    known: frozenset[str]  # which of day, time and party the draft has
    bookings: int  # the guest's upcoming bookings
    day_first: bool
    staff: bool = False  # the sender is
    earlier: str = ""  # the question about the venue that the guest asked just before
    encoder: Encoder | None = None  # None if it could not be had

    @property
    def cue(self) -> Cue:
        return Cue(self.asked, self.proposing, self.known, self.bookings > 0)


@dataclass(frozen=True)
class Reading:
    """If not `sure`, a model should read the message; failing one, `intents` is safe to use."""

    intents: tuple[Intent, ...]
    sure: bool
