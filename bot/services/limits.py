"""How much of the book one guest may take. Each check gives its refusal, or None."""

from bot.domain.floor import Fit
from bot.domain.table_request import TableRequest
from bot.messages import Reply
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, table_requests
from bot.wording import guest_text


async def too_many(uow: UnitOfWork, request: TableRequest) -> Reply | None:
    limit = uow.house.rules.max_upcoming
    upcoming = [] if request.code else await bookings.upcoming(uow.session, request.guest, uow.now)
    return guest_text.too_many(limit) if len(upcoming) >= limit else None


async def too_many_waiting(uow: UnitOfWork, request: TableRequest) -> Reply | None:
    limit = uow.house.rules.max_upcoming
    others = [w for w in await table_requests.of(uow.session, request.guest) if w.id != request.id]
    return guest_text.too_many_waiting(limit) if len(others) >= limit else None


async def day_is_taken(uow: UnitOfWork, request: TableRequest) -> Reply | None:
    """A table on offer to the guest counts, since nobody else can have it."""
    upcoming = await bookings.upcoming(uow.session, request.guest, uow.now)
    codes = [booking.code for booking in upcoming if booking.day == request.day]
    if request.code in codes:
        return None
    entries = await table_requests.entries_of(uow.session, request.guest)
    offers = [e for e in entries if e.offered and e.day == request.day and e.id != request.id]
    limit, tables = uow.house.rules.max_per_day, {*codes, *(e.code or e.id for e in offers)}
    return guest_text.day_is_taken(limit) if len(tables) >= limit else None


async def overlap(uow: UnitOfWork, request: TableRequest, fit: Fit) -> Reply | None:
    if not (limit := uow.house.rules.max_overlapping):
        return None
    upcoming = await bookings.upcoming(uow.session, request.guest, uow.now)
    if any(b.code == request.code and b.starts == request.starts for b in upcoming):
        return None
    others = [b for b in upcoming if b.code != request.code]
    overlapping = [b for b in others if b.starts < fit.ends and request.starts < b.ends]
    return (
        guest_text.overlapping(uow.reply_fmt, overlapping[0]) if len(overlapping) >= limit else None
    )
