"""`/host export` and `/host import`."""

import re
from codecs import BOM_UTF8

from bot.chat import MAX_UPLOAD_BYTES, File, Option, Reply
from bot.commands.command import Command, Mistyped, Options
from bot.services.imports.importing import import_file
from bot.services.turn import Turn
from bot.spreadsheets import writing
from bot.spreadsheets.choices import Choices
from bot.spreadsheets.dates import ORDERS
from bot.spreadsheets.sheets import Unreadable
from bot.store import transfer
from bot.wording import service
from bot.wording import spreadsheets as say

DRY_RUN = "dry-run"
LINES_SHOWN = 10
# What a shell's user would type, and a mapping's value up to the next option.
SHELL_OPTION = re.compile(r"(?<!\S)--(dates|column|status)[ =]\s*")
MAPPING = re.compile(
    rf"(?<!\S)(column|status):(.*?)(?=\s+(?:(?:mode|dates|column|status):|-*{DRY_RUN}\b)|\Z)", re.S
)


class Import(Command):
    def parse(self, typed: str) -> dict[str, str]:
        """`column:` and `status:` may be repeated."""
        typed = SHELL_OPTION.sub(r"\1:", typed)
        options = super().parse(MAPPING.sub("", typed))
        for name, pairs in MAPPING.findall(typed):
            options[name] = f"{options.get(name, '')} {pairs}".strip()
        return options


async def export(turn: Turn, options: Options) -> None:
    await turn.answer(await _attachment(turn))


async def _attachment(turn: Turn) -> Reply:
    data = bytearray(BOM_UTF8 + writing.header().encode())  # Excel needs the mark to see UTF-8
    total = 0
    async with turn.office.reading() as desk:
        async for page in transfer.every_booking(desk.session):
            data += writing.lines(desk.house, page).encode()
            total += len(page)
            if len(data) > MAX_UPLOAD_BYTES:
                return Reply(text=say.EXPORT_TOO_BIG, private=True)
        file = File(name=f"bookings-{desk.voice.today}.csv", data=bytes(data))
    return Reply(text=say.exported(total), files=(file,), private=True)


async def import_(turn: Turn, options: Options) -> None:
    """It commits batch by batch. Redone after a crash, it adds only what is missing."""
    message = turn.message
    assert message.upload
    mode = options.get("mode", "")
    if mode.lower().lstrip("-") not in ("", DRY_RUN):
        raise Mistyped(service.unexpected(mode))
    columns, statuses = [options.get("column", "")], [options.get("status", "")]
    try:
        report = await import_file(
            turn.office,
            message.upload.data,
            dry_run=bool(mode),
            choices=Choices(options.get("dates"), columns, statuses, say.CHAT),
            by=message,
        )
    except Unreadable as cause:
        await turn.answer(Reply(text=say.nothing_imported(str(cause)), private=True))
    else:
        await turn.answer(_shown(report.lines))


def _shown(lines: list[str]) -> Reply:
    if len(lines) <= LINES_SHOWN:
        return Reply(text="\n".join(lines), private=True)
    text = "\n".join([*lines[:LINES_SHOWN], say.see_attached(len(lines) - LINES_SHOWN)])
    whole = "\n".join(lines).encode()[:MAX_UPLOAD_BYTES]
    return Reply(text=text, files=(File(name="import-report.txt", data=whole),), private=True)


SPREADSHEET_COMMANDS = [
    Command(name="host export", help=say.EXPORT_HELP, run=export),
    Import(
        name="host import",
        help=say.IMPORT_HELP,
        options=(
            Option("file", say.FILE_HELP, "file", required=True),
            Option("mode", say.MODE_HELP, choices=(DRY_RUN,)),
            Option("dates", say.DATES_HELP, choices=ORDERS),
            Option("column", say.COLUMN_HELP),
            Option("status", say.STATUS_HELP),
        ),
        run=import_,
        form=say.IMPORT_FORM,
    ),
]
