"""How much of the book one guest may take."""

from bot.chat import Reply
from bot.domain.floor import Fit, Obstacle
from bot.domain.wish import Wish
from bot.services.desk import Desk
from bot.store import bookings, wishes
from bot.wording import guest as say


async def exceeded(desk: Desk, wish: Wish, fit: Fit | Obstacle) -> Reply | None:
    """The refusal, if this would take the guest past a limit."""
    rules = desk.house.rules
    upcoming = await bookings.upcoming(desk.session, wish.guest, desk.now)
    others = [booking for booking in upcoming if booking.code != wish.code]
    if not wish.code and len(others) >= rules.max_upcoming:
        return say.too_many(rules.max_upcoming)
    if isinstance(fit, Obstacle):
        waiting = await wishes.entries_of(desk.session, wish.guest)
        asked = await wishes.large_parties_of(desk.session, wish.guest)
        full = len(waiting) + len(asked) >= rules.max_upcoming
        return say.too_many_waiting(rules.max_upcoming) if full else None
    unmoved = any(b.code == wish.code and b.starts == wish.starts for b in upcoming)
    overlapping = [b for b in others if b.starts < fit.ends and wish.starts < b.ends]
    if rules.max_overlapping and len(overlapping) >= rules.max_overlapping and not unmoved:
        return say.overlapping(desk.voice, overlapping[0])
    return None
