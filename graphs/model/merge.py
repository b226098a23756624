"""Weighing the model's reading of a message against the quick reader's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from langchain_core.messages import ToolCall

from bot.domain.intents import (
    AskVenue,
    Book,
    Cancel,
    Change,
    Details,
    Intent,
    No,
    Remark,
    Unread,
    Yes,
)
from bot.domain.notes import with_note
from bot.services.guests.drafting import stated
from graphs import reader
from graphs.model.calls import WANTS_A_TABLE, requests_in
from graphs.model.grounding import Grounding
from graphs.model.message_spans import Tangled
from graphs.state import UnsureReading


def is_idle(intent: Intent) -> bool:
    """Whether it would leave the guest with no answer but a shrug, or "I'll ask the team"."""
    if isinstance(intent, Remark):
        return intent.kind not in ("more", "hypothetical", "unsupported")
    return isinstance(intent, Unread) or (isinstance(intent, AskVenue) and not intent.is_answered)


def merged(
    calls: Sequence[ToolCall], doubt: UnsureReading, *, overrule: bool = False
) -> list[Intent]:
    """The model adds to what the reader found, and replaces it only if it may `overrule`."""
    intents = doubt.fallback
    if calls and not reader.is_parted(intents):  # else its values may be the second request's
        with suppress(Tangled):
            intents = _weighed(calls, doubt, overrule)
    used = " ".join(f"{i.day} {i.time} {i.party}" for i in intents if isinstance(i, Details))
    acted = [
        intent
        for intent in intents
        if intent != Remark("unclear") and not (isinstance(intent, Unread) and intent.words in used)
    ]
    return _with_needs(acted or intents, reader.needs(doubt.text, doubt.scene.encoder))


def _weighed(calls: Sequence[ToolCall], doubt: UnsureReading, overrule: bool) -> list[Intent]:
    read, read_questions = _parted(doubt.fallback)
    found = next((r for r in read if isinstance(r, Details)), None)
    sources = Grounding(doubt.text, doubt.scene, glean=not (found or overrule))
    known = sources.reserve(stated(found)) if found and not overrule else set()
    heard, heard_questions = _parted(requests_in(calls, sources))
    heard, left_over = heard[:1], heard[1:]
    # It called the wrong tool, but the message may be a plain answer: "the 2nd of May".
    astray = not heard and not any(question.topic for question in heard_questions)
    unread = doubt.fallback == [Remark("unclear")] and "?" not in doubt.text
    if astray and unread and (details := sources.details({})):
        heard, heard_questions = [Book(**details, new=False, another=False)], []
    actions = read
    match heard:
        case [Details() as more] if found:
            added: dict[str, Any] = {
                key: phrase for key, phrase in stated(more).items() if key not in known
            }
            actions = [replace(r, **added) if r is found else r for r in read]
        case [Change(which=which) as pick] if which and doubt.scene.asked == "which":
            actions = [pick] if all(map(is_idle, read)) else read
        case [Details() as more] if not (stated(more) or _opens_a_booking(more, doubt)):
            pass
        case [Details()] if read_questions and not overrule:
            pass  # a figure in a question ("could you do 25 in June?") is not yet an order
        case [intent] if is_idle(intent) and (read_questions or not all(map(is_idle, read))):
            pass
        case [intent] if overrule or all(map(is_idle, read)):
            actions = [intent]
    questions = read_questions
    if heard_questions and not any(question.topic for question in read_questions):
        questions = heard_questions
        guessed = found and not stated(found) and not WANTS_A_TABLE.search(doubt.text)
        seconded = any(isinstance(intent, Details) for intent in heard)
        if guessed and not seconded and "?" in doubt.text and actions == [found]:
            actions = []  # "can my labrador come?" asks for no table
    return [*actions, *questions, *left_over]


def _opens_a_booking(intent: Details, doubt: UnsureReading) -> bool:
    """Whether a call with no details in it is more than the model's reflex."""
    due = not (doubt.scene.asked and isinstance(intent, Book))
    return due and bool(WANTS_A_TABLE.search(doubt.text))


def _parted(intents: Sequence[Intent]) -> tuple[list[Intent], list[AskVenue]]:
    questions = [intent for intent in intents if isinstance(intent, AskVenue)]
    return [intent for intent in intents if intent not in questions], questions


def _with_needs(intents: list[Intent], needs: str) -> list[Intent]:
    """Whatever the model made of a message, an allergy or an access need reaches the notes."""
    if not needs or any(isinstance(intent, Cancel | No) for intent in intents):
        return intents
    for n, intent in enumerate(intents):
        if isinstance(intent, Details | Yes):
            notes = needs if intent.notes in needs else with_note(intent.notes, needs)
            return [*intents[:n], replace(intent, notes=notes), *intents[n + 1 :]]
    return [*intents, Book(notes=needs)]
