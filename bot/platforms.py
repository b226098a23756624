"""The contract between the bot and a platform: what each can ask of the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from bot.messages import Message, OutboxItem, Reply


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


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a platform can show. For the rest, the bot falls back to plain text."""

    buttons: bool = False
    forms: bool = False
    files: bool = False
    private_replies: bool = False  # its adapter keeps a `private` reply out of a channel itself
    editing: bool = False  # of a message that was sent
    presses_by_label: bool = False  # a press can't carry its command, so the bot must look it up


class Undeliverable(Exception):
    """Trying again will not help: the user's DMs are closed, or the channel is gone."""


class TryLater(Exception):
    """The platform asked for a pause."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Bot(Protocol):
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
    capabilities: Capabilities
    exclusive: bool  # only one process at a time may listen

    @property
    def connected(self) -> bool: ...

    async def open(self, bot: Bot) -> None:
        """Sign in, so that `send` works. Raises SetupError if the platform refuses."""

    async def examine(self) -> list[tuple[bool, str]]:
        """What is well and what is not. Raises SetupError if it would be unsafe to serve."""

    async def listen(self) -> None:
        """Pass messages to the bot until cancelled. May be called again afterwards."""

    async def send(self, item: OutboxItem) -> None:
        """Raises Undeliverable or TryLater; any other error is retried with back-off."""

    async def close(self) -> None: ...
