"""A need that came with a change is kept even if the change is not. Only a no takes it back."""

from bot.chat import Reply
from bot.domain.booking import Status
from bot.domain.talk import Draft
from bot.domain.wish import Hold
from bot.services import book
from bot.services.desk import Desk
from bot.store import bookings, talks
from bot.wording import guest as say


async def save(desk: Desk, draft: Draft | None) -> Reply | None:
    """Returns what to tell the guest, if there were any."""
    if not (draft and draft.purpose == "change" and draft.notes):
        return None
    old = await bookings.get(desk.session, draft.code)
    if not (old and old.status is Status.CONFIRMED and old.sequence == draft.sequence):
        return None
    new = await book.add_notes(desk, old, draft.notes)
    draft.sequence = new.sequence
    return say.note_saved(new) if new != old else None


async def save_when_unanswered(desk: Desk, lapsed: Hold) -> None:
    if lapsed.replaces and lapsed.id == lapsed.guest:
        talk = await talks.get(desk.session, lapsed.guest)
        if saved := await save(desk, talk.draft):
            await talks.put(desk.session, lapsed.guest, talk, desk.now)
            await desk.tell(lapsed.guest, saved)
