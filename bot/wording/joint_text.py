"""Several requests that share one summary."""

from collections.abc import Sequence

from bot.domain.booking import Booking
from bot.domain.dialogue_state import Draft
from bot.domain.table_request import TableRequest
from bot.messages import Button, Reply
from bot.wording import guest_text
from bot.wording.formatter import Formatter, series

NONE_DONE = Reply(text="Your requests go together, so I've done none of them.")
REPLACED = Reply(text="I've dropped the requests that we were going through before.")
NO_WAITLIST = Reply(
    text="I can't put one of several requests on the waitlist. Leave it out for now, and ask me"
    " again afterwards."
)
OVERLAP = Reply(text="That overlaps another of these requests. Would another time do?")
NOUNS = {"book": "the table", "change": "the change", "cancel": "the cancellation"}


def dropped(fmt: Formatter, standing: Sequence[Booking]) -> Reply:
    whens = [fmt.when(booking.day, booking.starts) for booking in standing]
    outcome = f"You're still booked for {series(whens)}." if whens else "Nothing has changed."
    return Reply(text=f"No problem, I've dropped those requests. {outcome}")


def cancel_item(fmt: Formatter, booking: Booking) -> list[str]:
    return [f"Cancel {booking.code}: {fmt.table(booking)}."]


def table_item(
    fmt: Formatter,
    request: TableRequest,
    current: Booking | None,
    upcoming: Sequence[Booking],
    *,
    needs_staff: bool,
) -> list[str]:
    verb = f"Change {current.code} to" if current else "Book"
    if needs_staff:
        verb = f"Ask the team to {verb[0].lower()}{verb[1:]}"
    lines = [f"{verb} {fmt.table(request)}."]
    if current and (was := guest_text.was_before(fmt, current, request)):
        lines.append(f"(At the moment it is {was}.)")
    if needs_staff:
        lines.append("The team may say no. The rest goes ahead without waiting for their answer.")
    return [*lines, *fmt.particulars(request), *guest_text.besides(fmt, request, upcoming)]


def summary(fmt: Formatter, items: Sequence[list[str]], token: str) -> Reply:
    numbered = [f"{n}. " + "\n".join(item) for n, item in enumerate(items, 1)]
    question = f"Shall I do {'both' if len(items) == 2 else 'all of that'}?"
    lines = ["Here is what I'll do:", *numbered, question]
    return guest_text.to_confirm(fmt, lines, token, verb="done", no="Never mind")


def about(fmt: Formatter, draft: Draft, number: int, of: int, question: Reply) -> Reply:
    """A question about one of the requests, which the guest may also do without."""
    day = f" for {fmt.day(draft.days[0])}" if len(draft.days) == 1 else ""
    return Reply(
        text=f"About request {number} of {of}, {NOUNS[draft.purpose]}{day}:\n{question.text}",
        buttons=(
            *question.buttons[: guest_text.MAX_BUTTONS - 1],
            Button(label="Leave this one out", command=f"/omit {draft.id}"),
        ),
    )


def which(fmt: Formatter, requests: Sequence[Draft]) -> Reply:
    labels = {r.id: _label(fmt, n, r) for n, r in enumerate(requests, 1) if r.takes_details}
    return Reply(
        text="\n".join(["Which of them should I change?", *labels.values()]),
        buttons=tuple(Button(label=text, command=f"/choose {id}") for id, text in labels.items()),
    )


def disputed(fmt: Formatter, requests: Sequence[Draft]) -> Reply:
    changes = which(fmt, requests).buttons
    question = f"Which of them should I {'change or ' if changes else ''}leave out?"
    labels = {r.id: _label(fmt, n, r) for n, r in enumerate(requests, 1)}
    lines = [f"{labels[r.id]} ({NOUNS[r.purpose]})" for r in requests]
    omits = (
        Button(label=f"Leave out {text}", command=f"/omit {id}") for id, text in labels.items()
    )
    return Reply(text="\n".join([question, *lines]), buttons=(*changes, *omits))


def _label(fmt: Formatter, number: int, draft: Draft) -> str:
    parts = [*map(fmt.short_day, draft.days[:1]), *map(fmt.time, draft.times[:1])]
    return " ".join([f"{number}.", *parts, *([f"for {draft.party}"] if draft.party else [])])
