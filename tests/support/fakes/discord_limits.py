"""Discord's rules for commands and forms. Each check names the first one broken, if any."""

import re


def command_fault(command):
    """For a command, a subcommand or an option."""
    name, options = command["name"], command.get("options", [])
    choices = command.get("choices", [])
    required = [option.get("required", False) for option in options]
    words = [choice[key] for choice in choices for key in ("name", "value")]
    rules = {
        "a lower-case name of 1 to 32": re.fullmatch(r"[-\w']{1,32}", name)
        and name == name.lower(),
        "a description of 1 to 100": 0 < len(command["description"]) <= 100,
        "25 options or choices": len(options) <= 25 and len(choices) <= 25,
        "options with different names": len({option["name"] for option in options}) == len(options),
        "required options first": required == sorted(required, reverse=True),
        "subcommands or options, not both": len({option["type"] == 1 for option in options}) <= 1,
        "choices of 1 to 100": all(0 < len(word) <= 100 for word in words),
        "choices or autocomplete, not both": not (choices and command.get("autocomplete")),
        "8000 characters in all": _size(command) <= 8000,
    }
    return _broken(name, rules) or next(filter(None, map(command_fault, options)), "")


def form_fault(form):
    labels = form["components"]
    boxes = [label["component"] for label in labels]
    rules = {
        "an id of 1 to 100": 0 < len(form["custom_id"]) <= 100,
        "a title of 1 to 45": 0 < len(form["title"]) <= 45,
        "1 to 5 fields": 0 < len(labels) <= 5,
        "labels of 1 to 45": all(0 < len(label["label"]) <= 45 for label in labels),
        "descriptions of 100": all(len(label.get("description", "")) <= 100 for label in labels),
        "answers of 4000": all(box.get("max_length", 0) <= 4000 for box in boxes),
        "a required upload takes a file": not any(
            box["required"] and box.get("min_values") == 0 for box in boxes
        ),
    }
    return _broken(form["custom_id"], rules)


def _broken(name, rules):
    return next((f"{name}: {rule}" for rule, holds in rules.items() if not holds), "")


def _size(command):
    own = sum(len(command.get(key, "")) for key in ("name", "description", "value"))
    return own + sum(map(_size, command.get("options", []) + command.get("choices", [])))
