"""A booking and the states that it passes through."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum


class Status(StrEnum):
    CONFIRMED = "confirmed"
    SEATED = "seated"
    FINISHED = "finished"
    NO_SHOW = "no_show"
    CANCELLED = "cancelled"


class Action(StrEnum):
    """What a line of a booking's history records. The values are stored, so they can't change."""

    BOOKED = "booked"
    IMPORTED = "imported"
    CHANGED = "changed"
    RESEATED = "re-seated"
    RECONFIRMED = "reconfirmed"
    RUNNING_LATE = "running late"
    CANCELLED = "cancelled"
    CANCELLED_LATE = "cancelled late"
    RESTORED = "restored"
    SEATED = "seated"
    FINISHED = "finished"
    NO_SHOW = "no-show"
    UNDONE = "undone"
    STRANDED = "stranded"  # these two have the `Obstacle` as their detail
    KEPT = "kept"


LIVE = (Status.CONFIRMED, Status.SEATED)
PUNCTUAL = timedelta(minutes=5)  # a party this little late still ends on time


@dataclass(frozen=True, kw_only=True)
class Booking:
    code: str
    guest: str = ""  # "platform:user"; empty for a guest with no chat account
    name: str
    phone: str = ""
    notes: str = ""  # the guest's own, which they see
    staff_notes: str = ""  # never shown to a guest
    day: date  # the service day
    starts: datetime
    ends: datetime
    party: int
    area: str = ""  # the area that the guest asked for
    tables: tuple[str, ...] = ()
    pinned: bool = False  # staff chose the tables, so re-seating leaves them alone
    status: Status = Status.CONFIRMED
    seated_at: datetime | None = None  # when the party sat down
    source: str = "chat"  # chat, staff, walkin, waitlist or import
    made_at: datetime
    sequence: int = 0  # rises with each change that the guest is told of
    remind_at: datetime | None = None
    reconfirmed: bool = False
    cancelled_late: bool = False

    @property
    def minutes(self) -> int:
        return (self.ends - self.starts) // timedelta(minutes=1)

    @property
    def leaves(self) -> datetime:
        """When the table is due back. A party that sits down late still gets its whole meal."""
        late = (self.seated_at or self.starts) - self.starts
        return self.ends + late if late > PUNCTUAL else self.ends

    @property
    def is_at_table(self) -> bool:
        """An imported row can say "seated" of a meal long ago."""
        return self.status is Status.SEATED and self.seated_at is not None

    @property
    def is_anonymous(self) -> bool:
        return not (self.guest or self.name or self.phone or self.notes or self.staff_notes)


@dataclass(frozen=True)
class Event:
    """A line of a booking's history."""

    code: str
    at: datetime
    actor: str  # who did it, as "platform:user", or "system"
    actor_name: str
    action: Action
    detail: str = ""
