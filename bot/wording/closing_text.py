"""What staff are told of closures, and of the bookings that they strand."""

from collections.abc import Iterable, Mapping, Sequence

from bot.domain.booking import Booking
from bot.domain.floor import Closure
from bot.domain.sheet import Stranded
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, count, one_line
from bot.wording.sheet_text import cause, dated, party, shut


def closed(
    fmt: Formatter,
    closures: Sequence[Closure],
    seated: Sequence[Booking],
    moved: Sequence[Booking],
    question: Reply | None,
) -> Reply:
    lines = [_days(fmt, closures), *shut(closures), *_seated(seated), *_reseated(fmt, moved)]
    rest = "No other booking is stranded." if seated else "No booking is stranded."
    return _before(lines, question or Reply(text=rest))


def paused(fmt: Formatter, closures: Sequence[Closure]) -> Reply:
    lines = [_days(fmt, closures), *shut(closures)]
    return _before(lines, Reply(text="Guests can't book then. Bookings already made stand."))


def reopened(
    fmt: Formatter, wanted: Sequence[Closure], lifted: bool, still: Sequence[Closure]
) -> Reply:
    kind = wanted[0].kind
    done = "Open again." if kind == "closed" else "Taking bookings again."
    outcome = done if lifted else f"Staff had not {kind} that. The usual hours are in the config."
    remaining = [f"Still {line[0].lower()}{line[1:]}" for line in shut(still)]
    return Reply(text="\n".join([_days(fmt, wanted), outcome, *remaining]))


def config_changed(
    fmt: Formatter, seated: Sequence[Booking], moved: Sequence[Booking], question: Reply | None
) -> Reply:
    lines = ["The config has changed, and some bookings no longer fit it. None was cancelled."]
    return _before([*lines, *_seated(seated), *_reseated(fmt, moved)], question or Reply(text=""))


def renamed(fmt: Formatter, names: Mapping[str, str], followed: Sequence[Booking]) -> Reply:
    pairs = ", ".join(f"{old} is now {new}" for old, new in names.items())
    guess = (
        f"I take it that {pairs}" if names else "I can't tell which is which, so I hold them all"
    )
    lines = [
        f"The config's tables have changed, and {guess}. Bookings and closures have followed."
        " /host move and /host open can correct that.",
        *(dated(fmt, booking) for booking in followed),
    ]
    return Reply(text="\n".join(lines))


def rezoned(old: str, new: str) -> Reply:
    return Reply(
        text=f"The time zone has changed from {old} to {new}. Every booking keeps the clock time"
        " that its guest was told. Calendar files that were sent earlier may show another."
    )


def what_now(fmt: Formatter, stranded: Stranded, about: str) -> Reply:
    lines = [
        f"Stranded: {count(len(stranded), 'booking')}",
        *(f"{dated(fmt, booking)}\n   {cause(why)}" for booking, why in stranded),
        "They stand until you decide. Cancel them and tell the guests, keep them,"
        " or change each with /host edit.",
    ]
    return Reply(
        text="\n".join(lines),
        buttons=(
            Button(label="Cancel and tell them", command=f"/host calloff {about}", style="danger"),
            Button(label="Keep them", command=f"/host honour {about}"),
        ),
    )


def out_of_date(question: Reply | None) -> Reply:
    lines = ["That list is out of date, so I've changed nothing."]
    return _before(lines, question or Reply(text="No booking is stranded now."))


def kept(stranded: Stranded) -> Reply:
    return Reply(text=f"Kept {count(len(stranded), 'booking')}. The guests have heard nothing.")


def called_off(fmt: Formatter, cancelled: Sequence[Booking]) -> Reply:
    unreached = [booking for booking in cancelled if not booking.guest]
    told = count(len(cancelled) - len(unreached), "guest")
    lines = [f"Cancelled {count(len(cancelled), 'booking')}, and told {told}."]
    if unreached:
        lines.append("Please ring these, whom I can't message:")
        lines += [f"{dated(fmt, b)}\n   {one_line(b.phone) or 'no phone'}" for b in unreached]
    if cancelled:
        codes = ", ".join(booking.code for booking in cancelled)
        lines.append(f"/host undo takes any of them back: {codes}")
    return Reply(text="\n".join(lines))


def _days(fmt: Formatter, closures: Sequence[Closure]) -> str:
    return " to ".join(map(fmt.day, dict.fromkeys([closures[0].day, closures[-1].day])))


def _seated(seated: Sequence[Booking]) -> list[str]:
    return ["Seated there now, and not moved:", *map(party, seated)] if seated else []


def _reseated(fmt: Formatter, moved: Sequence[Booking]) -> list[str]:
    return ["Re-seated:", *(dated(fmt, booking) for booking in moved)] if moved else []


def _before(lines: Iterable[str], reply: Reply) -> Reply:
    return reply.model_copy(update={"text": "\n".join([*lines, reply.text]).strip()})
