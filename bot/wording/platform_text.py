"""The few sentences that Discord and Slack need of their own."""

from collections.abc import Sequence

from bot.messages import Reply

NO_DOWNLOAD = Reply(text="I couldn't fetch that file. Please send it again.", private=True)
NOT_THE_ROLE = Reply(
    text="That mentioned my role, so I can't read it. Please pick me from the members, or DM me."
)
WORKING = "One moment…"
FILES_BY_DM = "I've sent you the attachment as a direct message."
COPY_BY_DM = "I'm sending you a copy as a direct message."
NO_COPY = (
    "I can't DM you, so you'll get no copy or reminder, and the message above will vanish."
    " /bookings always shows what you have booked."
)
STILL_FETCHING = "I'm still fetching your file. If I haven't answered in a minute, send it again."
SUBMIT = "Send"
APP_DESCRIPTION = "Book a table"


def addressed_to(name: str) -> str:
    return f"For {name}"


def group_help(name: str) -> str:
    return "Run the restaurant (staff only)" if name == "host" else name.capitalize()


def public_staff_channel(name: str) -> str:
    return (
        f"Everyone can read #{name}, and the staff channel gets phones and notes. Make it private."
    )


def open_to_roles(name: str, roles: Sequence[str]) -> str:
    return (
        f"#{name} gets guests' phones and notes, and is open to more than staff:"
        f" {', '.join(roles)}. Take them out of the channel, or list their IDs in"
        " discord.staff_roles, which also lets them use /host."
    )


def invited(readers: Sequence[str]) -> str:
    return f"Besides staff, the staff channel is read by {', '.join(readers)}." if readers else ""


def shared_staff_channel(name: str) -> str:
    return (
        f"#{name} is shared with another organisation, and the staff channel gets phones and notes."
        " Disconnect it, or choose another private channel."
    )


def feed_held(problem: str) -> Reply:
    return Reply(text=f"I'm holding back notices for staff. {problem}")
