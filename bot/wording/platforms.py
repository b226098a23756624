"""The few sentences that Discord and Slack need of their own."""

from bot.chat import Reply

NO_DOWNLOAD = Reply(text="I couldn't fetch that file. Please send it again.", private=True)
NOT_THE_ROLE = Reply(
    text="That mentioned my role, so I can't read it. Please pick me from the members, or DM me."
)
WORKING = "One moment…"
FILES_BY_DM = "I've sent you the attachment as a direct message."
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
