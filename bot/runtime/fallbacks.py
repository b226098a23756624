"""Plain text in place of what a platform can't show, so that no adapter need write it."""

import re
from collections.abc import Sequence

from bot.commands.command import Commands
from bot.messages import Address, OutboxItem, Reply
from bot.platforms import Capabilities
from bot.services.turn import Turn
from bot.store import outbox
from bot.wording import fallback_text


def adapted(can: Capabilities, item: OutboxItem) -> OutboxItem:
    by_dm = item.reply.private and item.to.user and not can.private_replies
    to = Address.dm(item.to.guest) if by_dm else item.to
    return item.model_copy(update={"to": to, "reply": _shown_with(can, item.reply)})


def _shown_with(can: Capabilities, reply: Reply) -> Reply:
    lines = [reply.text]
    if not can.files:  # a calendar file says nothing that the text doesn't
        lines += [fallback_text.not_attached(f.name) for f in reply.files if not f.is_calendar]
    if not can.buttons and reply.buttons:
        labels = [button.label for button in reply.buttons]
        lines += fallback_text.HOW_TO_PRESS, fallback_text.numbered(labels)
    buttons, files = reply.buttons if can.buttons else (), reply.files if can.files else ()
    return reply.model_copy(update={"text": "\n".join(lines), "buttons": buttons, "files": files})


def chosen(text: str, labels: Sequence[str]) -> str | None:
    """The label that was typed, or picked as "#2". A bare number may be a party or a time."""
    keys = {key.casefold(): label for n, label in enumerate(labels, 1) for key in (f"#{n}", label)}
    return keys.get(text.strip().casefold())


async def stand_in(can: Capabilities, commands: Commands, turn: Turn) -> Reply | None:
    """A typed choice becomes its button's command. Returns the reply, if nothing is left to run."""
    if not can.buttons:
        async with turn.runtime.database.reading() as session:
            listed = await outbox.latest_buttons(session, turn.message.origin)
        by_label = {button.label: button.command for button in listed}
        if label := chosen(turn.message.text, list(by_label)):
            turn.saying(by_label[label])
        elif re.match(r"\s*#\d", turn.message.text):  # the reader would take it for a party
            return fallback_text.NO_SUCH_CHOICE.model_copy(update={"buttons": listed})
    return None if can.forms or not turn.message.text.startswith("/") else _form(commands, turn)


def _form(commands: Commands, turn: Turn) -> Reply | None:
    """For a button that would only have opened a form: the line to type instead."""
    command, typed = commands.find(turn.message.text)
    form = commands.form_for(turn.message.text)
    if command and form and not (command.listed or typed or turn.message.options):
        return fallback_text.form(form)
    return None
