"""Weighing the model's reading of a message against the quick reader's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from langchain_core.messages import ToolCall

from bot import requests as asks
from bot.domain.notes import with_note
from bot.requests import Request
from bot.services.guests.drafting import stated
from graphs import reader
from graphs.model.calls import WANTS_A_TABLE, requests_in
from graphs.model.sources import Sources
from graphs.model.words import Tangled
from graphs.state import Doubt


def is_idle(request: Request) -> bool:
    """Whether it would leave the guest with no answer but a shrug, or "I'll ask the team"."""
    return (isinstance(request, asks.Remark) and request != reader.MORE) or (
        isinstance(request, asks.AskVenue) and not request.topic
    )


def weigh(calls: Sequence[ToolCall], doubt: Doubt, *, overrule: bool = False) -> list[Request]:
    """The model adds to what the reader found, and replaces it only if it may `overrule`."""
    requests = doubt.fallback
    if calls and reader.MORE not in requests:  # else its values may be the second request's
        with suppress(Tangled):
            requests = _weighed(calls, doubt, overrule)
    acted = [request for request in requests if request != asks.Remark("unclear")]
    return _with_needs(acted or requests, doubt.text)


def _weighed(calls: Sequence[ToolCall], doubt: Doubt, overrule: bool) -> list[Request]:
    read, read_questions = _parted(doubt.fallback)
    found = next((r for r in read if isinstance(r, asks.Details)), None)
    sources = Sources(doubt.text, doubt.scene, glean=not (found or overrule))
    known = sources.reserve(stated(found)) if found and not overrule else set()
    heard, heard_questions = _parted(requests_in(calls, sources))
    heard, left_over = heard[:1], heard[1:]
    # It called the wrong tool, but the message may be a plain answer: "the 2nd of May".
    astray = not heard and not any(question.topic for question in heard_questions)
    unread = doubt.fallback == [asks.Remark("unclear")] and "?" not in doubt.text
    if astray and unread and (details := sources.details({})):
        heard, heard_questions = [asks.Book(**details, new=False, another=False)], []
    actions = read
    match heard:
        case [asks.Details() as more] if found:
            added: dict[str, Any] = {
                key: phrase for key, phrase in stated(more).items() if key not in known
            }
            actions = [replace(r, **added) if r is found else r for r in read]
        case [asks.Change(which=which) as pick] if which and doubt.scene.asked == "which":
            actions = [pick] if all(map(is_idle, read)) else read
        case [asks.Details() as more] if not (stated(more) or _opens_a_booking(more, doubt)):
            pass
        case [asks.Details()] if read_questions and not overrule:
            pass  # a figure in a question ("could you do 25 in June?") is not yet an order
        case [request] if is_idle(request) and (read_questions or not all(map(is_idle, read))):
            pass
        case [request] if overrule or all(map(is_idle, read)):
            actions = [request]
    questions = read_questions
    if heard_questions and not any(question.topic for question in read_questions):
        questions = heard_questions
        guessed = found and not stated(found) and not WANTS_A_TABLE.search(doubt.text)
        seconded = any(isinstance(request, asks.Details) for request in heard)
        if guessed and not seconded and "?" in doubt.text and actions == [found]:
            actions = []  # "can my labrador come?" asks for no table
    return [*actions, *questions, *left_over]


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
