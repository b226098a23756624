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


async def day_is_taken(desk: Desk, wish: Wish) -> Reply | None:
    """A table on offer to the guest counts, since nobody else can have it."""
    upcoming = await bookings.upcoming(desk.session, wish.guest, desk.now)
    codes = [booking.code for booking in upcoming if booking.day == wish.day]
    if wish.code in codes:
        return None
    entries = await wishes.entries_of(desk.session, wish.guest)
    offers = [e for e in entries if e.offered and e.day == wish.day and e.id != wish.id]
    limit, tables = desk.house.rules.max_per_day, {*codes, *(e.code or e.id for e in offers)}
    return say.day_is_taken(limit) if len(tables) >= limit else None


async def overlap(desk: Desk, wish: Wish, fit: Fit) -> Reply | None:
    if not (limit := desk.house.rules.max_overlapping):
        return None
    upcoming = await bookings.upcoming(desk.session, wish.guest, desk.now)
    if any(b.code == wish.code and b.starts == wish.starts for b in upcoming):
        return None
    others = [b for b in upcoming if b.code != wish.code]
    overlapping = [b for b in others if b.starts < fit.ends and wish.starts < b.ends]
    return say.overlapping(desk.reply_voice, overlapping[0]) if len(overlapping) >= limit else None
