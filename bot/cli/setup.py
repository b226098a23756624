"""`maitred init` and `maitred manifest`: the files that a new owner needs."""

import json
from pathlib import Path

import typer

from bot.cli.venue import CONFIG, find_venue
from bot.config import EXAMPLE
from bot.errors import SetupError


async def init(config: Path | None) -> None:
    _write_example(path := config or CONFIG)
    typer.echo(
        f"Wrote {path}, which describes an example restaurant. Put in your own name, hours,\n"
        "tables, facts and places, then check it with `maitred doctor` and try `maitred chat`."
    )


async def manifest(config: Path | None) -> None:
    from adapters import slack
    from bot.cli.wiring import scratch_bot

    house, _ = find_venue(config, None, example=True)
    async with scratch_bot(house) as app:
        typer.echo(json.dumps(slack.manifest(app.signatures, house.venue.name), indent=2))


def _write_example(path: Path) -> None:
    try:
        with path.open("xb") as file:
            file.write(EXAMPLE.read_bytes())
    except FileExistsError:
        raise SetupError(f"{path} exists already, and was left as it is.") from None
    except OSError as error:
        raise SetupError(f"{path} can't be written: {error.strerror}") from None
