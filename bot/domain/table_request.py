"""What a guest wants before it is a booking: held, waiting for a table, or waiting for staff."""

from dataclasses import dataclass, fields, replace
from datetime import date, datetime, timedelta
from typing import Any, Literal, Self

from bot.domain.booking import Booking
from bot.domain.deadlines import chase_time, warning_time
from bot.domain.house import House
from bot.domain.notes import with_note

TERMS = {"starts", "party", "area"}
DETAILS = TERMS | {"name", "phone", "notes"}
CallKind = Literal["person", "question", "late", "complaint", "illness", "lost", "other"]
RequestReason = Literal["size", "tables"]  # a large party, or one table too many on a day


@dataclass(frozen=True, kw_only=True)
class TableRequest:
    id: str
    guest: str
    name: str
    phone: str = ""
    notes: str = ""
    day: date
    starts: datetime
    party: int
    area: str = ""
    code: str = ""  # the booking that this would change

    def is_like(self, other: "TableRequest") -> bool:
        return (self.starts, self.party, self.code) == (other.starts, other.party, other.code)

    def onto(self, booking: Booking) -> Self:
        """Granting a request never takes a note or a phone number off its booking."""
        notes = with_note(booking.notes, self.notes)
        return replace(self, notes=notes, phone=self.phone or booking.phone)

    def after(self, old: Booking, new: Booking) -> Self | None:
        """A request to change a booking, once that has been changed in some other way.

        It still asks only for what it asked. None if the other change settles or contradicts that.
        """
        asked, changed = _differences(self, old), _differences(new, old)
        # Whoever waits for 19:00 still does if their 21:30 becomes 21:00.
        contradicted = TERMS - {"starts"} if new.day in (old.day, self.day) else TERMS
        if asked & changed & contradicted:
            return None
        kept = asked & TERMS | asked - changed
        updates: dict[str, Any] = {field: getattr(new, field) for field in DETAILS - kept}
        updates["day"] = self.day if "starts" in kept else new.day
        if "notes" in asked:
            updates["notes"] = with_note(new.notes, self.notes)
        request = replace(self, **updates)
        return request if _differences(request, new) & TERMS else None


@dataclass(frozen=True, kw_only=True)
class WaitlistEntry(TableRequest):
    """A place on the waitlist. It ends with its offer, whether that is taken or not."""

    earlier: int = 0  # minutes of leeway
    later: int = 0
    offered: datetime | None = None  # the seating on offer
    offer_until: datetime | None = None

    def accepts(self, starts: datetime) -> bool:
        return -self.earlier <= (starts - self.starts) / timedelta(minutes=1) <= self.later


@dataclass(frozen=True, kw_only=True)
class StaffRequest(TableRequest):
    """A table that only staff can grant."""

    reason: RequestReason
    remind_at: datetime  # when staff are next reminded
    warn_at: datetime | None  # when the guest next hears that there is no answer

    def asked(self, house: House, now: datetime) -> Self:
        """With its reminders counted from now."""
        return replace(
            self,
            remind_at=chase_time(house, self.starts, now, first=True),
            warn_at=warning_time(house, self.starts, now, first=True),
        )


@dataclass(frozen=True, kw_only=True)
class Hold:
    id: str  # the guest, for a summary, so that each has one; the entry's id for an offer
    guest: str
    day: date
    starts: datetime
    ends: datetime
    party: int
    area: str
    tables: tuple[str, ...]
    replaces: str
    held_until: datetime
    wanted: bool  # someone on the waitlist may fit once it goes


@dataclass(frozen=True, kw_only=True)
class StaffCall:
    """A guest whom staff may answer through the bot."""

    id: str
    guest: str
    name: str
    at: datetime
    notices: tuple[CallKind, ...] = ()  # those that staff have had of it
    said: str = ""  # a line for each message
    unsent: str = ""  # those lines that staff will get together, at `send_at`
    send_at: datetime | None = None
    answered: bool = False


def request_of(booking: Booking) -> TableRequest:
    """A booking's terms, to be changed."""
    terms = {field.name for field in fields(TableRequest)} - {"id"}
    return TableRequest(id=booking.code, **{term: getattr(booking, term) for term in terms})


def _differences(one: TableRequest | Booking, other: TableRequest | Booking) -> set[str]:
    return {field for field in DETAILS if getattr(one, field) != getattr(other, field)}
