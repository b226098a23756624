"""Taking a message in: the limits that it must meet, and storing it before it is acknowledged."""

import re
from contextlib import suppress

from bot.messages import MAX_MESSAGE_CHARS, Message, Reply
from bot.runtime.failure_log import FailureLog
from bot.runtime.inbox_writer import InboxWriter
from bot.runtime.throttle import Throttle
from bot.runtime.worker import Worker
from bot.services.venue_runtime import TERMINAL, VenueRuntime
from bot.store import inbox, settings
from bot.wording import intake_text

MAX_NAME_CHARS = 200  # for a sender's name, and for their id
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Intake:
    def __init__(self, runtime: VenueRuntime, worker: Worker) -> None:
        self.runtime, self.worker = runtime, worker
        self.throttle = Throttle(runtime.house.operating.messages_per_minute)
        self.writer = InboxWriter(runtime)
        self.failures = FailureLog(runtime.database, "A message could not be stored")

    async def receive(self, message: Message) -> Reply | None:
        guest = message.origin.guest
        try:
            if not (message.staff or self.throttle.admit(guest, self.runtime.clock.now())):
                return await self._refuse_as_too_fast(message)
            if refusal := _over_a_limit(message):
                return refusal
            is_new = await self.writer.store(message := _cleaned(message))
        except Exception as error:
            self.failures.failed(self.writer, error)
            return intake_text.CANT_STORE
        if is_new:
            self.failures.worked(self.writer)
            self.worker.wake_for(message)
        else:
            self.throttle.refund(guest)
            self.worker.queues.wake(inbox.queue_of(message))
        return None

    async def can_store(self) -> bool:
        """After a failure it tries a write, as the database may have mended since."""
        if self.failures.failing:
            with suppress(Exception):
                async with self.runtime.database.transaction() as session:
                    await settings.put(session, "probed", self.runtime.clock.now().isoformat())
                self.failures.worked(self.writer)
        return not self.failures.failing

    async def _refuse_as_too_fast(self, message: Message) -> Reply | None:
        async with self.runtime.database.reading() as session:
            if await inbox.knows(session, message):
                return None
        first = self.throttle.warn(message.origin.guest, self.runtime.clock.now())
        return intake_text.TOO_FAST if first or message.origin.platform == TERMINAL else None


def _over_a_limit(message: Message) -> Reply | None:
    if message.oversize and message.staff:  # a guest's attachment is ignored, whatever its size
        return intake_text.TOO_BIG
    if max(map(len, [message.text, *message.options.values()])) > MAX_MESSAGE_CHARS:
        return intake_text.TOO_LONG
    return intake_text.ID_TOO_LONG if len(message.origin.user) > MAX_NAME_CHARS else None


def _cleaned(message: Message) -> Message:
    def clean(text: str) -> str:
        return UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))

    return message.model_copy(
        update={
            "text": clean(message.text),
            "name": clean(message.name[:MAX_NAME_CHARS]),
            "upload": message.upload if message.staff else None,  # only staff have a use for one
            "options": {name: clean(value) for name, value in message.options.items()},
        }
    )
