"""Slash commands, buttons and forms as Discord wants them.

None is kept in memory: each carries its command line in its id, so all survive a restart.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import AppCommandOptionType as Kind

from adapters.common.text import clip
from bot.messages import MAX_MESSAGE_CHARS, Button
from bot.platforms import Form, Option, Signature
from bot.wording import platform_text

Json = dict[str, Any]

KINDS = {"number": Kind.integer, "file": Kind.attachment}
SUGGESTED = ("booking", "table")
STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
IN_SERVERS_AND_DMS = {"type": 1, "contexts": [0, 1], "integration_types": [0]}


def commands(signatures: Sequence[Signature]) -> list[Json]:
    roots: dict[str, Json] = {}
    for signature in signatures:
        root, _, leaf = signature.name.partition(" ")
        options = sorted(signature.options, key=lambda option: not option.required)
        entry = _named(leaf or root, signature.help) | {"options": list(map(_option, options))}
        if leaf:
            group = roots.setdefault(
                root, _named(root, platform_text.group_help(root)) | {"options": []}
            )
            group["options"].append(entry | {"type": Kind.subcommand.value})
        else:
            roots[root] = entry
    return [root | IN_SERVERS_AND_DMS for root in roots.values()]


def _named(name: str, help: str) -> Json:
    return {"name": name, "description": clip(help, 100)}


def _option(option: Option) -> Json:
    kind = Kind.string if option.choices else KINDS.get(option.kind, Kind.string)
    entry = _named(option.name, option.help) | {"type": kind.value, "required": option.required}
    if option.choices:
        entry["choices"] = [{"name": choice, "value": choice} for choice in option.choices]
    elif option.kind in SUGGESTED:
        entry["autocomplete"] = True
    return entry


def buttons(row: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, button in enumerate(row):  # numbered, as two buttons may not share an id
        label, id = clip(button.label, 80), f"{number}:{button.command}"
        view.add_item(discord.ui.Button(label=label, custom_id=id, style=STYLES[button.style]))
    view.stop()  # or discord.py would keep it for ever
    return view


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=form.title, custom_id=f"form:{form.command}")
    for field in form.fields:
        box: discord.ui.Item[Any]
        if field.kind == "file":
            box = discord.ui.FileUpload(custom_id=field.name, required=field.required)
        else:
            box = discord.ui.TextInput(
                custom_id=field.name,
                required=field.required,
                style=discord.TextStyle.long if field.kind == "long" else discord.TextStyle.short,
                max_length=MAX_MESSAGE_CHARS,
            )
        label = clip(field.help, 45)
        in_full = None if label == field.help else clip(field.help, 100)
        shown.add_item(discord.ui.Label(text=label, description=in_full, component=box))
    shown.stop()
    return shown


def read(data: Json) -> tuple[str, list[Json]]:
    """An interaction's command line, and its options or filled fields."""
    if "custom_id" in data:
        return data["custom_id"].partition(":")[2], list(_fields(data.get("components", [])))
    options = data.get("options", [])
    if options and options[0]["type"] == Kind.subcommand.value:
        return f"/{data['name']} {options[0]['name']}", options[0].get("options", [])
    return f"/{data['name']}", options


def _fields(labels: list[Json]) -> Iterator[Json]:
    for label in labels:
        if (box := label["component"]).get("value"):
            yield {"name": box["custom_id"], "value": box["value"], "type": Kind.string.value}
