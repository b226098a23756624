"""Weighing the model's reading of a message against the quick reader's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain_core.messages import ToolCall

from bot import requests as asks
from bot.requests import Request
from bot.services.drafting import stated, with_note
from graphs import reader
from graphs.model.calls import requests_in
from graphs.model.sources import Sources
from graphs.state import Doubt

# A request needs a source too. Without one, a small model drops a summary over a typo.
DECLINES = re.compile(
    r"\b(?:n[aoã]o?h?|non|nein|nope|not|never|nvm|\w+n['’]t|(?:ca|do|wo)nt|cannot|cxl|ann?ul\w*"
    r"|canc\w+|storn\w+|forget|drop|scrap|scratch|bail|ditch|delete|remove|release|off|skip"
    r"|unable|gone|leave|nix|kill|undo|stop)\b",
    re.I,
)
ERASES = re.compile(r"\b(?:forget (?:about )?(?:me|us)|erase|wipe|dat[ao]|details|gdpr)", re.I)
WANTS_A_TABLE = re.compile(
    r"\b(?:book|r[eé]s(?:erv|ched|taur)|table|mesa|tavol|tisch|prenot|seat|din[ein]|eat|lunch|food|meal|avail|free"
    r"|slot|chang|move|switch|amend|updat)",
    re.I,
)


def is_idle(request: Request) -> bool:
    """Whether it would leave the guest with no answer but a shrug, or "I'll ask the team"."""
    return isinstance(request, asks.Remark) or (
        isinstance(request, asks.AskVenue) and not request.topic
    )


def weigh(calls: Sequence[ToolCall], doubt: Doubt, *, overrule: bool = False) -> list[Request]:
    """The model adds to what the reader found, and replaces it only if it may `overrule`."""
    read, read_questions = _parted(doubt.fallback)
    found = next((r for r in read if isinstance(r, asks.Details)), None)
    sources = Sources(doubt.text, doubt.scene, glean=not (found or overrule))
    known = sources.reserve(stated(found)) if found and not overrule else set()
    heard, heard_questions = _parted(requests_in(calls, sources))
    actions = read
    match heard:
        case [asks.Details() as more] if found:
            added: dict[str, Any] = {
                key: phrase for key, phrase in stated(more).items() if key not in known
            }
            actions = [replace(r, **added) if r is found else r for r in read]
        case [asks.Details() as more] if not (stated(more) or _opens_a_booking(more, doubt)):
            pass
        case [asks.Details()] if read_questions and not overrule:
            pass  # a figure in a question ("could you do 25 in June?") is not yet an order
        case [asks.No() | asks.Cancel()] if not DECLINES.search(doubt.text):
            pass
        case [asks.ForgetMe()] if not ERASES.search(doubt.text):
            pass
        case [request] if is_idle(request) and (read_questions or not all(map(is_idle, read))):
            pass
        case [request] if overrule or all(map(is_idle, read)):
            actions = [request]
    questions = read_questions
    if heard_questions and not any(question.topic for question in read_questions):
        questions = heard_questions
    requests = [*actions, *questions]
    acted = [request for request in requests if request != asks.Remark("unclear")]
    return _with_needs(acted or requests, doubt.text)


def _opens_a_booking(request: asks.Details, doubt: Doubt) -> bool:
    """Whether a call with no details in it is more than the model's reflex."""
    due = not (doubt.scene.asked and isinstance(request, asks.Book))
    return due and bool(WANTS_A_TABLE.search(doubt.text))


def _parted(requests: Sequence[Request]) -> tuple[list[Request], list[asks.AskVenue]]:
    questions = [request for request in requests if isinstance(request, asks.AskVenue)]
    return [request for request in requests if request not in questions], questions


def _with_needs(requests: list[Request], text: str) -> list[Request]:
    """Whatever the model made of a message, an allergy or an access need reaches the notes."""
    needs = reader.needs(text)
    if not needs or any(isinstance(request, asks.Cancel | asks.No) for request in requests):
        return requests
    for n, request in enumerate(requests):
        if isinstance(request, asks.Details | asks.Yes):
            notes = needs if request.notes in needs else with_note(request.notes, needs)
            return [*requests[:n], replace(request, notes=notes), *requests[n + 1 :]]
    return [*requests, asks.Book(notes=needs)]
