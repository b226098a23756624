"""Slash commands, each declared once for every platform. A button sends one too."""

import difflib
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass

from bot.messages import Reply
from bot.platforms import Form, Signature
from bot.services.turn import Turn
from bot.services.unit_of_work import UnitOfWork
from bot.wording import intake_text

Options = Mapping[str, str]
Handler = Callable[[Turn, Options], Awaitable[object]]


class Mistyped(Exception):
    """Its text is shown with the command's usage, and nothing is written."""


@dataclass(frozen=True, kw_only=True)
class Command(Signature):
    run: Handler
    listed: bool = True  # False for those that only a button sends
    form: str = ""  # the title of a form that asks for whichever options were not typed
    sort: Callable[[str], Options] | None = None  # tells unnamed words apart, in any order
    example: str = ""

    @property
    def for_staff(self) -> bool:
        return self.name.startswith("host ")

    @property
    def usage(self) -> str:
        options = (f"<{o.name}>" if o.required else f"[{o.name}]" for o in self.options)
        return f"{' '.join([f'/{self.name}', *options])}: {self.help}"

    def parse(self, typed: str) -> dict[str, str]:
        """Options as `name:value`, or in order, a word each; the last one takes the rest."""
        names = [option.name for option in self.options if option.kind != "file"]
        loose, *named = re.split(rf"(?:^|\s)({'|'.join(names) or '(?!)'}):", typed)
        options = {name: value.strip() for name, value in zip(named[::2], named[1::2], strict=True)}
        if self.sort:
            found = self.sort(loose)
            if extra := found.keys() - (set(names) - options.keys()):
                raise Mistyped(intake_text.unexpected(found[min(extra)]))
            return {**found, **options}
        unnamed = [name for name in names if name not in options]
        if loose.strip() and not unnamed:
            raise Mistyped(intake_text.unexpected(loose.strip()))
        words = loose.strip().split(maxsplit=len(unnamed) - 1)
        return dict(zip(unnamed, words, strict=False)) | options


def in_transaction(work: Callable[[UnitOfWork, Options], Awaitable[Reply]]) -> Handler:
    """A handler whose work is the turn's one transaction."""

    async def run(turn: Turn, options: Options) -> None:
        await turn.settle(lambda uow: work(uow, options))

    return run


class Commands:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.by_name = {command.name: command for command in commands}

    @property
    def listed(self) -> list[Command]:
        return [command for command in self.by_name.values() if command.listed]

    def find(self, line: str) -> tuple[Command | None, str]:
        """The command that a line names, and the rest of the line."""
        for words in 2, 1:
            parts = line.strip().removeprefix("/").split(maxsplit=words)
            if command := self.by_name.get(" ".join(parts[:words]).lower()):
                return command, "".join(parts[len(command.name.split()) :])
        return None, ""

    def form_for(self, line: str) -> Form | None:
        command, typed = self.find(line)
        if not (command and command.form):
            return None
        try:
            given = command.parse(typed)
        except Mistyped:
            return None
        fields = tuple(option for option in command.options if option.name not in given)
        if typed and not any(option.required for option in fields):
            return None
        return Form(command.form, line.strip(), fields[:5])

    async def run(self, turn: Turn) -> None:
        message = turn.message
        command, typed = self.find(message.text)
        if message.text[1:].lower().split()[:1] == ["host"] and not message.staff:
            await turn.answer(intake_text.STAFF_ONLY)
        elif command is None:
            await turn.answer(self._help(message.text[1:].lower().split(), staff=message.staff))
        else:
            try:
                await command.run(turn, _complete(command, typed, turn))
            except Mistyped as problem:
                example = command.example and f"/{command.name} {command.example}"
                await turn.answer(intake_text.usage(str(problem), [command.usage, example]))

    def _help(self, words: list[str], *, staff: bool) -> Reply:
        """The commands nearest to what was typed or, with none near, all that the sender has."""
        usages = {c.name: c.usage for c in self.listed if staff or not c.for_staff}
        name = " ".join([word for word in words if word != "help"][:2])
        near = difflib.get_close_matches(name, usages, cutoff=0.8) if name != "host" else []
        problem = "" if "help" in words or name == "host" else intake_text.unknown_command(name)
        return intake_text.usage(
            problem, [usages[n] for n in ([name] if name in usages else near or usages)]
        )


def _complete(command: Command, typed: str, turn: Turn) -> Options:
    filled = {name: value.strip() for name, value in turn.message.options.items()}
    options = {name: value for name, value in (command.parse(typed) | filled).items() if value}
    for option in command.options:
        given = turn.message.upload if option.kind == "file" else option.name in options
        if option.required and not given:
            raise Mistyped(intake_text.missing(option.name))
    return options
