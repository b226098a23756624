"""What is said about the model and its tools, mostly to staff and the owner."""

from collections.abc import Iterable
from pathlib import Path

from bot.messages import Reply

LOOKUP_FAILED = Reply(text="Sorry, I couldn't look that up just now.")
TRY_COMMANDS = "I couldn't answer that in words. Try /host report or /host day."
NO_MODEL = "none: the quick reader answers alone"


def in_use(status: str, choices: Iterable[str]) -> Reply:
    lines = f"Model: {status}", f"To switch: /host model {' | '.join(dict.fromkeys(choices))}"
    return Reply(text="\n".join(lines), private=True)


def switched(label: str) -> Reply:
    return Reply(text=f"The model is now {label}. Conversations carry on.", private=True)


def model_status(label: str, trouble: str, *, answered: bool) -> str:
    if trouble:
        return f"{label}, not answering. {trouble}"
    return f"{label}, {'ready' if answered else 'warming up'}"


def carrying_on(trouble: str) -> str:
    return f"{trouble} Until then I'll take bookings without a model."


def model_back(label: str) -> str:
    return f"The model {label} is answering again."


def no_ollama(name: str) -> str:
    return (
        "Ollama can't be reached. Install it from https://ollama.com, start it (or set"
        f" OLLAMA_HOST), and run `ollama pull {name}`."
    )


def not_pulled(name: str) -> str:
    return f"Ollama doesn't have {name}. Run `ollama pull {name}`."


def no_tool_support(name: str) -> str:
    return f"{name} can't call tools. Choose a model that can, such as ollama:llama3.1:8b."


def key_refused(label: str, variable: str) -> str:
    fix = f"Check the key in {variable}." if variable else "Name its key's variable in key_env."
    return f"The server of {label} refused access. {fix}"


def model_failed(label: str, cause: str) -> str:
    return f"The model {label} failed ({cause}). Check its name, and that its server is running."


def too_slow(label: str, seconds: float) -> str:
    return (
        f"The model {label} gave no answer in {seconds:g} seconds. If it is only slow, choose a"
        " smaller one or raise agent.timeout_seconds."
    )


def unknown_model(label: str, named: Iterable[str]) -> str:
    choices = ", ".join(["ollama:NAME", "openai:NAME", "anthropic:NAME", *named])
    return f"“{label[:60]}” is not a model that I know. Use {choices} or none."


def missing_extra(label: str, extra: str) -> str:
    return (
        f"The model {label} needs the {extra} extra. Install maitred[{extra}], or in a clone run"
        f" `uv sync --extra {extra}`."
    )


def missing_key(label: str, variable: str) -> str:
    return f"The model {label} needs a key. Set {variable} in the environment."


def bad_tools(path: Path, cause: str) -> str:
    return f"The tools in {path} can't be used: {cause}."
