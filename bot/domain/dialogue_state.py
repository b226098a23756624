"""Where a guest's conversation stands: the booking being put together and the open question."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Literal

from bot.domain.ids import new_token

# What the bot is waiting to hear.
Question = Literal["", "day", "time", "party", "name", "phone", "which", "what", "confirm"]
Purpose = Literal["book", "change", "cancel", "forget"]

YES_WINDOW = timedelta(minutes=30)
MAX_REQUESTS = 5  # that a guest may spell out for one summary


@dataclass
class Draft:
    """A booking, change or cancellation under way. It is a proposal once a summary is shown."""

    purpose: Purpose = "book"
    id: str = field(default_factory=new_token)
    proposal: str = ""  # the Confirm button's token; cleared by any change to the terms
    code: str = ""  # the booking to change or cancel, once it is known which
    sequence: int = 0  # that booking's sequence when it was picked
    days: list[date] = field(default_factory=list)  # several readings are asked back
    times: list[time] = field(default_factory=list)
    party: int | None = None
    name: str = ""
    phone: str = ""
    notes: str = ""
    area: str = ""
    for_caller: bool = False  # staff are booking for someone else
    waitlist: bool = False
    flexibility: str = ""
    pending: dict[str, str] = field(default_factory=dict)  # said before the booking was picked
    # How it is asked for, which is no part of its terms.
    guided: bool = field(default=False, compare=False)  # by buttons: party, day, then time
    days_from: date | None = field(default=None, compare=False)  # the first day to offer
    joint: bool = field(default=False, compare=False)  # one of several, so it can't wait alone

    @property
    def can_wait(self) -> bool:
        return not (self.for_caller or self.joint)

    @property
    def lacks_booking(self) -> bool:
        return self.purpose in ("change", "cancel") and not self.code

    @property
    def takes_details(self) -> bool:
        return self.purpose == "book" or (self.purpose == "change" and bool(self.code))


@dataclass
class DialogueState:
    draft: Draft | None = None
    # Several requests share one summary. `draft` is the one being asked about, and has the token.
    others: list[Draft] = field(default_factory=list)
    place: int = 0  # how many of the others come before it
    correction: dict[str, str] = field(default_factory=dict)  # until we know which it is for
    asked: Question = ""
    asked_at: datetime | None = None
    asked_in: str = ""  # the channel; empty for a DM
    asked_after: int = 0  # the newest message in the inbox when the question was put
    button_only: bool = False  # something went unread, so a typed yes only gets the summary again
    # A notice can ask too. Its question is then the latest, and a typed yes answers that.
    offer: str = ""
    reminder: str = ""
    crossed: bool = False  # the offer came while a summary was open, so a yes could mean either
    # The booking, waitlist entry or request that a bare follow-up ("8pm instead") is about.
    in_hand: str = ""
    in_hand_until: datetime | None = None
    misses: int = 0

    @property
    def requests(self) -> list[Draft]:
        """All the drafts under way, in the order that they were asked for."""
        own = [self.draft] if self.draft else []
        return [*self.others[: self.place], *own, *self.others[self.place :]]

    @property
    def shows_several(self) -> bool:
        """Whether the guest has a joint summary before them, or a list of its requests."""
        settled = not any(request.lacks_booking for request in self.requests)
        return bool(self.others) and settled and self.asked in ("confirm", "which")

    def arrange(self, requests: list[Draft], focus: Draft | None = None) -> None:
        """Put these drafts under way. With no `focus` there is room for one more, at the end."""
        for request in requests:
            request.proposal = ""
        self.draft, self.others = focus, [r for r in requests if r is not focus]
        self.place = next((n for n, r in enumerate(requests) if r is focus), len(requests))

    def is_fresh(self, now: datetime) -> bool:
        return self.asked_at is not None and now - self.asked_at <= YES_WINDOW

    def awaits_yes(self, now: datetime) -> bool:
        """Whether a typed yes would commit something."""
        return self.asked == "confirm" and self.is_fresh(now)

    def take_up(self, id: str, until: datetime) -> None:
        self.in_hand, self.in_hand_until = id, until

    def about(self, now: datetime) -> str:
        return self.in_hand if self.in_hand_until and now <= self.in_hand_until else ""

    def ask_by_notice(
        self, now: datetime, until: datetime, *, offer: str = "", reminder: str = ""
    ) -> None:
        self.crossed, self.button_only = self.awaits_yes(now), False
        self.asked = "confirm" if offer else ""  # a reminder proposes nothing
        self.asked_at, self.offer, self.reminder = now, offer, reminder
        self.take_up(offer or reminder, until)
