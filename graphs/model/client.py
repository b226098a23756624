"""Calls to one model. A turn waits on it only so long, and never twice on a silent one."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from typing import Protocol, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from bot.config import AgentSettings
from bot.wording import model_text
from graphs.prompts import Briefing

log = logging.getLogger(__name__)

Enough = Callable[[AIMessage], bool]

LOADING_SECONDS = 300  # Ollama abandons loading a model when its caller hangs up
GRACE_SECONDS = 3  # a model that is in memory has answered its first call by then
HELLO = [HumanMessage("Hi")]


class Model(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def is_ollama(self) -> bool:
        """Ollama streams whole tool calls, and takes example calls that have no results."""

    def connect(self) -> BaseChatModel:
        """Slow: it imports the provider's library."""

    def knock(self) -> None:
        """Raises, within a moment, if the server or the model is plainly missing."""

    def advice(self, error: Exception) -> str: ...


def _warn(trouble: str) -> None:
    log.warning("%s", model_text.carrying_on(trouble))


class ModelClient:
    def __init__(
        self, model: Model, limits: AgentSettings, warn: Callable[[str], None] = _warn
    ) -> None:
        self.model, self.limits, self.warn = model, limits, warn
        self.trouble = ""
        self.answered = False
        self.silent = False  # a call timed out, and none has come back since
        self.waiting = 0
        self.warming: set[asyncio.Task[object]] = set()
        self.warmed_at = 0.0
        self.client = asyncio.ensure_future(asyncio.to_thread(self._connect))

    def status(self) -> str:
        return model_text.model_status(self.model.label, self.trouble, answered=self.answered)

    def warm(self, briefing: Briefing) -> None:
        """In the background, have the server load the model and read the start of the prompt."""
        if self.warming and time.monotonic() - self.warmed_at < self.limits.timeout_seconds:
            return
        task = asyncio.create_task(self._call(briefing, HELLO, _at_once, LOADING_SECONDS))
        self.warming.add(task)
        task.add_done_callback(self.warming.discard)
        self.warmed_at = time.monotonic()

    async def admits(self, briefing: Briefing, *, needed: bool = False) -> bool:
        """Whether a turn should wait. A silent model is tried again at no guest's expense.

        Only a turn that has no other answer waits for a model that is still loading.
        """
        if self.limits.rehearse and self.warming:
            await asyncio.wait(self.warming)
        if self.warming and not (needed or self.answered or self.silent):
            grace = self.warmed_at + GRACE_SECONDS - time.monotonic()
            if (await asyncio.wait(self.warming, timeout=max(grace, 0)))[1]:
                return False
        if self.silent:
            self.warm(briefing)
        return not self.silent and self.waiting < self.limits.max_waiting

    async def ask(
        self, briefing: Briefing, messages: Sequence[AnyMessage], enough: Enough = lambda _: False
    ) -> AIMessage | None:
        """None if the model fails. It is cut short once `enough` holds of what it has said."""
        self.waiting += 1
        try:
            answer = await self._call(briefing, messages, enough, self.limits.timeout_seconds)
        finally:
            self.waiting -= 1
        if self.silent and briefing.tools:
            self.warm(briefing)
        return answer

    async def _call(
        self, briefing: Briefing, messages: Sequence[AnyMessage], enough: Enough, seconds: float
    ) -> AIMessage | None:
        try:
            async with asyncio.timeout(seconds):
                answer = await self._listen(briefing, messages, enough)
        except Exception as error:  # providers share no error type
            # An outright failure costs a turn no time, so the next one may as well try.
            self.silent = isinstance(error, TimeoutError)
            self._report(error)
            return None
        if self.trouble:
            log.info("%s", model_text.model_back(self.model.label))
        self.trouble, self.answered, self.silent = "", True, False
        return answer

    async def _listen(
        self, briefing: Briefing, messages: Sequence[AnyMessage], enough: Enough
    ) -> AIMessage:
        model = await asyncio.shield(self.client)
        client = model.bind_tools(briefing.tools) if briefing.tools else model
        prompt = [*briefing.opening(with_results=not self.model.is_ollama), *messages]
        if not self.model.is_ollama:
            return await client.ainvoke(prompt)
        answer = AIMessage("")
        async with aclosing(
            cast(AsyncGenerator[AIMessage, None], client.astream(prompt))
        ) as stream:
            async for chunk in stream:
                calls = [*answer.tool_calls, *chunk.tool_calls]
                answer = AIMessage(answer.text + chunk.text, tool_calls=calls)
                if enough(answer):
                    break
        return answer

    def _connect(self) -> BaseChatModel:
        """Exit waits for this thread, so even a one-line chat is told of a missing model."""
        try:
            self.model.knock()
        except Exception as error:
            self._report(error)
        return self.model.connect()

    def _report(self, error: Exception) -> None:
        slow = model_text.too_slow(self.model.label, self.limits.timeout_seconds)
        trouble = slow if isinstance(error, TimeoutError) else self.model.advice(error)
        if trouble != self.trouble:
            self.warn(trouble)
        self.trouble = trouble


async def examine(model: Model, limits: AgentSettings, briefing: Briefing) -> str:
    """What is wrong with a model, if anything."""
    patient = limits.model_copy(update={"timeout_seconds": 4 * limits.timeout_seconds})
    line = ModelClient(model, patient, warn=lambda trouble: None)
    await line.ask(briefing, HELLO, _at_once)
    return line.trouble


def _at_once(said: AIMessage) -> bool:
    return True
