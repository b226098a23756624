"""`/host export` and `/host import`."""

from bot.commands.command import Command

SPREADSHEET_COMMANDS: list[Command] = []
