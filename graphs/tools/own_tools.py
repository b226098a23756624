"""The owner's own LangChain tools. One that raises or hangs spoils only its own call."""

import asyncio
import logging
import runpy
import threading
from collections.abc import Collection
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from bot.errors import SetupError
from bot.messages import Reply
from bot.wording import model_text

log = logging.getLogger(__name__)

MAX_RESULT_CHARS = 2000
MAX_RUNNING = 16  # calls of one tool; a thread that hangs can't be stopped


def load(
    path: Path | None, seconds: float, taken: Collection[str], *, private: bool
) -> list[BaseTool]:
    if path is None:
        return []
    try:
        names = runpy.run_path(str(path))
        tools = {tool.name: tool for tool in names.values() if isinstance(tool, BaseTool)}
        guarded = [_guarded(tool, seconds, private) for tool in tools.values()]
    except (Exception, SystemExit) as error:
        raise SetupError(model_text.bad_tools(path, f"{type(error).__name__}: {error}")) from None
    if not tools:
        raise SetupError(model_text.bad_tools(path, "it has no @tool function"))
    if clash := tools.keys() & taken:
        raise SetupError(model_text.bad_tools(path, f"another tool is already named {min(clash)}"))
    return guarded


def _guarded(tool: BaseTool, seconds: float, private: bool) -> BaseTool:
    running = threading.BoundedSemaphore(MAX_RUNNING)

    def work(args: dict[str, Any], outcome: Future[str]) -> None:
        try:
            waits = isinstance(tool, StructuredTool) and tool.func is None
            outcome.set_result(str(asyncio.run(tool.ainvoke(args)) if waits else tool.invoke(args)))
        except BaseException as error:  # sys.exit() in a tool must not end the bot
            outcome.set_exception(RuntimeError(type(error).__name__))
        finally:
            running.release()

    async def call(**args: Any) -> tuple[str, Reply | None]:
        outcome: Future[str] = Future()
        outcome.set_running_or_notify_cancel()
        try:
            if not running.acquire(blocking=False):
                raise RuntimeError("too many unfinished calls")
            # A thread of its own: a pool's would be joined at exit, and the loop's is shared.
            threading.Thread(target=work, args=(args, outcome), daemon=True).start()
            result = await asyncio.wait_for(asyncio.wrap_future(outcome), seconds)
        except (RuntimeError, TimeoutError) as error:
            log.warning("The tool %s failed: %s", tool.name, str(error) or "no answer in time")
            return "The tool failed.", model_text.LOOKUP_FAILED
        result = result[:MAX_RESULT_CHARS] or "Nothing."
        return result, Reply(text=result, private=private) if tool.return_direct else None

    return StructuredTool(
        name=tool.name,
        description=tool.description,
        args_schema=convert_to_openai_tool(tool)["function"]["parameters"],
        coroutine=call,
        response_format="content_and_artifact",
    )
