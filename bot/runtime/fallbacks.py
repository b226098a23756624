"""Plain text in place of what a platform can't show, so that no adapter need write it."""

from collections.abc import Sequence

from bot.commands.command import Commands
from bot.messages import Reply
from bot.platforms import Capabilities
from bot.services.turn import Turn
from bot.store import outbox
from bot.wording import fallback_text


def shown_with(can: Capabilities, reply: Reply) -> Reply:
    lines = [reply.text]
    if not can.files and not reply.receipt:  # a calendar file says nothing that the text doesn't
        lines += [fallback_text.not_attached(file.name) for file in reply.files]
    if not can.buttons and reply.buttons:
        lines.append(fallback_text.numbered([button.label for button in reply.buttons]))
    buttons, files = reply.buttons if can.buttons else (), reply.files if can.files else ()
    return reply.model_copy(update={"text": "\n".join(lines), "buttons": buttons, "files": files})


def chosen(text: str, labels: Sequence[str]) -> str | None:
    """The label that was typed, or picked as "#2". A bare number may be a party or a time."""
    keys = {key.casefold(): label for n, label in enumerate(labels, 1) for key in (f"#{n}", label)}
    return keys.get(text.strip().casefold())


async def press_typed_choice(turn: Turn) -> None:
    """If the message picks one of the choices last listed, it becomes that button's command."""
    async with turn.runtime.database.reading() as session:
        listed = await outbox.latest_buttons(session, turn.message.origin)
    commands = {button.label: button.command for button in listed}
    if label := chosen(turn.message.text, list(commands)):
        turn.saying(commands[label])


def form_as_text(commands: Commands, turn: Turn) -> Reply | None:
    """For a button that would only have opened a form: the line to type instead."""
    command, typed = commands.find(turn.message.text)
    form = commands.form_for(turn.message.text)
    if command and form and not (command.listed or typed or turn.message.options):
        return fallback_text.form(form)
    return None
