"""`maitred backup` and `maitred move`."""

import asyncio
import sqlite3
from datetime import datetime
from pathlib import Path

import typer

from bot.cli.venue import BOOK, SERVING, is_postgres, open_database
from bot.errors import SetupError
from bot.store import backups, dialogues, postgres_copy, sqlite


async def backup(file: Path | None, db: str | None) -> None:
    if is_postgres(db or BOOK):
        raise SetupError("Back up PostgreSQL with its own pg_dump, or through its host.")
    typer.echo(await asyncio.to_thread(_back_up, _existing(db), file))


async def move(url: str, db: str | None) -> None:
    from adapters.memory import copy_memory, open_memory

    if is_postgres(db or BOOK) or not is_postgres(url):
        raise SetupError("A move is from a SQLite file (--db) to a postgresql:// URL.")
    book = _existing(db)
    async with open_database(str(book)) as source, source.claim(SERVING) as stopped:
        if not stopped:
            raise SetupError("Stop `maitred run` first, or its next bookings would be left behind.")
        async with open_database(url) as target:
            async with target.reading() as session:
                await postgres_copy.require_empty(target, session)
            async with source.reading() as session:
                threads = await dialogues.threads(session)
            await copy_memory(await open_memory(source), await open_memory(target), threads)
            rows = await postgres_copy.copy_book(source, target)
    typer.echo(
        f"Moved {rows['bookings']:,} bookings and {rows['talks']:,} conversations."
        f" Set DATABASE_URL and start the bot.\n{book} and its backups are unchanged:"
        " delete them when you are sure, as erasing a guest no longer reaches them."
    )


def _existing(db: str | None) -> Path:
    if not (book := Path(db or BOOK).expanduser().resolve()).is_file():
        raise SetupError(f"There is no database at {book}. Name it with --db.")
    return book


def _back_up(book: Path, file: Path | None) -> Path:
    try:
        sqlite.format_of(book)
        file = file or backups.place_for(book, f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}")
        if file.exists():
            raise SetupError(f"{file} exists already, and was left as it is. Name a new file.")
        backups.copy(book, file)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"{book} could not be copied: {error}") from None
    return file
