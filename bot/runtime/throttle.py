"""How many messages one person may send in a minute."""

from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

MINUTE = timedelta(minutes=1)


@dataclass
class Sender:
    seen_at: datetime
    sent: list[datetime] = field(default_factory=list)
    warned_at: datetime | None = None


class Throttle:
    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self.senders: OrderedDict[str, Sender] = OrderedDict()  # the longest silent first

    def admit(self, guest: str, now: datetime) -> bool:
        """Counts the message, if there is room for it."""
        while self.senders and not _recent(next(iter(self.senders.values())).seen_at, now):
            self.senders.popitem(last=False)
        sender = self.senders.setdefault(guest, Sender(now))
        self.senders.move_to_end(guest)
        sender.seen_at, sender.sent = now, [at for at in sender.sent if _recent(at, now)]
        if room := len(sender.sent) < self.per_minute:
            sender.sent.append(now)
        return room

    def refund(self, guest: str) -> None:
        if guest in self.senders:
            del self.senders[guest].sent[-1:]

    def warn(self, guest: str, now: datetime) -> bool:
        """True once a minute, so that a flood is not answered with a flood."""
        sender = self.senders.setdefault(guest, Sender(now))
        if due := not (sender.warned_at and _recent(sender.warned_at, now)):
            sender.warned_at = now
        return due


def _recent(moment: datetime, now: datetime) -> bool:
    return abs(now - moment) < MINUTE  # a rehearsal's clock can go back
