"""Replies and forms in Block Kit. A button or form carries its command, so it survives restarts."""

from collections.abc import Sequence
from typing import Any

from adapters.common.text import batches, clip, split
from adapters.slack.markup import escape, unlinked
from bot.messages import Button
from bot.platforms import Form, Option
from bot.wording import platform_text

Json = dict[str, Any]

MAX_SECTION_CHARS = 3000
SECTIONS_A_MESSAGE = 3  # Slack refuses blocks of about 13,000 characters in all
INPUTS: dict[str, Json] = {
    "long": {"type": "plain_text_input", "multiline": True},
    "number": {"type": "number_input", "is_decimal_allowed": False},
    "file": {"type": "file_input", "max_files": 1},
}


def messages(text: str, buttons: Sequence[Button] = (), addressee: str = "") -> list[Json]:
    pages = batches(list(split(text, MAX_SECTION_CHARS, unlinked)), SECTIONS_A_MESSAGE)
    found = [_message(page, addressee) for page in pages or ([[]] if buttons else [])]
    for row in batches(buttons, 25):
        elements = [_button(number, button) for number, button in enumerate(row)]
        found[-1]["blocks"].append({"type": "actions", "elements": elements})
    return found


def modal(form: Form, metadata: str) -> Json:
    return {
        "type": "modal",
        "callback_id": "form",
        "title": _label(form.title, 24),
        "submit": _label(platform_text.SUBMIT, 24),
        "private_metadata": metadata,
        "blocks": [_input(field) for field in form.fields],
    }


def notice(form: Json, text: str) -> Json:
    """What takes the place of a submitted form."""
    return {"type": "modal", "title": form["title"], "blocks": [_rich_text(text)]}


def filled(view: Json) -> tuple[dict[str, str], list[Json]]:
    """A submitted form's values, and its files."""
    boxes = {name: block[name] for name, block in view["state"]["values"].items()}
    answers = {name: box.get("selected_option") or box for name, box in boxes.items()}
    values = {name: answer["value"] for name, answer in answers.items() if answer.get("value")}
    return values, [file for box in boxes.values() for file in box.get("files") or ()]


def _message(sections: Sequence[str], addressee: str) -> Json:
    blocks = [_rich_text(section) for section in sections]
    if addressee:
        blocks.insert(
            0, {"type": "context", "elements": [_label(platform_text.addressed_to(addressee), 150)]}
        )
    opening = next(split(sections[0], MAX_SECTION_CHARS, escape)) if sections else ""
    return {
        "text": opening,  # for notifications
        "blocks": blocks,
        "mrkdwn": False,
        "parse": "none",
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _rich_text(text: str) -> Json:
    """It keeps line breaks, and parses neither markup nor entities: so it is not escaped."""
    section = {"type": "rich_text_section", "elements": [{"type": "text", "text": text}]}
    return {"type": "rich_text", "elements": [section]}


def _button(number: int, button: Button) -> Json:
    return {
        "type": "button",
        "action_id": str(number),
        "text": _label(button.label, 75),
        "value": button.command,
    } | ({} if button.style == "plain" else {"style": button.style})


def _input(field: Option) -> Json:
    box = INPUTS.get(field.kind, {"type": "plain_text_input"})
    if field.choices:
        options = [{"text": _label(choice, 75), "value": choice} for choice in field.choices]
        box = {"type": "static_select", "options": options}
    return {
        "type": "input",
        "block_id": field.name,
        "label": _label(field.help, 2000),
        "optional": not field.required,
        "element": box | {"action_id": field.name},
    }


def _label(text: str, limit: int) -> Json:
    return {"type": "plain_text", "text": clip(escape(text), limit), "emoji": False}
