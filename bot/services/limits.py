"""How much of the book one guest may take. Each check gives its refusal, or None."""

from bot.chat import Reply
from bot.domain.floor import Fit
from bot.domain.wish import Wish
from bot.services.desk import Desk
from bot.store import bookings, wishes
from bot.wording import guest as say


async def too_many(desk: Desk, wish: Wish) -> Reply | None:
    limit = desk.house.rules.max_upcoming
    upcoming = [] if wish.code else await bookings.upcoming(desk.session, wish.guest, desk.now)
    return say.too_many(limit) if len(upcoming) >= limit else None


async def too_many_waiting(desk: Desk, wish: Wish) -> Reply | None:
    limit = desk.house.rules.max_upcoming
    others = [w for w in await wishes.of(desk.session, wish.guest) if w.id != wish.id]
    return say.too_many_waiting(limit) if len(others) >= limit else None


async def overlap(desk: Desk, wish: Wish, fit: Fit) -> Reply | None:
    if not (limit := desk.house.rules.max_overlapping):
        return None
    upcoming = await bookings.upcoming(desk.session, wish.guest, desk.now)
    if any(b.code == wish.code and b.starts == wish.starts for b in upcoming):
        return None
    others = [b for b in upcoming if b.code != wish.code]
    overlapping = [b for b in others if b.starts < fit.ends and wish.starts < b.ends]
    return say.overlapping(desk.voice, overlapping[0]) if len(overlapping) >= limit else None
