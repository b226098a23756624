"""A booking's status, from the words and ticks that a sheet has for it."""

import re
from collections.abc import Iterable, Mapping

from bot.domain.booking import Status
from bot.parsing.spelling import folded

USUAL = {
    Status.CONFIRMED: "confirmed, booked, reserved, expected, reconfirmed, not confirmed,"
    " unconfirmed, left message, no answer, running late, late, active, upcoming, ok, yes, conf,"
    " recorded, accepted, approved, scheduled, guest confirmed, confirmed by guest,"
    " confirmada, confirmado, reconfirmada, confirmee, confirme, confermata, confermato, bestatigt",
    Status.SEATED: "seated, partially seated, arrived, partially arrived, checked in, dining,"
    " appetizer, entree, dessert, check dropped, sentada, sentado, llegada, installe, arrive",
    Status.FINISHED: "finished, done, completed, complete, assumed finished, left, departed,"
    " checked out, attended, liberada, finalizada, concluida, terminee, termine, completata,"
    " abgeschlossen",
    Status.NO_SHOW: "no show, no showed, did not show, ns, nicht erschienen, nao compareceu",
    Status.CANCELLED: "cancelled, canceled, cancel, cancellation, cxl, refused, rejected, declined,"
    " denied, deleted, cancelada, cancelado, anulada, annulee, annule, refusee, annullata,"
    " annullato, cancellata, storniert, abgelehnt",
}
WORDS = {
    name.replace(" ", ""): status for status, names in USUAL.items() for name in names.split(",")
}
# Who cancelled, or how late, changes nothing. Any other word may: "Deposit cancelled".
WHO = "guest|customer|client|diner|user|venue|restaurant|house|staff|host|system|auto|late"
BY = r"(?:by|por|pel[oa]) (?:the |el |la )?(?!mistake|accident|err|engano)\w+"
CANCELLED = re.compile(
    rf"(?:(?:{WHO}) )?(?:cancell?ed|cancel|cancellation|cancelad[oa])(?: (?:{WHO}))?(?: {BY})?"
)
# Statuses that a product exports as numbers, under the headings that give the product away.
NUMBERED = {
    # TastyIgniter
    frozenset({"status id", "reserve date", "guest num"}): {
        "6": Status.CONFIRMED,
        "7": Status.CANCELLED,
    },
}
# Where columns differ, the one that has moved on is right: "Confirmed" beside "Seated".
PROGRESS = Status.CONFIRMED, Status.SEATED, Status.FINISHED

Words = Mapping[str, Status]


def numbered(headings: Iterable[str]) -> Words:
    found = set(map(folded, headings))
    return next((words for signs, words in NUMBERED.items() if signs <= found), {})


def status_of(text: str, own: Words) -> Status | None:
    words = folded(text.removesuffix(".0"))
    known = own.get(words) or WORDS.get(words.replace(" ", ""))
    return known or (Status.CANCELLED if CANCELLED.fullmatch(words) else None)


def agreed(said: Iterable[Status]) -> Status | None:
    """None if they contradict each other."""
    found = {Status.CONFIRMED, *said}
    if found <= set(PROGRESS):
        return max(found, key=PROGRESS.index)
    found.remove(Status.CONFIRMED)
    return found.pop() if len(found) == 1 else None
