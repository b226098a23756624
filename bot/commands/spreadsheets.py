"""`/host export` and `/host import`."""

import re
from codecs import BOM_UTF8

from bot.commands.command import Command, Mistyped, Options
from bot.messages import MAX_UPLOAD_BYTES, File, Reply
from bot.parsing.calendar import ORDERS
from bot.platforms import Option
from bot.services.imports.importing import import_file
from bot.services.turn import Turn
from bot.spreadsheets import writing
from bot.spreadsheets.import_options import ImportOptions
from bot.spreadsheets.sheets import Unreadable
from bot.store import import_export
from bot.wording import import_text, intake_text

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
    async with turn.runtime.reading() as uow:
        async for page in import_export.every_booking(uow.session):
            data += writing.lines(uow.house, page).encode()
            total += len(page)
            if len(data) > MAX_UPLOAD_BYTES:
                return Reply(text=import_text.EXPORT_TOO_BIG, private=True)
        file = File(name=f"bookings-{uow.fmt.today}.csv", data=bytes(data))
    return Reply(text=import_text.exported(total), files=(file,), private=True)


async def import_(turn: Turn, options: Options) -> None:
    """It commits batch by batch. Redone after a crash, it adds only what is missing."""
    message = turn.message
    assert message.upload
    mode = options.get("mode", "")
    if mode.lower().lstrip("-") not in ("", DRY_RUN):
        raise Mistyped(intake_text.unexpected(mode))
    columns, statuses = [options.get("column", "")], [options.get("status", "")]
    try:
        report = await import_file(
            turn.runtime,
            message.upload.data,
            dry_run=bool(mode),
            choices=ImportOptions(options.get("dates"), columns, statuses, import_text.CHAT),
            by=message,
        )
    except Unreadable as cause:
        await turn.answer(Reply(text=import_text.nothing_imported(str(cause)), private=True))
    else:
        await turn.answer(_shown(report.lines))


def _shown(lines: list[str]) -> Reply:
    if len(lines) <= LINES_SHOWN:
        return Reply(text="\n".join(lines), private=True)
    text = "\n".join([*lines[:LINES_SHOWN], import_text.see_attached(len(lines) - LINES_SHOWN)])
    whole = "\n".join(lines).encode()[:MAX_UPLOAD_BYTES]
    return Reply(text=text, files=(File(name="import-report.txt", data=whole),), private=True)


SPREADSHEET_COMMANDS = [
    Command(name="host export", help=import_text.EXPORT_HELP, run=export),
    Import(
        name="host import",
        help=import_text.IMPORT_HELP,
        options=(
            Option("file", import_text.FILE_HELP, "file", required=True),
            Option("mode", import_text.MODE_HELP, choices=(DRY_RUN,)),
            Option("dates", import_text.DATES_HELP, choices=ORDERS),
            Option("column", import_text.COLUMN_HELP),
            Option("status", import_text.STATUS_HELP),
        ),
        run=import_,
        form=import_text.IMPORT_FORM,
    ),
]
