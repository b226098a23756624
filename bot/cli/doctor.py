"""`maitred doctor`: what is right, and the fix for what is not."""

import asyncio
import os
from collections.abc import AsyncIterator
from pathlib import Path

import typer

from adapters.registry import platforms
from bot import errors
from bot.cli.agent import examine_model
from bot.cli.venue import find_venue, is_postgres, open_database
from bot.cli.wiring import scratch_bot, staff_addresses
from bot.config import Config
from bot.errors import SetupError
from bot.platforms import Bot, Platform
from bot.store import sqlite
from bot.store.schema import is_current
from bot.wording.formatter import count

Finding = tuple[bool, str]

PATIENCE_SECONDS = 20


async def doctor(config: Path | None, db: str | None, model: str | None) -> int:
    try:
        house, db = find_venue(config, db)
    except SetupError as problem:
        _show("config", (False, str(problem)))
        return 1
    room = f"{count(len(house.tables), 'table')}, {count(len(house.shifts), 'shift')}"
    well = [
        _show("config", (True, f"{house.venue.name}: {room}")),
        _show("database", await _database(db)),
        _show("model", await examine_model(house, model)),
        *[_show(part, finding) async for part, finding in _platforms(house)],
    ]
    return 0 if all(well) else 1


def _show(part: str, finding: Finding) -> bool:
    well, text = finding
    mark = typer.style("ok ", fg="green") if well else typer.style("FIX", fg="red")
    typer.echo(f"{mark} {part}: {text}")
    return well


async def _database(db: str) -> Finding:
    try:
        if not is_postgres(db) and not (path := Path(db).expanduser()).exists():  # noqa: ASYNC240
            sqlite.require_recent()
            if os.access(path.parent, os.W_OK):
                return True, f"{db} will be made at the first start."
            return False, f"{db} can't be made: its folder is missing or read-only. See --db."
        async with open_database(db, upgrade=False) as database:
            current = await is_current(database)
        state = "is up to date" if current else "will be brought up to date at the next start"
        return True, f"{'PostgreSQL' if database.shared else db} opens, and {state}."
    except SetupError as problem:
        return False, str(problem)


async def _platforms(house: Config) -> AsyncIterator[tuple[str, Finding]]:
    try:
        wanted = platforms(house)
        async with scratch_bot(house) as app:
            for platform in wanted:
                for finding in await _examine(platform, app):
                    yield platform.name, finding
    except SetupError as problem:
        yield "set-up", (False, str(problem))
        return
    if not {address.platform for address in staff_addresses(house)} & {p.name for p in wanted}:
        yield "staff", (False, "Set a staff_channel, or nobody hears when a guest wants a person.")


async def _examine(platform: Platform, app: Bot) -> list[Finding]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await platform.open(app)
            return [(True, "Signed in."), *await platform.examine()]
    except SetupError as problem:
        return [(False, str(problem))]
    except Exception as error:
        return [(False, f"It can't be reached ({errors.kind(error)}). Check the network.")]
    finally:
        await platform.close()
