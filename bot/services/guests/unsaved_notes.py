"""A need that came with a change is kept even if the change is not. Only a no takes it back."""

from bot.domain.booking import Status
from bot.domain.dialogue_state import Draft
from bot.domain.table_request import Hold
from bot.messages import Reply
from bot.services import book
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, dialogues
from bot.wording import guest_text


async def save(uow: UnitOfWork, draft: Draft) -> Reply | None:
    """Returns what to tell the guest, if there were any."""
    if not (draft.purpose == "change" and draft.notes):
        return None
    old = await bookings.get(uow.session, draft.code)
    if not (old and old.status is Status.CONFIRMED and old.sequence == draft.sequence):
        return None
    new = await book.add_notes(uow, old, draft.notes)
    draft.sequence = new.sequence
    return guest_text.note_saved(new) if new != old else None


async def save_when_unanswered(uow: UnitOfWork, lapsed: Hold) -> None:
    if lapsed.id != lapsed.guest:
        return
    dialogue = await dialogues.get(uow.session, lapsed.guest)
    for draft in dialogue.requests:
        if saved := await save(uow, draft):
            await dialogues.put(uow.session, lapsed.guest, dialogue, uow.now)
            await uow.tell(lapsed.guest, saved)
