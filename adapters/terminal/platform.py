"""One line in, and everything that the bot sent because of it out."""

import asyncio
import logging
import tempfile
import uuid
from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from bot import errors
from bot.messages import MAX_UPLOAD_BYTES, Address, File, Message, OutboxItem, Reply
from bot.platforms import Bot, Capabilities
from bot.runtime.application import Application
from bot.store import saved_files
from bot.wording import intake_text

log = logging.getLogger(__name__)

SILENCE = Reply(text="")
STAFF = Address(platform="terminal", channel="staff")


def _this_era(now: datetime) -> datetime:
    if not 1970 < now.year < 3000:
        raise ValueError("the year is out of range")
    return now


class InputLine(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    user: str = ""
    name: str | None = None
    text: str | None = None
    press: str | None = None
    channel: str | None = None
    staff: bool | None = None
    id: str | None = None
    now: Annotated[datetime, AfterValidator(_this_era)] | None = None
    file: Path | None = None  # an attachment


class Notice(BaseModel):
    user: str
    text: str
    buttons: list[str]
    files: list[Path]


class OutputLine(BaseModel):
    text: str = ""
    buttons: list[str] = []
    files: list[Path] = []
    notices: list[Notice] = []
    model_calls: int = 0


class Terminal:
    name = "terminal"
    capabilities = Capabilities(
        buttons=True, presses_by_label=True, files=True, private_replies=True
    )
    exclusive = False
    connected = True

    def __init__(self, app: Application, folder: Path | None = None) -> None:
        self.app, self.folder = app, folder
        self.sent: list[OutboxItem] = []
        self.checked_at: datetime | None = None

    async def open(self, bot: Bot) -> None:
        pass

    async def examine(self) -> list[tuple[bool, str]]:
        return []

    async def listen(self) -> None:
        await asyncio.Future()  # lines come through `exchange`

    async def send(self, item: OutboxItem) -> None:
        self.sent.append(item)

    async def close(self) -> None:
        pass

    async def exchange(self, line: InputLine) -> OutputLine:
        await self._catch_up(line.now)
        id, refusal = line.id or uuid.uuid4().hex, None
        if line.text is not None or line.press is not None:
            refusal = await self._submit(line, id)
            await self.app.idle()
        sent, self.sent = self.sent, []
        answer = next((p for p in sent if (p.answers, p.to.user) == (id, line.user)), None)
        reply, calls = (answer.reply, answer.model_calls) if answer else (refusal or SILENCE, 0)
        if answer and reply.private and line.channel and line.staff:
            answer, reply = None, intake_text.SENT_PRIVATELY  # it may name other guests
        return OutputLine(
            text=reply.text,
            buttons=[button.label for button in reply.buttons],
            files=await self._save(reply, line.user, staff=bool(line.staff)),
            notices=[await self._notice(item, line) for item in sent if item is not answer],
            model_calls=calls,
        )

    async def _catch_up(self, now: datetime | None) -> None:
        runtime = self.app.runtime
        if now:
            runtime.clock.fixed = (
                now if now.tzinfo else now.replace(tzinfo=runtime.house.venue.timezone)
            )
        moment = runtime.clock.now().replace(microsecond=0)
        if moment != self.checked_at:
            self.checked_at = moment
            await self.app.sweep()
            await self.app.idle()
            await self.app.run_due()
            await self.app.idle()

    async def _submit(self, line: InputLine, id: str) -> Reply | None:
        if not line.user:
            return intake_text.bad_line("it names no user")
        origin = Address(platform=self.name, user=line.user, channel=line.channel or "")
        text = line.text or ""
        if line.press is not None:
            button = await self.app.button([origin, STAFF] if line.staff else [origin], line.press)
            if button is None:
                return intake_text.no_button(line.press)
            text = button.command
        try:
            upload, oversize = _attachment(line.file)
        except OSError as error:
            return intake_text.bad_line(f"{line.file}: {error.strerror}")
        message = Message(
            id=id,
            origin=origin,
            name=line.name or line.user,
            text=text,
            staff=bool(line.staff),
            upload=upload,
            oversize=oversize,
        )
        return await self.app.receive(message)

    async def _notice(self, item: OutboxItem, line: InputLine) -> Notice:
        user = item.to.user or item.to.channel
        staff = item.to == STAFF or (user == line.user and bool(line.staff))
        return Notice(
            user=user,
            text=item.reply.text,
            buttons=[button.label for button in item.reply.buttons],
            files=await self._save(item.reply, user, staff=staff),
        )

    async def _save(self, reply: Reply, user: str, *, staff: bool) -> list[Path]:
        """Attachments outlive the chat, in a private folder, until they expire or are erased."""
        runtime, owner, paths = self.app.runtime, f"{self.name}:{user}", []
        for file in reply.files:
            try:
                self.folder = self.folder or Path(tempfile.mkdtemp(prefix="maitred-"))
                path = self.folder / f"{uuid.uuid4().hex[:6]}-{file.name}"
                await saved_files.add(
                    runtime.database, path, owner, runtime.clock.now(), staff=staff
                )
                path.write_bytes(file.data)
            except Exception as error:  # the reply itself must still be shown
                log.error("%s could not be saved: %s", file.name, errors.kind(error))
            else:
                paths.append(path)
        return paths


def _attachment(path: Path | None) -> tuple[File | None, bool]:
    if path is None or path.stat().st_size > MAX_UPLOAD_BYTES:
        return None, path is not None
    return File(name=path.name, data=path.read_bytes()), False
