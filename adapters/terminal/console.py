"""Standard input and output for `maitred chat`."""

import asyncio
import getpass
import re
import sys
import threading
from collections.abc import AsyncIterator
from pathlib import Path

from pydantic import ValidationError

from adapters.terminal.platform import InputLine, OutputLine, Terminal
from bot.runtime import fallbacks
from bot.wording import fallback_text, intake_text

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a guest's text must not drive the screen
# A path, which may have spaces, and then any options.
IMPORT = re.compile(r"""(/host import)\s+(".+?"|'.+?'|.+?)(\s+(?:--|dry-run\b|[a-z]{2,}:).*)?""")


async def speak_json(terminal: Terminal) -> None:
    async for raw in _lines():
        try:
            line = InputLine.model_validate_json(raw)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            said = OutputLine(
                text=intake_text.bad_line(" ".join([*map(str, error["loc"]), error["msg"]])).text
            )
        else:
            said = await terminal.exchange(line)
        _write(said.model_dump_json(ensure_ascii=True) + "\n")


async def chat(terminal: Terminal, *, staff: bool) -> None:
    """A button is pressed by typing its label, or # and its number."""
    user, buttons = getpass.getuser(), list[str]()
    prompt = "you> " if sys.stdin.isatty() else ""
    if prompt:
        venue = terminal.app.runtime.house.venue
        _write(f"{intake_text.terminal_welcome(venue.name, staff=staff)}\n{prompt}")
    async for raw in _lines():
        if text := raw.strip():
            line = InputLine(user=user, name=user.title(), staff=staff, text=text)
            if label := fallbacks.chosen(text, buttons):
                line.text, line.press = None, label
            elif staff and (attach := IMPORT.fullmatch(text)):
                line.text = attach[1] + (attach[3] or "")
                line.file = Path(attach[2].strip("'\"")).expanduser()  # noqa: ASYNC240
            said = await terminal.exchange(line)
            buttons = said.buttons + [b for notice in said.notices if staff for b in notice.buttons]
            _write(CONTROL.sub("", _render(said, buttons)))
        _write(prompt)


def _render(said: OutputLine, buttons: list[str]) -> str:
    lines = [said.text, fallback_text.numbered(buttons)]
    lines += [f"(attached: {path})" for path in said.files]
    lines += [f"(to {notice.user}: {notice.text})" for notice in said.notices]
    return "\n".join(filter(None, lines)) + "\n\n"


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


async def _lines() -> AsyncIterator[str]:
    """A daemon thread reads, so that Ctrl-C is not left waiting for another line."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[str]()
    wanted = threading.Semaphore()

    def pump() -> None:
        with open(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        ) as stdin:
            while wanted.acquire() and (line := stdin.readline()):
                loop.call_soon_threadsafe(queue.put_nowait, line)
        loop.call_soon_threadsafe(queue.put_nowait, "")

    threading.Thread(target=pump, daemon=True).start()
    while line := await queue.get():
        yield line
        wanted.release()
