"""What passes between a platform and the bot. All text is plain: adapters escape every word."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict

MAX_MESSAGE_CHARS = 4000
MAX_UPLOAD_BYTES = 10 * 2**20


class Record(BaseModel):
    """A value that waits in the inbox or the outbox as JSON."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class File(Record):
    name: str
    data: bytes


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
    staff: bool = False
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
    def is_receipt(self) -> bool:
        """Whether it tells of a booking made, changed or cancelled, which the guest must keep."""
        return any(file.name.endswith(".ics") for file in self.files)


class Parcel(Record):
    """A reply or a notice on its way out."""

    key: str  # at most 20 characters, and the same on every attempt
    to: Address
    reply: Reply
    answers: str = ""  # the id of the message that it answers; empty for a notice
    model_calls: int = 0


@dataclass(frozen=True)
class Option:
    """An argument of a command, or a field of its form."""

    name: str
    help: str
    kind: Literal["text", "long", "number", "booking", "table", "file"] = "text"
    required: bool = False
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Signature:
    """A slash command as a platform lists it, such as "book" or "host day"."""

    name: str
    help: str
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Form:
    """When filled in, it is sent as `command` with the fields (at most 5) as its options."""

    title: str  # at most 24 characters
    command: str
    fields: tuple[Option, ...]


@dataclass(frozen=True)
class Absence:
    """Who may have written while the bot was not listening, and how far back it is safe to look."""

    users: Sequence[str]
    since: datetime


class Undeliverable(Exception):
    """Trying again will not help: the user's DMs are closed, or the channel is gone."""


class TryLater(Exception):
    """The platform asked for a pause."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class SetupError(Exception):
    """Something that the owner must put right. Its text names the fix."""


class Reception(Protocol):
    """The bot, as a platform sees it."""

    @property
    def signatures(self) -> Sequence[Signature]: ...

    async def receive(self, message: Message) -> Reply | None:
        """Store a message, after which it may be acknowledged. A repeat is ignored.

        A reply means that it could not be stored; the adapter shows that reply itself.
        """

    async def absence(self, platform: str) -> Absence:
        """For a platform that keeps no messages for a bot that is away."""

    def form_for(self, command: str) -> Form | None:
        """The form to open in place of sending this command, if it has one."""

    async def suggest(self, kind: str, typed: str) -> list[tuple[str, str]]:
        """Labels and values that complete a "booking" or "table" option. For staff only."""


class Platform(Protocol):
    name: str
    exclusive: bool  # only one process at a time may listen

    @property
    def connected(self) -> bool: ...

    async def open(self, reception: Reception) -> None:
        """Sign in, so that `send` works. Raises SetupError if the platform refuses."""

    async def examine(self) -> list[tuple[bool, str]]:
        """What is well and what is not. Raises SetupError if it would be unsafe to serve."""

    async def listen(self) -> None:
        """Pass messages to the reception until cancelled. May be called again afterwards."""

    async def send(self, parcel: Parcel) -> None:
        """Raises Undeliverable or TryLater; any other error is retried with back-off."""

    async def close(self) -> None: ...
