"""What a draft of any purpose is waiting for: which booking, what to change, or a yes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.booking import Booking
from bot.domain.dialogue_state import Draft
from bot.domain.ids import new_token
from bot.services.guests import drafting, proposals
from bot.services.guests.proposals import Prompt
from bot.services.unit_of_work import UnitOfWork
from bot.wording import guest_text


async def prompt_for(uow: UnitOfWork, draft: Draft, upcoming: Sequence[Booking]) -> Prompt:
    if prompt := overtaken(uow, draft, upcoming) or unsettled(uow, draft, upcoming):
        await uow.release_summary_hold()
        return prompt
    current = _booking_of(draft, upcoming)
    if draft.takes_details:
        return await proposals.propose(uow, draft, current)
    draft.proposal = draft.proposal or new_token()
    if current:
        return Prompt("confirm", guest_text.cancel_summary(uow.reply_fmt, current, draft.proposal))
    return Prompt("confirm", guest_text.forget_summary(uow.reply_fmt, upcoming, draft.proposal))


def overtaken(uow: UnitOfWork, draft: Draft, upcoming: Sequence[Booking]) -> Prompt | None:
    """Staff, or the clock, got to the booking first. A yes must not undo what they did."""
    if draft.purpose in ("book", "forget"):
        return None
    current = _booking_of(draft, upcoming)
    if not upcoming or (draft.code and not current):
        return Prompt("", guest_text.BOOKING_GONE)
    if current and current.sequence != draft.sequence:
        return Prompt("", guest_text.changed_meanwhile(uow.reply_fmt, current))
    return None


def unsettled(uow: UnitOfWork, draft: Draft, upcoming: Sequence[Booking]) -> Prompt | None:
    """The guest has yet to say which booking they mean, or what to change about it."""
    if draft.purpose in ("book", "forget"):
        return None
    if not (current := _booking_of(draft, upcoming)):
        return Prompt("which", guest_text.which(uow.reply_fmt, upcoming, draft.purpose))
    if draft.purpose == "change" and not draft.proposal and _changes_nothing(uow, draft, current):
        return Prompt("what", guest_text.change_what(uow.reply_fmt, current))
    return None


def _booking_of(draft: Draft, upcoming: Sequence[Booking]) -> Booking | None:
    return next((booking for booking in upcoming if booking.code == draft.code), None)


def _changes_nothing(uow: UnitOfWork, draft: Draft, current: Booking) -> bool:
    booked = drafting.draft_of(uow, current, "change")
    return booked == replace(draft, id=booked.id, times=drafting.candidate_times(uow, draft))
