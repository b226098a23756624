"""Several drafts that succeed or fail together.

They are written one after another and, unless the guest has agreed and all went well, undone. So
each meets the room and the guest's limits just as the others leave them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.domain.booking import Booking
from bot.domain.deadlines import SUMMARY_HOLD
from bot.domain.dialogue_state import DialogueState, Draft
from bot.domain.floor import Fit
from bot.domain.ids import new_token
from bot.domain.table_request import TableRequest
from bot.messages import Reply
from bot.services import book, fitting, seating
from bot.services.guests import next_step, proposals
from bot.services.guests.proposals import Prompt
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, savepoints
from bot.wording import guest_text, joint_text

ORDER = "cancel", "change", "book"  # what frees a table goes before what takes one


@dataclass(frozen=True)
class Step:
    item: list[str]  # its lines of the summary
    outcome: Booking | Reply  # the booking made or changed, else what to tell the guest
    seated: TableRequest | None = None


@dataclass
class Attempt:
    steps: dict[str, Step] = field(default_factory=dict)  # by draft
    stopped: tuple[Draft, Prompt] | None = None


async def propose(uow: UnitOfWork, dialogue: DialogueState) -> Prompt:
    """The one summary, or the question about the first request that isn't ready."""
    assert dialogue.draft
    if dialogue.correction:
        return Prompt("which", joint_text.which(uow.reply_fmt, dialogue.requests))
    attempt = await _attempt(uow, dialogue.requests, keep=False)
    if attempt.stopped:
        return await _ask_about(uow, dialogue, *attempt.stopped)
    steps = [attempt.steps[draft.id] for draft in dialogue.requests]
    await _hold_one(uow, steps)
    token = dialogue.draft.proposal = dialogue.draft.proposal or new_token()
    return Prompt("confirm", joint_text.summary(uow.reply_fmt, [s.item for s in steps], token))


async def commit(uow: UnitOfWork, dialogue: DialogueState) -> list[Booking | Reply] | Prompt:
    """What became of each request or, with nothing written, what stands in the way."""
    attempt = await _attempt(uow, dialogue.requests, keep=True)
    if not attempt.stopped:
        return [attempt.steps[draft.id].outcome for draft in dialogue.requests]
    prompt = await _ask_about(uow, dialogue, *attempt.stopped)
    if not prompt.question:
        return prompt
    return replace(prompt, reply=guest_text.together([joint_text.NONE_DONE, prompt.reply]))


async def _attempt(uow: UnitOfWork, requests: Sequence[Draft], *, keep: bool) -> Attempt:
    trial, attempt = replace(uow, freed=set(), enlisted=[], queues_to_wake=set()), Attempt()
    before = await bookings.upcoming(uow.session, uow.guest, uow.now)
    await savepoints.mark(uow.session)
    for draft in sorted(requests, key=lambda draft: ORDER.index(draft.purpose)):
        step = await _write(trial, draft, before)
        if isinstance(step, Prompt):
            attempt.stopped = draft, _without_trial_codes(step, attempt)
            break
        attempt.steps[draft.id] = step
    if attempt.stopped or not keep:
        await savepoints.undo(uow.session)
        return attempt
    await savepoints.keep(uow.session)
    uow.freed |= trial.freed
    uow.enlisted += trial.enlisted
    uow.queues_to_wake |= trial.queues_to_wake
    return attempt


async def _write(uow: UnitOfWork, draft: Draft, before: Sequence[Booking]) -> Step | Prompt:
    if prompt := next_step.overtaken(uow, draft, before) or next_step.unsettled(uow, draft, before):
        return prompt
    fmt, upcoming = uow.reply_fmt, await bookings.upcoming(uow.session, uow.guest, uow.now)
    current = next((booking for booking in upcoming if booking.code == draft.code), None)
    if current and draft.purpose == "cancel":
        cancelled = await book.cancel(uow, current)
        return Step(joint_text.cancel_item(fmt, current), guest_text.cancelled(fmt, cancelled))
    asked = replace(draft, joint=True, waitlist=False)
    ready = await proposals.question_or_table(uow, asked, current)
    if isinstance(ready, Prompt):
        return ready
    draft.days, draft.times = asked.days, asked.times
    draft.name, draft.phone = ready.request.name, asked.phone
    outcome = await proposals.grant(uow, draft, current, ready)
    if isinstance(outcome, Prompt) and not outcome.waits_for:
        return outcome
    besides = [] if draft.for_caller else [b for b in upcoming if b.code in _codes(before)]
    waits = isinstance(outcome, Prompt)
    item = joint_text.table_item(fmt, ready.request, current, besides, needs_staff=waits)
    if isinstance(outcome, Prompt):
        return Step(item, outcome.reply)
    return Step(item, outcome, ready.request)


def _codes(booked: Sequence[Booking]) -> set[str]:
    return {booking.code for booking in booked}


def _without_trial_codes(prompt: Prompt, attempt: Attempt) -> Prompt:
    """A refusal must not cite a booking that is about to be undone."""
    made = _codes([s.outcome for s in attempt.steps.values() if isinstance(s.outcome, Booking)])
    cites = any(code in prompt.reply.text for code in made) and prompt.question == "time"
    return replace(prompt, reply=joint_text.OVERLAP) if cites else prompt


async def _ask_about(
    uow: UnitOfWork, dialogue: DialogueState, draft: Draft, prompt: Prompt
) -> Prompt:
    await uow.release_summary_hold()
    dialogue.arrange(requests := dialogue.requests, draft)
    if not prompt.question:
        return Prompt("", guest_text.together([prompt.reply, joint_text.NONE_DONE]))
    reply = joint_text.about(uow.reply_fmt, draft, dialogue.place + 1, len(requests), prompt.reply)
    return replace(prompt, reply=reply)


async def _hold_one(uow: UnitOfWork, steps: Sequence[Step]) -> None:
    """A guest holds one table at most, so it is the first that is free as things stand."""
    for request in (step.seated for step in steps if step.seated):
        current = await bookings.get(uow.session, request.code) if request.code else None
        fit, until = await fitting.fit_request(uow, request, current), uow.now + SUMMARY_HOLD
        if isinstance(fit, Fit) and await seating.hold(
            uow, uow.guest, request, fit, until, current
        ):
            return
    await uow.release_summary_hold()
