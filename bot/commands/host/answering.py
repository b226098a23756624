"""Commands that answer a guest who is waiting to hear from staff."""

from dataclasses import replace

from bot.commands.command import Command, Options
from bot.commands.host import arguments
from bot.commands.host.arguments import REASON, TABLES
from bot.commands.host.handlers import writing
from bot.messages import Reply
from bot.platforms import Option
from bot.services.staff import answers
from bot.services.unit_of_work import UnitOfWork

ID = Option("id", "As given in the staff channel", required=True)


async def _approve(uow: UnitOfWork, options: Options) -> Reply:
    return await answers.approve(uow, options["id"], arguments.instructions(uow, options))


async def _decline(uow: UnitOfWork, options: Options) -> Reply:
    return await answers.decline(uow, options["id"], options.get("text", ""))


async def _reply(uow: UnitOfWork, options: Options) -> Reply:
    return await answers.reply(uow, options["id"], options["text"])


def _request_at(line: str) -> Options:
    return dict(zip(("id", "tables"), line.split(maxsplit=1), strict=False))


COMMANDS = [
    Command(
        "host approve",
        "Grant a guest's request",
        (ID, TABLES, REASON),
        run=writing(_approve),
        sort=_request_at,
    ),
    Command(
        "host place",
        "Sent by a button",
        (ID, replace(TABLES, required=True), REASON),
        run=writing(_approve),
        listed=False,
        form="Choose tables",
    ),
    Command(
        "host decline",
        "Turn a request down",
        (ID, Option("text", "A word for the guest")),
        run=writing(_decline),
        listed=False,
    ),
    Command(
        "host reply",
        "Answer a guest through the bot",
        (ID, Option("text", "What to tell the guest", kind="long", required=True)),
        run=writing(_reply),
        form="Reply to the guest",
    ),
]
