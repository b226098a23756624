"""What staff are told of the bot's health, and when they erase a guest."""

from collections.abc import Sequence

from bot.domain.booking import Booking
from bot.domain.health import Health
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, count, one_line

NO_SUCH_CODE = "No booking has that code. /host find looks one up by name or phone."
ALREADY_ERASED = Reply(text="That booking names nobody: there is nothing to erase.", private=True)
NOTHING_ERASED = Reply(text="Nothing was erased.", private=True)


def status(now: Health) -> Reply:
    backlog, seconds = now.backlog, now.seconds
    lines = [f"{name.title()}: {link}" for name, link in now.platforms.items()]
    lines += [
        f"Model: {now.model}",
        f"Database: {'working' if now.storing else 'failing to save'}",
        # The message that asked is itself still in the inbox.
        f"Queue: {max(backlog.unanswered - 1, 0)} to answer, {backlog.unsent} to send",
        f"Undelivered messages: {backlog.undeliverable}",
    ]
    if now.set_aside:
        lines.append(f"Set aside after an error: {count(now.set_aside, 'message')}. See the log.")
    if seconds:
        typical, slowest = seconds[len(seconds) // 2], seconds[-1]
        lines.append(
            f"Reply time over the last {count(len(seconds), 'message')}:"
            f" typically {typical * 1000:,.0f} ms, at most {slowest * 1000:,.0f} ms"
        )
    return Reply(
        text="\n".join(lines if seconds else [*lines, "Reply time: none yet"]), private=True
    )


def forget_summary(
    fmt: Formatter, booking: Booking, total: int, upcoming: Sequence[Booking], others: Sequence[str]
) -> Reply:
    name = one_line(booking.name) or "this guest"
    lines = [
        f"Erase {name}? This takes their name, phone and notes off"
        f" {count(total, 'booking')}, and deletes their conversations. It can't be undone.",
        *(f"It cancels {b.code}: {fmt.when(b.day, b.starts)}." for b in upcoming),
    ]
    if others and booking.name:
        lines.append(f"Under the same name, but left alone: {', '.join(others[:10])}.")
    return Reply(
        text="\n".join(lines),
        buttons=(
            Button(label="Confirm", command=f"/host erase {booking.code} {total}", style="danger"),
            Button(label="Never mind", command="/host spare"),
        ),
        private=True,
    )


def erased(total: int, cancelled: int) -> Reply:
    also = f", {cancelled} of them now cancelled" if cancelled else ""
    return Reply(
        text=f"Erased the guest from {count(total, 'booking')}{also}. What stays: messages already"
        " posted, backups for up to a week, your own files, and anything that staff wrote of"
        " them on another booking or a closure.",
        private=True,
    )
