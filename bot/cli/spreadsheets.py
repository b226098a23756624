"""`maitred export` and `maitred import`."""

import logging
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.venue import find_venue, is_postgres, open_database
from bot.errors import SetupError
from bot.spreadsheets import writing
from bot.spreadsheets.import_options import ImportOptions
from bot.store import import_export, zones
from bot.wording import import_text

log = logging.getLogger(__name__)


async def export(config: Path | None, db: str | None) -> None:
    house, db = find_venue(config, db, example=True)
    if _is_missing(db):
        log.warning(import_text.no_database(db))
        _print(writing.header())
        return
    async with open_database(db) as database, database.reading() as session:
        house = await zones.in_the_books_zone(session, house)
        _print(writing.header())
        async for page in import_export.every_booking(session):
            _print(writing.lines(house, page))


async def import_(
    file: Path, config: Path | None, db: str | None, *, dry_run: bool, choices: ImportOptions
) -> int:
    from rich.console import Console
    from rich.progress import Progress

    from bot.services.clock import Clock
    from bot.services.imports.importing import import_file
    from bot.services.venue_runtime import VenueRuntime
    from bot.spreadsheets.sheets import MAX_BYTES, Unreadable

    house, db = find_venue(config, db, example=True)
    data = _read(file, MAX_BYTES + 1)
    console = Console(stderr=True)
    with ExitStack() as stack:
        if dry_run and _is_missing(db):
            db = str(Path(stack.enter_context(TemporaryDirectory()), "empty.db"))
        bar = stack.enter_context(
            Progress(console=console, transient=True, disable=not console.is_terminal)
        )
        task = bar.add_task(import_text.PROGRESS, total=None)
        async with open_database(db) as database:
            async with database.transaction() as session:
                house = await zones.in_the_books_zone(session, house)
                if not dry_run:
                    await zones.record(session, house.venue.timezone)
            try:
                report = await import_file(
                    VenueRuntime(database, house, Clock()),
                    data,
                    dry_run=dry_run,
                    choices=choices,
                    on_progress=lambda done, total: bar.update(task, completed=done, total=total),
                )
            except Unreadable as cause:
                raise SetupError(import_text.nothing_imported(str(cause))) from None
    _print("".join(f"{line}\n" for line in report.lines))
    return 1 if report.refused else 0


def _is_missing(db: str) -> bool:
    return not is_postgres(db) and not Path(db).expanduser().exists()


def _read(file: Path, limit: int) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(limit)
    except OSError as error:
        raise SetupError(f"{file}: {error.strerror}") from None


def _print(text: str) -> None:
    """As UTF-8, whatever the locale."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
