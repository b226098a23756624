"""What passes between a platform and the bot. All text is plain: adapters escape every word."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

MAX_MESSAGE_CHARS = 4000
MAX_UPLOAD_BYTES = 10 * 2**20


class Record(BaseModel):
    """A value that waits in the inbox or the outbox as JSON."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class File(Record):
    name: str
    data: bytes

    @property
    def is_calendar(self) -> bool:
        return self.name.endswith(".ics")


class Address(Record):
    """A user's DM, or a channel. `route` is the adapter's own note of how to answer there."""

    platform: str
    user: str = ""
    channel: str = ""
    thread: str = ""
    ephemeral: bool = False  # shown to the user alone, but in a place where the bot can't hear them
    route: dict[str, str] = {}

    @property
    def guest(self) -> str:
        return f"{self.platform}:{self.user}" if self.user else ""

    @classmethod
    def dm(cls, guest: str) -> "Address":
        platform, _, user = guest.partition(":")
        return cls(platform=platform, user=user)


class Message(Record):
    """Words, a slash command, a button's command, or a filled form (a command with `options`)."""

    id: str  # unique on its platform, and the same when it is delivered again
    origin: Address
    name: str
    text: str
    staff: bool = False  # the adapter decides, from its `PlatformSettings`
    options: dict[str, str] = {}
    upload: File | None = None
    oversize: bool = False  # an upload above MAX_UPLOAD_BYTES was left where it is


class Button(Record):
    """Pressing it sends `command` (at most 90 characters) from whoever pressed."""

    label: str
    command: str
    style: Literal["plain", "primary", "danger"] = "plain"


class Reply(Record):
    text: str
    buttons: tuple[Button, ...] = ()  # at most 25
    files: tuple[File, ...] = ()
    private: bool = False  # for the sender's eyes only, even if they spoke in a channel

    @property
    def receipt(self) -> bool:
        """Whether it tells a guest of their booking, so that they must be able to keep it."""
        return any(file.is_calendar for file in self.files)


class OutboxItem(Record):
    """A reply or a notice on its way out."""

    key: str  # at most 20 characters, and the same on every attempt
    to: Address
    reply: Reply
    answers: str = ""  # the id of the message that it answers; empty for a notice
    model_calls: int = 0
