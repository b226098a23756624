"""The `maitred` command. Each verb imports what it needs, so that `--help` is instant."""

import io
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any

import typer

app = typer.Typer(
    help="A restaurant's host for Discord and Slack.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", envvar="MAITRED_CONFIG", help="The venue. Default: config.toml."),
]
Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="DATABASE_URL",
        help="A SQLite file or a PostgreSQL URL. Default: maitred.db.",
    ),
]
Model = Annotated[
    str | None, typer.Option(help="PROVIDER:NAME, a model named in the config, or none.")
]
Verbose = Annotated[bool, typer.Option("--verbose", help="Log each step.")]


@app.command()
def run(
    config: ConfigFile = None, db: Db = None, model: Model = None, verbose: Verbose = False
) -> None:
    """Serve Discord and Slack."""
    from bot.cli.serve import serve

    _do(serve(config, db, model), verbose=verbose, service=True)


@app.command()
def chat(
    config: ConfigFile = None,
    db: Db = None,
    model: Model = None,
    staff: Annotated[bool, typer.Option("--staff", help="Chat as staff.")] = False,
    json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
    verbose: Verbose = False,
) -> None:
    """Talk to the bot in the terminal."""
    from bot.cli.chat import chat

    _do(chat(config, db, model, staff=staff, json=json), verbose=verbose)


@app.command()
def export(config: ConfigFile = None, db: Db = None) -> None:
    """Print every booking as CSV."""
    from bot.cli.spreadsheets import export

    _do(export(config, db))


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A CSV or xlsx file of bookings.")],
    config: ConfigFile = None,
    db: Db = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only report.")] = False,
    dates: Annotated[
        str | None, typer.Option(help="dmy or mdy, for a file whose dates read both ways.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help='Map a heading: party="Booked Covers". Repeatable.')
    ] = None,
    status: Annotated[
        list[str] | None, typer.Option(help='Map a status: confirmed="Pending". Repeatable.')
    ] = None,
) -> None:
    """Load bookings from a spreadsheet."""
    from bot.cli.spreadsheets import import_
    from bot.spreadsheets.import_options import ImportOptions

    choices = ImportOptions(dates, column or (), status or ())
    _do(import_(file, config, db, dry_run=dry_run, choices=choices))


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="Default: in backups/, by the book.")] = None,
    config: ConfigFile = None,
    db: Db = None,
) -> None:
    """Copy a SQLite book, even while the bot runs."""
    from bot.cli.maintenance import backup

    _do(backup(file, db))


@app.command()
def move(
    url: Annotated[
        str, typer.Argument(envvar="DATABASE_URL", help="An empty PostgreSQL database.")
    ],
    config: ConfigFile = None,
    db: Annotated[str | None, typer.Option(help="The SQLite file. Default: maitred.db.")] = None,
) -> None:
    """Move a SQLite venue to PostgreSQL."""
    from bot.cli.maintenance import move

    _do(move(url, db))


@app.command()
def init(config: ConfigFile = None) -> None:
    """Write a config to start from."""
    from bot.cli.setup import init

    _do(init(config))


@app.command()
def doctor(config: ConfigFile = None, db: Db = None, model: Model = None) -> None:
    """Check the config, database, model and tokens."""
    from bot.cli.doctor import doctor

    _do(doctor(config, db, model))


@app.command()
def manifest(config: ConfigFile = None) -> None:
    """Print the Slack app's manifest."""
    from bot.cli.setup import manifest

    _do(manifest(config))


@app.command()
def graph(config: ConfigFile = None) -> None:
    """Print the agent's graphs as Mermaid."""
    from bot.cli.agent import draw_graphs

    _do(draw_graphs(config))


def _do(
    work: Coroutine[Any, Any, int | None], *, verbose: bool = False, service: bool = False
) -> None:
    import asyncio

    from bot.cli import logs
    from bot.errors import SetupError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal can't show is no crash
    logs.begin(verbose=verbose, service=service)
    try:
        # psycopg can't use the loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            sys.exit(runner.run(work))
    except SetupError as error:
        sys.exit(str(error))
